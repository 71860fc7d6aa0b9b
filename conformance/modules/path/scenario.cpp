#include "conformance/modules/path/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <string_view>

#include "conformance/runner/load/files.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

// Published lengths have as few as six digits.
constexpr double length_tolerance = 1e-5;
constexpr std::string_view blanks = " \t\r";
constexpr std::string_view open_tiles = ".GS";
constexpr std::string_view solid_tiles = "@OTW";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// Cuts the first word off the text.
std::string_view first_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::string_view last_word(std::string_view& text) {
  const std::string_view word = text.substr(text.find_last_of(blanks) + 1);
  text = trimmed(text.substr(0, text.size() - word.size()));
  return word;
}

std::string shown(std::string_view text) { return to_brief_json(text, 60); }

// A text file's lines, without blank ones.
class Lines {
 public:
  explicit Lines(const fs::path& path) : path_(path), text_(read_text(path)) {}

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

  [[noreturn]] void fail(const std::string& why) const {
    throw CannotRun(fmt::format("{}, line {}: {}", path_.string(), std::max(number_, 1), why));
  }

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
  fs::path path_;
  std::string text_;
  std::size_t at_ = 0;
  int number_ = 0;
};

struct Map {
  int w = 0, h = 0;
  Value given;
};

Map read_map_header(Lines& lines) {
  Map map;
  for (std::string_view line = lines.next(); line != "map"; line = lines.next()) {
    std::string_view value = line;
    const std::string_view key = first_word(value);
    if (key == "width") {
      map.w = lines.number<int>(value, key);
    } else if (key == "height") {
      map.h = lines.number<int>(value, key);
    } else if (key != "type" || value != "octile") {
      lines.fail(R"(a map begins with "type octile", "height H", "width W" and "map", not )" + shown(line));
    }
  }
  if (map.w == 0 || map.h == 0) lines.fail("the map needs a width and a height of 1 or more");
  return map;
}

Map read_map(const fs::path& path, std::size_t& tiles_held) {
  Lines lines(path);
  Map map = read_map_header(lines);
  tiles_held += static_cast<std::size_t>(map.w) * map.h;
  if (tiles_held > max_scenario_tiles) {
    lines.fail(fmt::format("{} × {} tiles are past the limit of {} for the maps of one scenario file", map.w, map.h,
                           max_scenario_tiles));
  }
  std::vector<Value> cells;
  for (int y = 0; y < map.h; ++y) {
    const std::string_view row = lines.next();
    if (row.empty()) lines.fail(fmt::format("the map ends after {} of its {} rows", y, map.h));
    if (std::ssize(row) != map.w) lines.fail(fmt::format("the row has {} tiles, not {}", row.size(), map.w));
    for (int x = 0; x < map.w; ++x) {
      const bool solid = solid_tiles.find(row[x]) != std::string_view::npos;
      if (!solid && open_tiles.find(row[x]) == std::string_view::npos) {
        lines.fail(fmt::format("column {} has {}, which is none of {}{}", x + 1, shown(row.substr(x, 1)), open_tiles,
                               solid_tiles));
      }
      cells.emplace_back(solid ? 1 : 0);
    }
  }
  if (!lines.next().empty()) lines.fail(fmt::format("the map has more than its {} rows", map.h));
  map.given = object({{"w", map.w},
                      {"h", map.h},
                      {"cells", std::move(cells)},
                      {"solid", list({0, 1})},
                      {"diag", std::numbers::sqrt2}});
  return map;
}

struct Scenario {
  std::string map;
  int w, h, sx, sy, tx, ty;
  double length;
};

// The numbers are taken from both ends of the line, so that a map's name may hold spaces.
Scenario read_scenario(const Lines& lines, std::string_view line) {
  std::string_view rest = line;
  const std::string_view bucket = first_word(rest);
  std::string_view fields[7];
  for (int index = 6; index >= 0; --index) fields[index] = last_word(rest);
  if (rest.empty()) {
    lines.fail(
        "a scenario is a bucket, a map, its width and height, the start's and the goal's x and y, and a length, not " +
        shown(line));
  }
  lines.number<int>(bucket, "bucket");
  return {std::string(rest),
          lines.number<int>(fields[0], "width"),
          lines.number<int>(fields[1], "height"),
          lines.number<int>(fields[2], "start's x"),
          lines.number<int>(fields[3], "start's y"),
          lines.number<int>(fields[4], "goal's x"),
          lines.number<int>(fields[5], "goal's y"),
          lines.number<double>(fields[6], "length")};
}

// Published files name their map with folders that few people keep, so the file beside the scenarios will do too.
fs::path find_map(const Lines& lines, const fs::path& folder, const fs::path& named) {
  for (const fs::path& path : {folder / named, folder / named.filename()}) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return path;
  }
  lines.fail(fmt::format("there is no map {} beside this file", shown(named.filename().string())));
}

void require_open(const Lines& lines, const Map& map, std::string_view what, int x, int y) {
  if (x >= map.w || y >= map.h) lines.fail(fmt::format("the {} ({}, {}) is outside the map", what, x, y));
  if (map.given["cells"].integer(y * map.w + x) != 0)
    lines.fail(fmt::format("the {} ({}, {}) is in a wall", what, x, y));
}

Step step_for(const Lines& lines, const Scenario& scenario, const Map& map) {
  const auto& [name, w, h, sx, sy, tx, ty, length] = scenario;
  if (w != map.w || h != map.h) lines.fail(fmt::format("{} is {} × {}, not {} × {}", shown(name), map.w, map.h, w, h));
  require_open(lines, map, "start", sx, sy);
  require_open(lines, map, "goal", tx, ty);
  Step step{.op = "find", .args = list({sx, sy, tx, ty})};
  if (length == 0 && (sx != tx || sy != ty)) {
    step.want = Value();  // The format's way to say that there is no walk.
  } else {
    const Value walk =
        object({{"from", list({sx, sy})}, {"to", list({tx, ty})}, {"cost", length}, {"within", length_tolerance}});
    step.judge = object({{"path", walk}});
  }
  return step;
}

// "path/den312d.map/101-200" holds the file's scenarios 101 to 200.
void name_cases(std::vector<Case>& cases, const fs::path& path) {
  std::size_t before = 0;
  for (Case& test : cases) {
    test.id = fmt::format("path/{}/{}-{}", path.stem().string(), before + 1, before + test.steps.size());
    test.file = path.string();
    before += test.steps.size();
  }
}

}  // namespace

std::vector<Case> load_scenarios(const fs::path& path) {
  Lines lines(path);
  const std::string_view header = lines.next();
  std::string_view version = header;
  if (first_word(version) != "version" || (version != "1" && version != "1.0")) {
    lines.fail(R"(a scenario file begins with "version 1", not )" + shown(header));
  }

  std::vector<Case> cases;
  std::map<std::string, Map> maps;
  std::string latest_map;
  std::size_t scenario_count = 0, tiles_held = 0;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    if (++scenario_count > max_scenarios) lines.fail(fmt::format("past the limit of {} scenarios", max_scenarios));
    const Scenario scenario = read_scenario(lines, line);
    Map& map = maps[scenario.map];
    if (map.given.is_null()) map = read_map(find_map(lines, path.parent_path(), scenario.map), tiles_held);
    if (scenario.map != latest_map || cases.back().steps.size() == scenarios_per_case) {
      cases.push_back({.module = "path", .rules = {"path.find.cheapest"}, .given = map.given});
      latest_map = scenario.map;
    }
    cases.back().steps.push_back(step_for(lines, scenario, map));
  }
  if (cases.empty()) lines.fail("there is no scenario");
  name_cases(cases, path);
  return cases;
}

}  // namespace tycho::conformance
