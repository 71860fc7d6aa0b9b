#pragma once

#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {

// The reference, with a binding for each module: MODULE.cpp defines `protocol::Binding MODULE_binding()`.
protocol::Implementation reference_implementation();

}  // namespace tycho::adapter
