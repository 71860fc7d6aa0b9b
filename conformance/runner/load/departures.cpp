#include "conformance/runner/load/departures.hpp"

#include <algorithm>
#include <map>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::vector<std::string> split_at(std::string_view text, std::string_view mark) {
  std::vector<std::string> parts;
  for (std::size_t end; (end = text.find(mark)) != std::string_view::npos; text.remove_prefix(end + mark.size()))
    parts.emplace_back(text.substr(0, end));
  parts.emplace_back(text);
  return parts;
}

std::vector<std::string> cells_of(const std::string& row) { return split_at(row.substr(2, row.size() - 4), " | "); }

std::vector<std::string> code_in(const std::string& cell) {
  const std::vector<std::string> parts = split_at(cell, "`");
  std::vector<std::string> spans;
  for (std::size_t index = 1; index < parts.size(); index += 2) spans.push_back(parts[index]);
  return spans;
}

}  // namespace

std::vector<Departure> read_departures(const std::filesystem::path& folder) {
  std::vector<Departure> departures;
  for (const std::filesystem::path& page : files_under(folder, {".md"})) {
    bool is_in_section = false;
    std::vector<std::string> headings;
    for (const std::string& line : split_lines(read_text(page))) {
      if (line.starts_with('#')) is_in_section = line == "## Where the original departs from its docs";
      if (!is_in_section || !line.starts_with("| ")) continue;
      const std::vector<std::string> cells = cells_of(line);
      if (headings.empty()) headings = cells;
      std::map<std::string, std::string> row;
      for (std::size_t column = 0; column < std::min(cells.size(), headings.size()); ++column)
        row[headings[column]] = cells[column];
      const Departure departure{"spec/" + page.filename().string(), code_in(row["Cases"]), row["The original"],
                                code_in(row["The rule"])};
      if (!departure.cases.empty()) departures.push_back(departure);
    }
  }
  return departures;
}

}  // namespace tycho::conformance
