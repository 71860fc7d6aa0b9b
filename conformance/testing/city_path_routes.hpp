#pragma once

#include <optional>

#include "conformance/runner/case.hpp"
#include "tycho/path/routes.hpp"

namespace tycho::testing {

// A whole city as an explicit graph in `Routes`, with the rides that the judges' model gives, not the reference's.
// It is here, and not in its test, because tests are compiled without optimisation.
class CityRoutes {
 public:
  // All arguments are as on the wire.
  CityRoutes(const conformance::Value& given, const conformance::Value& levels);
  std::optional<double> time(const conformance::Value& from, const conformance::Value& to) const;

 private:
  path::Routes<> routes_;
};

}  // namespace tycho::testing
