#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

#define TYCHO_EACH(name)  \
  Module name##_module(); \
  std::vector<Property> name##_properties();
#include "generated/modules.inc"
#undef TYCHO_EACH

const Suite& shipped_suite() {
  static const Suite shipped = [] {
    Suite suite{.rules = read_rules(shipped_folder("spec"))};
#define TYCHO_EACH(name)                    \
  suite.modules.push_back(name##_module()); \
  for (const Property& property : name##_properties()) suite.properties.push_back(property);
#include "generated/modules.inc"
#undef TYCHO_EACH
    for (Module& module : suite.modules) module.declared = read_interface(shipped_folder("spec/ops"), module.name);
    return suite;
  }();
  return shipped;
}

}  // namespace tycho::conformance
