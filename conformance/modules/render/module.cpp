#include "conformance/runner/module.hpp"
#include "conformance/modules/render/leeway.hpp"

namespace tycho::conformance {

// Pictures are held to a tolerance, and `stats` to `atMost`. The runner has both, so there are no judges.
Module render_module() {
  Module module{.name = "render"};
  // A right answer's counts are upper bounds for every other, and under lockstep they are exact. No free choice of a
  // renderer's can lead to a refusal.
  module.judge_for = [](const Case& test, std::size_t step, const std::vector<Value>& results) {
    const bool bounds = test.steps[step].op == "stats" && test.level == Level::must && !is_refusal(results[step]);
    return bounds ? object({{"atMost", results[step]}}) : Value();
  };
  module.leeways = render::leeways_of;
  module.framing_ops = {"frameBegin", "frameBeginOnly", "dirty", "groundDirty", "groundSync"};
  return module;
}

}  // namespace tycho::conformance
