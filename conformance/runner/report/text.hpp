#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tycho::conformance {

// Safe for a terminal and for XML: control characters are spelled out, and broken UTF-8 is replaced.
std::string printable(std::string_view text);
// A command that a POSIX shell splits into these very words.
std::string shell_command(const std::vector<std::string>& words);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> split_lines(std::string_view text);
// No more than `most` of them, and then "and 3 more".
std::vector<std::string> first_few(std::vector<std::string> lines, std::size_t most);
// ASCII letters only.
std::string lower_case(std::string text);
// "1 case", "2 cases", "2 properties".
std::string counted(std::size_t count, std::string_view noun);
bool contains(const std::vector<std::string>& names, std::string_view name);
// A shell pattern, in which `*` matches '/' too. A name always matches itself.
bool matches(const std::string& pattern, const std::string& name);
// The known name of which this is likely a misspelling.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& known);
// `unknown op "sett"; did you mean "set"?`, or the list of known names where none is close.
std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known);

}  // namespace tycho::conformance
