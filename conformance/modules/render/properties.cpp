#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance {

std::vector<Property> render_properties() {
  using namespace render;
  std::vector<Property> properties;
  for (const std::vector<Property>& some : {identities(), random_frames(), spellings(), gauges(), echoes()}) {
    properties.insert(properties.end(), some.begin(), some.end());
  }
  return properties;
}

}  // namespace tycho::conformance
