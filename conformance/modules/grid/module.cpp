#include "conformance/runner/module.hpp"

namespace tycho::conformance {

// Every grid call has one right answer, so there are no judges.
Module grid_module() { return {.name = "grid"}; }

}  // namespace tycho::conformance
