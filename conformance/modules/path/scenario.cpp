#include "conformance/modules/path/scenario.hpp"

#include <map>

#include "conformance/modules/path/benchmark_map.hpp"
#include "conformance/modules/path/lines.hpp"

namespace tycho::conformance {
namespace path {
namespace {

namespace fs = std::filesystem;
using tiles::Tile;

constexpr std::size_t scenarios_per_batch = 100;
// The tiles that a case's searches may take together: seconds for a plain A* in a slow language.
constexpr double tiles_per_case = 1 << 21;
// Whoever worked a length out may have had few digits of √2, or single floats.
constexpr double drift = 1e-5;

struct Scenario {
  std::string map;
  int w, h;
  Tile start, goal;
  double length;
  std::string_view printed_length;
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
          {lines.number<int>(fields[2], "start's x"), lines.number<int>(fields[3], "start's y")},
          {lines.number<int>(fields[4], "goal's x"), lines.number<int>(fields[5], "goal's y")},
          lines.number<double>(fields[6], "length"),
          fields[6]};
}

// What 1 in a number's last digit is worth: 0.01 in "1.41", and 10 in "1.23e3".
double last_digit(std::string_view printed) {
  std::string unit(printed);
  const auto digits_end = std::ranges::find_if(unit, [](char letter) { return letter == 'e' || letter == 'E'; });
  char* last = nullptr;
  for (auto letter = unit.begin(); letter != digits_end; ++letter) {
    if (*letter != '.') *(last = &*letter) = '0';
  }
  if (last) *last = '1';
  double worth = 0;
  std::from_chars(unit.data(), unit.data() + unit.size(), worth);
  return worth;
}

// Why no pathfinder can be asked.
std::optional<std::string> obstacle(const Scenario& scenario, const BenchmarkMap& map) {
  if (scenario.w != map.w() || scenario.h != map.h()) {
    return fmt::format("{} is {} × {}, not {} × {}", shown(scenario.map), map.w(), map.h(), scenario.w, scenario.h);
  }
  for (const auto& [end, tile] : {std::pair("start", scenario.start), std::pair("goal", scenario.goal)}) {
    if (!map.holds(tile)) return fmt::format("the {} {} is outside the map", end, tile.text());
    if (!map.element_at(tile)) return fmt::format("the {} {} is in a wall", end, tile.text());
  }
  if (map.element_at(scenario.start) == map.element_at(scenario.goal)) return std::nullopt;
  return fmt::format("one of {} and {} is in water, and the other on land", scenario.start.text(),
                     scenario.goal.text());
}

// A length of 0 is not given.
std::optional<std::string> disagreement(const Scenario& scenario, std::optional<double> length) {
  const double tolerance = last_digit(scenario.printed_length) / 2 + drift * scenario.length;
  if (scenario.length == 0 || (length && std::abs(*length - scenario.length) <= tolerance)) return std::nullopt;
  return fmt::format("the length from {} to {} is given as {}, but {}", scenario.start.text(), scenario.goal.text(),
                     scenario.printed_length,
                     length ? fmt::format("on this map it is {:.10g}", *length) : "this map has no such walk");
}

Step step_for(const Scenario& scenario, std::optional<double> length) {
  const Tile start = scenario.start, goal = scenario.goal;
  Step step{.op = "find", .args = list({start.x, start.y, goal.x, goal.y})};
  if (length) {
    step.judge = judge_named("path", object({{"from", start.value()}, {"to", goal.value()}, {"cost", *length}}));
  } else {
    step.want = Value();
    step.rules = {"path.find.none"};
  }
  return step;
}

// Up to 100 scenarios in a row on one map. They make one case, unless they are too much work or some are in water.
class Batch {
 public:
  Batch(const BenchmarkMap& map, std::size_t first_number) : map_(&map), first_(first_number), last_(first_number) {}

  // Takes in the scenario with this number, if it belongs here.
  bool extend(const BenchmarkMap& map, std::size_t number) {
    if (&map != map_ || number - first_ >= scenarios_per_batch) return false;
    last_ = number;
    return true;
  }

  void ask(Element element, Step step, std::optional<double> length) {
    // A* takes only tiles inside an ellipse round the ends, whose area is under the square of the walk's length.
    const auto open_tiles = static_cast<double>(map_->tiles_of(element));
    const double work = length ? std::min(open_tiles, *length * *length) : open_tiles;
    std::vector<Part>& parts = parts_[element];
    if (parts.empty() || parts.back().work + work > most_work()) parts.emplace_back();
    parts.back().steps.push_back(std::move(step));
    parts.back().work += work;
  }

  void add_cases(const fs::path& file, std::vector<Case>& cases) const {
    for (const auto& [element, parts] : parts_) {
      for (std::size_t part = 0; part < parts.size(); ++part) {
        cases.push_back(
            {.id = fmt::format("path/{}/{}{}{}-{}", file.stem().string(), element == Element::water ? "water/" : "",
                               part > 0 ? fmt::format("part-{}/", part + 1) : "", first_, last_),
             .module = "path",
             .rules = {"path.find.cheapest"},
             .given = map_->given(element),
             .steps = parts[part].steps,
             .file = file.string(),
             .weight = most_work() / tiles_per_case});
      }
    }
  }

 private:
  struct Part {
    std::vector<Step> steps;
    double work = 0;
  };

  // One search may take all of a larger map, and sending it costs as much.
  double most_work() const { return std::max(tiles_per_case, static_cast<double>(map_->tile_count())); }

  const BenchmarkMap* map_;
  std::size_t first_, last_;
  std::map<Element, std::vector<Part>> parts_;
};

class ScenarioReader {
 public:
  explicit ScenarioReader(const fs::path& file) : file_(file), lines_(file) {}

  Imported read() && {
    const std::string_view header = lines_.next();
    std::string_view version = header;
    if (first_word(version) != "version" || (version != "1" && version != "1.0")) {
      lines_.fail(R"(a scenario file begins with "version 1", not )" + shown(header));
    }
    std::size_t number = 0;
    for (std::string_view line = lines_.next(); !line.empty(); line = lines_.next()) {
      if (++number > max_scenarios) lines_.fail(fmt::format("past the limit of {} scenarios", max_scenarios));
      add(read_scenario(lines_, line), number);
    }
    if (number == 0) lines_.fail("there is no scenario");
    for (const Batch& batch : batches_) batch.add_cases(file_, imported_.cases);
    return std::move(imported_);
  }

 private:
  BenchmarkMap& map_named(const std::string& name) {
    if (const auto known = maps_.find(name); known != maps_.end()) return known->second;
    const auto path = find_map(file_, name);
    if (!path) {
      lines_.fail(fmt::format("there is no map {} beside this file, or in a folder beside its own",
                              shown(fs::path(name).filename().string())));
    }
    BenchmarkMap& map = maps_.try_emplace(name, *path).first->second;
    imported_.files.push_back(*path);
    tiles_held_ += map.tile_count();
    if (tiles_held_ > max_scenario_tiles) {
      lines_.fail(fmt::format("the maps of one scenario file may have {} tiles in all", max_scenario_tiles));
    }
    return map;
  }

  void add(const Scenario& scenario, std::size_t number) {
    BenchmarkMap& map = map_named(scenario.map);
    if (batches_.empty() || !batches_.back().extend(map, number)) batches_.emplace_back(map, number);
    if (const auto why = obstacle(scenario, map)) {
      return imported_.faults.push_back(lines_.located(*why + ", so it is not asked"));
    }
    const Element element = map.element_at(scenario.start).value_or(Element::land);
    const std::optional<double> length = map.length(element, scenario.start, scenario.goal);
    if (const auto why = disagreement(scenario, length)) imported_.faults.push_back(lines_.located(*why));
    batches_.back().ask(element, step_for(scenario, length), length);
  }

  fs::path file_;
  Lines lines_;
  std::map<std::string, BenchmarkMap> maps_;
  std::size_t tiles_held_ = 0;
  std::vector<Batch> batches_;
  Imported imported_;
};

}  // namespace
}  // namespace path

Imported load_scenarios(const std::filesystem::path& path) { return path::ScenarioReader(path).read(); }

}  // namespace tycho::conformance
