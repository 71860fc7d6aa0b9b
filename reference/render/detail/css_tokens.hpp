#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tycho::render {

// As much of a CSS token as a color needs.
struct CssToken {
  enum class Kind : std::uint8_t { end, number, percentage, dimension, word, function, hash, mark };

  Kind kind = Kind::end;
  double number = 0;
  std::string name;  // In lower case: the word, the function, the digits after `#`, the unit, or the one character.

  bool is(Kind wanted, std::string_view named) const { return kind == wanted && name == named; }
};

inline constexpr std::string_view css_spaces = " \t\n\r\f";

// Only A to Z change.
char ascii_lower(char letter);

// Takes the next token off the text, and the white space and comments before it.
CssToken take_css_token(std::string_view& text);

}  // namespace tycho::render
