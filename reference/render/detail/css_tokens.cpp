#include "tycho/render/detail/css_tokens.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace tycho::render {
namespace {

// CSS takes a number that is out of range as the nearest one in range. A browser's range is a single float's.
constexpr double largest_number = std::numeric_limits<float>::max();

// The text's end reads as a space, which no token has in it.
char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : ' '; }

bool is_space(char letter) { return css_spaces.find(letter) != std::string_view::npos; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_sign(char letter) { return letter == '+' || letter == '-'; }
bool is_letter(char letter) { return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z'; }

std::size_t past_digits(std::string_view text, std::size_t index) {
  while (is_digit(at(text, index))) ++index;
  return index;
}

// [render.lockstep.css] A comment that is not closed runs to the end.
void skip_spaces_and_comments(std::string_view& text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(css_spaces), text.size()));
    if (!text.starts_with("/*")) return;
    const std::size_t close = text.find("*/", 2);
    text.remove_prefix(close == std::string_view::npos ? text.size() : close + 2);
  }
}

// [render.lockstep.css] After a backslash: one character, or up to six hex digits and perhaps a space. No color has a
// name with a character beyond ASCII, so '?' stands for all of those.
char take_escaped(std::string_view& text) {
  if (text.empty()) return '?';
  unsigned code = 0;
  const std::string_view digits = text.substr(0, 6);
  const std::size_t count = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data();
  if (count == 0) code = static_cast<unsigned char>(text[0]);
  text.remove_prefix(std::max<std::size_t>(count, 1));
  if (count > 0 && !text.empty() && is_space(text[0])) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return code < 128 ? static_cast<char>(code) : '?';
}

// CSS lets other names start too, but whatever follows them, they are in no color.
bool starts_name(std::string_view text) { return is_letter(at(text, 0)) || at(text, 0) == '\\'; }

std::string take_name(std::string_view& text) {
  std::string name;
  while (starts_name(text) || is_digit(at(text, 0)) || at(text, 0) == '-') {
    const char letter = text[0];
    text.remove_prefix(1);
    name += ascii_lower(letter == '\\' ? take_escaped(text) : letter);
  }
  return name;
}

// Not every library has from_chars for doubles, and strtod takes its decimal point from the locale. So the point is
// left out, and the exponent makes up for it. A number that is too large gives infinity.
double decimal_value(std::string_view digits, std::string_view exponent) {
  constexpr std::int64_t past_any_text = 1'000'000'000'000;
  std::int64_t power = 0;
  for (const char letter : exponent) {
    if (is_digit(letter)) power = std::min(power * 10 + (letter - '0'), past_any_text);
  }
  if (at(exponent, 1) == '-') power = -power;
  std::string whole(digits);
  if (const std::size_t point = whole.find('.'); point != std::string::npos) {
    whole.erase(point, 1);
    power -= static_cast<std::int64_t>(whole.size() - point);
  }
  return std::strtod((whole + 'e' + std::to_string(power)).c_str(), nullptr);
}

// [render.color.syntax] A sign, digits with perhaps a fraction, and an exponent. False if no number starts here.
bool take_number(std::string_view& text, double& number) {
  const std::string_view rest = text.substr(is_sign(text[0]) ? 1 : 0);
  std::size_t digits = past_digits(rest, 0);
  if (at(rest, digits) == '.' && is_digit(at(rest, digits + 1))) digits = past_digits(rest, digits + 1);
  if (digits == 0) return false;
  const std::size_t power = digits + (is_sign(at(rest, digits + 1)) ? 2 : 1);
  const bool has_exponent = ascii_lower(at(rest, digits)) == 'e' && is_digit(at(rest, power));
  const std::size_t end = has_exponent ? past_digits(rest, power) : digits;

  number = decimal_value(rest.substr(0, digits), rest.substr(digits, end - digits));
  number = std::min(number, largest_number) * (text[0] == '-' ? -1 : 1);
  text = rest.substr(end);
  return true;
}

bool take(std::string_view& text, char mark) {
  const bool found = text.starts_with(mark);
  if (found) text.remove_prefix(1);
  return found;
}

}  // namespace

char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

CssToken take_css_token(std::string_view& text) {
  using Kind = CssToken::Kind;
  skip_spaces_and_comments(text);
  if (text.empty()) return {};
  if (double number = 0; take_number(text, number)) {
    if (starts_name(text)) return {Kind::dimension, number, take_name(text)};
    return {take(text, '%') ? Kind::percentage : Kind::number, number};
  }
  if (take(text, '#')) return {.kind = Kind::hash, .name = take_name(text)};
  if (starts_name(text)) {
    std::string name = take_name(text);
    return {.kind = take(text, '(') ? Kind::function : Kind::word, .name = std::move(name)};
  }
  CssToken mark{.kind = Kind::mark, .name = {text[0]}};
  text.remove_prefix(1);
  return mark;
}

}  // namespace tycho::render
