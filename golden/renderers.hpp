#pragma once

#include <memory>
#include <string>
#include <vector>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/report/outcome.hpp"
#include "golden/scenes.hpp"

namespace tycho::golden {

// One of the reference's back ends, or an adapter.
struct Renderer {
  // "software", "gl", or "adapter " and the name in its hello. It signs its goldens with this.
  std::string name;
  std::shared_ptr<conformance::Subject> subject;
  double timeout = conformance::usual_timeout;

  bool is_software() const { return name == "software"; }
  bool is_adapter() const { return name.starts_with("adapter "); }
  // GL's names its driver.
  const std::string& version() const { return subject->identity().version; }
  conformance::Reply draw(const conformance::Case& test) const { return subject->run_one(test, timeout); }
};

// The first is the one whose pictures count. Any other cross-checks it.
using Renderers = std::vector<Renderer>;

Renderer in_process(const std::string& name, protocol::Binding binding);
// "software" or "gl". Throws CannotRun, with the cause, where there is no GL.
Renderer open_backend(const std::string& name);
// Throws CannotRun for one that will not start, or does not list the module.
Renderer open_adapter(const conformance::AdapterOptions& options);

// What became of a scene apart from its goldens: a crash, a refused or unsupported call, another want, a bad mask.
conformance::Outcome outcome_apart_from_goldens(const Scene& scene, const conformance::Reply& reply);
// Nothing where that step gave no picture, or one before it was unsupported.
std::optional<conformance::Picture> picture_at(const conformance::Reply& reply, std::size_t step);

}  // namespace tycho::golden
