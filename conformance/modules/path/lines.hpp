#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>

#include "conformance/runner/case.hpp"
#include "conformance/runner/load/files.hpp"

// Reading the text files of the Moving AI benchmarks.
namespace tycho::conformance::path {

inline constexpr std::string_view blanks = " \t\r";

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// Cuts the first word off the text.
inline std::string_view first_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

inline std::string_view last_word(std::string_view& text) {
  const std::string_view word = text.substr(text.find_last_of(blanks) + 1);
  text = trimmed(text.substr(0, text.size() - word.size()));
  return word;
}

inline std::string shown(std::string_view text) { return to_brief_json(text, 60); }

// A text file's lines, without blank ones.
class Lines {
 public:
  explicit Lines(const std::filesystem::path& path) : path_(path), text_(read_text(path)) {}

  // Empty at the end of the file.
  std::string_view next() {
    while (at_ < text_.size()) {
      const std::size_t end = std::min(text_.find('\n', at_), text_.size());
      const std::string_view line = trimmed(std::string_view(text_).substr(at_, end - at_));
      at_ = end + 1;
      ++number_;
      if (!line.empty()) return line;
    }
    return {};
  }

  // The text, after the file's name and the latest line's number.
  std::string located(const std::string& text) const {
    return fmt::format("{}, line {}: {}", path_.string(), std::max(number_, 1), text);
  }

  [[noreturn]] void fail(const std::string& why) const { throw CannotRun(located(why)); }

  template <typename Number>
  Number number(std::string_view word, std::string_view what) const {
    Number value{};
    const char* const end = word.data() + word.size();
    const auto read = std::from_chars(word.data(), end, value);
    if (read.ec != std::errc() || read.ptr != end || !std::isfinite(value) || value < 0) {
      fail(fmt::format("the {} must be a {}number of 0 or more, not {}", what,
                       std::is_integral_v<Number> ? "whole " : "", shown(word)));
    }
    return value;
  }

 private:
  std::filesystem::path path_;
  std::string text_;
  std::size_t at_ = 0;
  int number_ = 0;
};

}  // namespace tycho::conformance::path
