#include "conformance/adapters/reference/implementation.hpp"

#include "generated/version.hpp"

namespace tycho::adapter {

#define TYCHO_EACH(module) protocol::Binding module##_binding();
#include "generated/modules.inc"
#undef TYCHO_EACH

protocol::Implementation reference_implementation() {
  protocol::Implementation implementation{"tycho-reference", suite_version, {}};
#define TYCHO_EACH(module) implementation.bindings.push_back(module##_binding());
#include "generated/modules.inc"
#undef TYCHO_EACH
  implementation.bindings.push_back({"tables"});
  return implementation;
}

}  // namespace tycho::adapter
