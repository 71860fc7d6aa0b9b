#include <algorithm>
#include <map>

#include "conformance/modules/path/terrain.hpp"

namespace tycho::conformance::path {
namespace {

constexpr int widest = 72, tallest = 32;
// The oracle would take minutes to find a walk across a larger map.
constexpr int most_tiles_surveyed = 1 << 21;

// Marks over a map, and the tile that must be in view.
struct Drawing {
  std::map<Tile, char> marks;
  Tile focus{};
  std::string legend;
};

Drawing draw_walk(const Terrain& terrain, const Value& args, const Value& got) {
  const Tile start = terrain.nearest(tile_in(args, 0), args[4]).value_or(tile_in(args, 0));
  const Tile goal = terrain.nearest(tile_in(args, 2), args[4]).value_or(tile_in(args, 2));
  Drawing drawing{.focus = start, .legend = "S start, G goal"};
  if (terrain.walkable(start) && terrain.walkable(goal) && terrain.w() * terrain.h() <= most_tiles_surveyed) {
    for (const Tile tile : Survey(terrain, start, goal).cheapest_walk()) drawing.marks[tile] = 'o';
  }

  std::optional<Tile> illegal, astray;
  Tile at = start;
  for (std::size_t index = 0; index < got.size(); ++index) {
    const Tile next = tile_in(got[index]);
    if (!illegal && next != start && terrain.step_fault(at, next)) illegal = next;
    if (!astray && !drawing.marks.contains(next)) astray = next;
    drawing.marks[at = next] = '*';
  }
  drawing.marks[start] = 'S';
  drawing.marks[goal] = 'G';
  if (illegal && *illegal != goal) drawing.marks[*illegal] = 'X';
  drawing.focus = illegal.value_or(astray.value_or(start));

  const std::map<char, std::string> meanings{
      {'*', ", * the walk got"}, {'X', ", X its first illegal step"}, {'o', ", o a cheapest walk"}};
  for (const auto& meaning : meanings) {
    if (std::ranges::any_of(drawing.marks, [&](const auto& mark) { return mark.second == meaning.first; })) {
      drawing.legend += meaning.second;
    }
  }
  return drawing;
}

Drawing draw_near(const Value& args, const Value& want, const Value& got) {
  Drawing drawing{.marks = {{tile_in(args), 'P'}}, .focus = tile_in(args), .legend = "P the point, W want, X got"};
  if (!want.is_null()) drawing.marks[tile_in(want)] = 'W';
  if (!got.is_null()) drawing.marks[tile_in(got)] = 'X';
  return drawing;
}

Drawing draw_distances(const Terrain& terrain, const Value& args, const Value& want, const Value& got) {
  Drawing drawing{.focus = tile_in(args), .legend = "S start, X a wrong distance"};
  if (args.has(2)) drawing.legend += ", a avoided";
  for (int at = terrain.w() * terrain.h() - 1; at >= 0; --at) {
    if (args[2].number(at, 0) != 0) drawing.marks[terrain.tile(at)] = 'a';
    if (want[at] != got[at]) drawing.marks[drawing.focus = terrain.tile(at)] = 'X';
  }
  drawing.marks[tile_in(args)] = 'S';
  return drawing;
}

char ground_at(const Terrain& terrain, Tile tile) {
  if (!terrain.walkable(tile)) return '#';
  const int value = terrain.value(tile);
  if (!terrain.has_costs() || value <= 0) return '.';
  return value < 10 ? static_cast<char>('0' + value) : '+';
}

TileSketch window_on(const Terrain& terrain, const Drawing& drawing) {
  const int w = std::min(terrain.w(), widest), h = std::min(terrain.h(), tallest);
  TileSketch window{.x0 = std::clamp(drawing.focus.x, w / 2, terrain.w() - w + w / 2) - w / 2,
                    .y0 = std::clamp(drawing.focus.y, h / 2, terrain.h() - h + h / 2) - h / 2,
                    .legend = drawing.legend + (terrain.has_costs() ? ", 1-9 a tile's value" : "")};
  for (int y = window.y0; y < window.y0 + h; ++y) {
    std::string& row = window.rows.emplace_back();
    for (int x = window.x0; x < window.x0 + w; ++x) {
      const auto mark = drawing.marks.find({x, y});
      row += mark != drawing.marks.end() ? mark->second : ground_at(terrain, {x, y});
    }
  }
  return window;
}

}  // namespace

std::optional<TileSketch> sketch(const Case& test, const Finding& finding, const Value& got) {
  const Step& step = test.steps.at(finding.step);
  const Value& given = given_at(test, finding.step);
  if (!given.has("cells") || !(got.is_list() || got.is_null())) return std::nullopt;
  const Terrain terrain(given);
  if (step.op == "find") return window_on(terrain, draw_walk(terrain, step.args, got));
  if (!finding.want || is_refusal(*finding.want)) return std::nullopt;
  if (step.op == "near") return window_on(terrain, draw_near(step.args, *finding.want, got));
  if (step.op == "distances") return window_on(terrain, draw_distances(terrain, step.args, *finding.want, got));
  return std::nullopt;
}

}  // namespace tycho::conformance::path
