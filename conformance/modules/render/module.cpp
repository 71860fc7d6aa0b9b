#include "conformance/runner/module.hpp"

namespace tycho::conformance {

// Pictures are held to a tolerance, and `stats` to `atMost`. The runner has both, so there are no judges.
Module render_module() {
  Module module{.name = "render",
                .given_keys = {"view", "canvas", "bloom", "occlude", "pictures", "live", "own"},
                .ops = {{"frameBegin", {"render.frame.begin"}},
                        {"resize", {"render.frame.resize"}},
                        {"paint", {"render.keep.first"}},
                        {"dirty", {"render.keep.dirty"}},
                        {"warm", {"render.keep.first"}},
                        {"camera", {"render.occlude.hidden"}},
                        {"feet", {"render.occlude.hidden"}},
                        {"groundStart", {"render.ground.start"}},
                        {"groundDirty", {"render.ground.sync"}},
                        {"groundSync", {"render.ground.sync"}},
                        {"groundShift", {"render.ground.shift", "render.ground.shift-limit"}},
                        {"plain", {"render.light.plain"}},
                        {"smooth", {"render.light.smooth"}},
                        {"stepped", {"render.stepped.band"}},
                        {"frameEnd", {"render.bloom.sum"}},
                        {"blur", {"render.blur.sum"}},
                        {"read", {"render.frame.read"}},
                        {"stats", {"render.stats.draws", "render.stats.uploads", "render.stats.quads"}}}};
  const std::vector<Op> calls = {{"fillRect", {"render.quad.fill"}},
                                 {"clearRect", {"render.quad.clear"}},
                                 {"clipRect", {"render.clip.cover"}},
                                 {"save", {"render.context.save"}},
                                 {"restore", {"render.context.save"}},
                                 {"translate", {"render.context.transform"}},
                                 {"scale", {"render.context.transform"}},
                                 {"rotate", {"render.context.transform"}},
                                 {"setTransform", {"render.context.transform"}},
                                 {"drawImage", {"render.picture.nearest"}},
                                 {"drawPixels", {"render.picture.pixels"}},
                                 {"set", {"render.context.ignored"}}};
  for (const std::string context : {"col.", "glow.", "both.", "overlay."}) {
    for (const Op& call : calls) module.ops.push_back({context + call.name, call.rules});
  }
  // A right answer's counts are upper bounds for every other.
  module.judge_for = [](const Case& test, std::size_t step, const std::vector<Value>& results) {
    return test.steps[step].op == "stats" && !is_refusal(results[step]) ? object({{"atMost", results[step]}}) : Value();
  };
  return module;
}

}  // namespace tycho::conformance
