#include "conformance/modules/path/benchmark_map.hpp"

#include <numbers>
#include <vector>

#include "conformance/modules/path/lines.hpp"

namespace tycho::conformance::path {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view land_symbols = ".GS", wall_symbols = "@OT", water_symbols = "W";
constexpr int land_value = 0, wall_value = 1, water_value = 2;

std::optional<int> value_of(char symbol) {
  const auto is_among = [symbol](std::string_view symbols) {
    return std::ranges::find(symbols, symbol) != symbols.end();
  };
  if (is_among(land_symbols)) return land_value;
  if (is_among(wall_symbols)) return wall_value;
  return is_among(water_symbols) ? std::optional(water_value) : std::nullopt;
}

std::pair<int, int> read_size(Lines& lines) {
  int w = 0, h = 0;
  for (std::string_view line = lines.next(); line != "map"; line = lines.next()) {
    std::string_view value = line;
    const std::string_view key = first_word(value);
    if (key == "width") {
      w = lines.number<int>(value, key);
    } else if (key == "height") {
      h = lines.number<int>(value, key);
    } else if (key != "type" || value != "octile") {
      lines.fail(R"(a map begins with "type octile", "height H", "width W" and "map", not )" + shown(line));
    }
  }
  if (w == 0 || h == 0) lines.fail("the map needs a width and a height of 1 or more");
  if (static_cast<std::size_t>(w) * h > max_map_tiles) {
    lines.fail(fmt::format("{} × {} tiles are past the limit of {} for a map", w, h, max_map_tiles));
  }
  return {w, h};
}

// The folders beside this one, those with the likest names first: sets share names of maps, and "dao-scen" goes with
// "dao-map".
std::vector<fs::path> folders_beside(const fs::path& folder) {
  const std::string own = folder.filename().string();
  std::vector<std::pair<std::ptrdiff_t, fs::path>> ranked;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder.parent_path(), ignored), end; entry != end; entry.increment(ignored)) {
    const std::string name = entry->path().filename().string();
    ranked.emplace_back(own.end() - std::ranges::mismatch(own, name).in1, entry->path());
  }
  std::ranges::sort(ranked);
  std::vector<fs::path> folders;
  for (const auto& [unlike, path] : ranked) folders.push_back(path);
  return folders;
}

}  // namespace

BenchmarkMap::BenchmarkMap(const fs::path& path) {
  Lines lines(path);
  std::tie(w_, h_) = read_size(lines);
  for (int y = 0; y < h_; ++y) {
    const std::string_view row = lines.next();
    if (row.empty()) lines.fail(fmt::format("the map ends after {} of its {} rows", y, h_));
    if (std::ssize(row) != w_) lines.fail(fmt::format("the row has {} tiles, not {}", row.size(), w_));
    for (int x = 0; x < w_; ++x) {
      if (value_of(row[x])) continue;
      lines.fail(fmt::format("column {} has {}, which is none of {}{}{}", x + 1, shown(row.substr(x, 1)), land_symbols,
                             wall_symbols, water_symbols));
    }
    symbols_ += row;
  }
  if (!lines.next().empty()) lines.fail(fmt::format("the map has more than its {} rows", h_));

  std::vector<Value> cells;
  cells.reserve(symbols_.size());
  for (const char symbol : symbols_) {
    const int value = value_of(symbol).value_or(wall_value);
    cells.emplace_back(value);
    if (value != wall_value) ++counts_[value == land_value ? 0 : 1];
  }
  cells_ = std::move(cells);
}

std::optional<Element> BenchmarkMap::element_at(tiles::Tile tile) const {
  const int value = cells_.integer(tile.y * w_ + tile.x);
  if (value == wall_value) return std::nullopt;
  return value == land_value ? Element::land : Element::water;
}

Value BenchmarkMap::given(Element element) const {
  Value solid = element == Element::land ? list({0, 1}) : list({1, 1});
  if (tiles_of(Element::water) > 0) solid.push(element == Element::land ? 1 : 0);
  return object({{"w", w_}, {"h", h_}, {"cells", cells_}, {"solid", solid}, {"diag", std::numbers::sqrt2}});
}

std::optional<double> BenchmarkMap::length(Element element, tiles::Tile start, tiles::Tile goal) {
  std::optional<JumpSearch>& search = searches_[static_cast<int>(element)];
  if (!search) search.emplace(w_, h_, symbols_, element == Element::land ? land_symbols : water_symbols);
  return search->length(start, goal);
}

// Published files name their map with folders that few people keep.
std::optional<fs::path> find_map(const fs::path& scenario_file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::error_code ignored;
  const fs::path named = name, folder = fs::absolute(scenario_file, ignored).lexically_normal().parent_path();
  const fs::path above = folder.parent_path(), top = above.parent_path();
  std::vector<fs::path> places{scenario_file.parent_path() / named, scenario_file.parent_path() / named.filename()};
  if (named.has_parent_path()) places.insert(places.end(), {above / named, top / named, top.parent_path() / named});
  const auto first_file = [&]() -> std::optional<fs::path> {
    const auto found =
        std::ranges::find_if(places, [&](const fs::path& path) { return fs::is_regular_file(path, ignored); });
    return found == places.end() ? std::nullopt : std::optional(*found);
  };
  if (auto found = first_file()) return found;

  places = {above / named.filename(), folder / "maps" / named.filename(),
            top / "maps" / folder.filename() / named.filename()};
  for (const fs::path& beside : folders_beside(folder))
    places.insert(places.end(), {beside / named, beside / named.filename()});
  return first_file();
}

}  // namespace tycho::conformance::path
