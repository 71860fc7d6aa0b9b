#include "conformance/runner/module.hpp"
#include "conformance/modules/dungeon/level.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

constexpr int widest_sketch = 100;

Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  // No call hangs on an earlier one, so whether it is refused is never free.
  if (test.level == Level::lockstep || is_refusal(results[step])) return {};
  const std::string& op = test.steps[step].op;
  if (op == "delaunay") return object({{"triangulation", object()}});
  if (op == "spanningTree") return object({{"tree", object()}});
  if (op == "generate") return object({{"level", object()}});
  return {};
}

TileSketch sketch_level(const Map& map, const Value& level) {
  const Tiles doors = tiles_from(level["doors"]);
  const Tile start = tile_from(level["start"]);
  const std::vector<Chamber> rooms = chambers_from(level);
  return sketch_of({0, 0}, {map.w - 1, map.h - 1},
                   "the level that was answered: @ start, + door, a room's index at its top left", [&](Tile tile) {
                     if (tile == start) return '@';
                     if (doors.contains(tile)) return '+';
                     for (std::size_t index = 0; index < std::min<std::size_t>(rooms.size(), 10); ++index) {
                       if (rooms[index].first == tile) return static_cast<char>('0' + index);
                     }
                     return map.wall(tile) ? '#' : '.';
                   });
}

TileSketch sketch_sites(const Map& map, const Tiles& got) {
  const Tiles want = door_sites_by_pattern(map);
  return sketch_of({0, 0}, {map.w - 1, map.h - 1}, "+ door site, m missing, x extra", [&](Tile tile) {
    if (want.contains(tile)) return got.contains(tile) ? '+' : 'm';
    return got.contains(tile) ? 'x' : map.wall(tile) ? '#' : '.';
  });
}

std::optional<TileSketch> sketch(const Case& test, const Finding& finding, const Value& got) {
  const Step& step = test.steps[finding.step];
  if (step.op != "generate" && step.op != "doorSites") return std::nullopt;
  const Map map = map_from(
      step.op == "generate" ? got : object({{"w", step.args[0]}, {"h", step.args[1]}, {"cells", step.args[2]}}));
  if (std::max(map.w, map.h) > widest_sketch) return std::nullopt;
  return step.op == "generate" ? sketch_level(map, got) : sketch_sites(map, tiles_from(got));
}

}  // namespace

Module dungeon_module() {
  return {.name = "dungeon",
          .judges = {{"triangulation", {}, {}, judge_triangulation},
                     {"tree", {}, {}, judge_tree},
                     {"level", {}, {"unlike"}, judge_level},
                     {"levels", {}, {}, judge_levels}},
          .judge_for = judge_for,
          .sketch = sketch};
}

}  // namespace tycho::conformance
