#pragma once

#include <string>

#include "conformance/site/page.hpp"

namespace tycho::site {

// An empty `op` gives the module's page.
std::string op_url(const std::string& module, const std::string& op = "");
// A module's declared `given`, ops and types, written as signatures.
Page ops_page(const conformance::Suite& suite, const conformance::Module& module);

}  // namespace tycho::site
