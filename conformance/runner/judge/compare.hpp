#pragma once

#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "tycho/pixels/compare.hpp"

namespace tycho::conformance {

// Where `got` is not `want`, each line with its path into the value. Empty when the result is right.
std::vector<std::string> differences(const Value& want, const Value& got, const Tolerance& tolerance);

// Two lists of w × h numbers as small maps side by side, about their first difference. Empty for anything else.
std::vector<std::string> side_by_side(const Value& want, const Value& got, const Value& w, const Value& h);

// A value for a person: short, and with a picture or a refusal put in words.
std::string describe(const Value& value, std::size_t width = 100);

}  // namespace tycho::conformance
