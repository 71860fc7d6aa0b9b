#pragma once

#include <charconv>
#include <iterator>
#include <string>

namespace tycho::path {

// For a refusal's words: the fewest digits that tell the number from every other.
inline std::string number_text(double number) {
  char digits[32];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), number).ptr};
}

}  // namespace tycho::path
