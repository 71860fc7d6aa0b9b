#pragma once

#include <string>

#include "conformance/runner/case.hpp"

// Data inside a page, so that the page needs no other file.
namespace tycho::conformance {

// A `data:` URL.
std::string png_url(const std::string& png);
// JSON with no '<' in it, which therefore cannot end its script element.
std::string json_for_script(const Value& data);

}  // namespace tycho::conformance
