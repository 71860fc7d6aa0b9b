#include "tools/init/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <sstream>

#include "conformance/runner/report/text.hpp"

namespace tycho::init {
namespace {

constexpr std::ptrdiff_t line_width = 120;

std::ptrdiff_t characters_in(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string spelled;
  bool starts_word = true;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter)) spelled += static_cast<char>(starts_word ? std::toupper(letter) : letter);
    starts_word = !std::isalnum(letter);
  }
  return spelled;
}

std::string camel_case(std::string_view name) {
  const std::string pascal = pascal_case(name);
  return conformance::lower_case(pascal.substr(0, 1)) + pascal.substr(1);
}

std::string snake_case(std::string_view name) {
  std::string spelled;
  bool after_capital = true;  // So "NE" is one word.
  for (const unsigned char letter : pascal_case(name)) {
    if (std::isupper(letter) && !after_capital) spelled += '_';
    after_capital = std::isupper(letter) != 0;
    spelled += static_cast<char>(std::tolower(letter));
  }
  return spelled;
}

bool is_among(std::string_view word, std::string_view words) {
  return fmt::format(" {} ", words).find(fmt::format(" {} ", word)) != std::string::npos;
}

std::string comment(std::string_view prefix, std::string_view text) {
  std::string all;
  if (text.empty()) return all;
  for (const std::string& paragraph : conformance::split_lines(text)) {
    std::string line(prefix);
    std::istringstream words(paragraph);
    for (std::string word; words >> word; line += " " + word) {
      if (line == prefix || characters_in(line) + characters_in(word) < line_width) continue;
      all += line + "\n";
      line = prefix;
    }
    all += line + "\n";
  }
  return all;
}

}  // namespace tycho::init
