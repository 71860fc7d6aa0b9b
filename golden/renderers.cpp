#include "golden/renderers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "conformance/adapters/reference/render.hpp"
#include "conformance/runner/drive/system.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"

namespace tycho::golden {

using namespace conformance;

Renderer in_process(const std::string& name, protocol::Binding binding) {
  return {name, std::make_shared<InProcess>(protocol::Implementation{name, "", {std::move(binding)}})};
}

Renderer open_backend(const std::string& name) {
  try {
    const protocol::Implementation software{"software", suite_version, {adapter::render_binding()}};
    return {name, std::make_shared<InProcess>(name == "gl" ? adapter::drawing_on_gl(software) : software)};
  } catch (const std::runtime_error& error) {
    throw CannotRun(fmt::format("{}\n  hint   --backend software needs no GL", error.what()));
  }
}

Renderer open_adapter(const AdapterOptions& options) {
  kill_adapters_on_exit();
  const std::shared_ptr<Subject> subject = start_adapters(options);
  const std::vector<std::string>& modules = subject->identity().modules;
  if (!contains(modules, "render")) {
    throw CannotRun("scenes need the module render, but the adapter lists " +
                    (modules.empty() ? "no module" : "only " + joined(modules, ", ").substr(0, 300)));
  }
  return {"adapter " + printable(subject->identity().name), subject, options.timeout};
}

std::optional<Picture> picture_at(const Reply& reply, std::size_t step) {
  if (reply.breakdown || std::any_of(reply.results.begin(), reply.results.begin() + step, is_unsupported)) return {};
  try {
    return picture_from(reply.results[step]);
  } catch (const BadValue&) {
    return {};  // The step's own judgement says what it is.
  }
}

Outcome outcome_apart_from_goldens(const Scene& scene, const Reply& reply) {
  const Case& test = scene.test;
  Outcome outcome = outcome_of(shipped_suite(), test, reply);
  for (const Golden& golden : scene.goldens) {
    const Step& step = test.steps[golden.step];
    if (outcome.fails_run() || step.mask.is_null()) continue;
    const Picture drawn = picture_at(reply, golden.step).value();
    const std::string misfit = fault_of_mask(mask_from(step.mask), drawn.w, drawn.h);
    if (misfit.empty()) continue;
    point_at(outcome, test, golden.step);
    outcome.status = outcome.found = Status::failed;
    outcome.lines = {misfit};
  }
  // An op's usual rules say nothing of a misspelt name or a crash.
  std::erase_if(outcome.blamed_rules, [&](const std::string& rule) { return !contains(outcome.rules, rule); });
  return outcome;
}

}  // namespace tycho::golden
