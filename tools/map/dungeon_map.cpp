#include "tools/map/dungeon_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace tycho::map {
namespace {

using dungeon::Edge;

constexpr int margin = 20, heading = 44, legend_height = 40, least_width = 720;
constexpr Ink paper{0x14171c}, rock{0x272c35}, corridor{0x9a917c}, room_floor{0xd9d2bd}, door{0xc2571a},
    start{0x16a34a}, lettering{0xe6e6e6};
constexpr Pen triangulation_pen{{0x8ab4f8}, 1, 4}, tree_pen{{0x2563eb}, 2.5}, loop_pen{{0xdb2777}, 2.5};

struct Graph {
  explicit Graph(const dungeon::Level& level)
      : centres(dungeon::centres_of(level.rooms)),
        triangulation(dungeon::delaunay(centres)),
        tree(dungeon::spanning_tree(centres, triangulation)) {
    std::ranges::set_difference(level.edges, tree, std::back_inserter(loops));
  }

  std::vector<dungeon::HalfTile> centres;
  std::vector<Edge> triangulation, tree, loops;
};

std::string edges_line(const char* name, const std::vector<Edge>& edges) {
  std::string line = fmt::format("{}:", name);
  for (const Edge edge : edges) line += fmt::format(" {}-{}", edge.i, edge.j);
  return line + (edges.empty() ? " none\n" : "\n");
}

class DungeonSheet {
 public:
  explicit DungeonSheet(const dungeon::Level& level)
      : level_(level),
        scale_(std::clamp(1000 / std::max(level.map.w(), level.map.h()), 2, 24)),
        sheet_(std::max(level.map.w() * scale_ + 2 * margin, least_width),
               heading + level.map.h() * scale_ + legend_height, paper) {}

  Sheet draw(const std::string& title, DungeonLayers layers) && {
    sheet_.text({margin, heading / 2.0},
                fmt::format("{}: {} × {} tiles, rooms {}, corridors {}, doors {}", title, level_.map.w(),
                            level_.map.h(), level_.rooms.size(), level_.edges.size(), level_.doors.size()),
                {lettering, 16});
    draw_tiles();
    const Graph graph(level_);
    if (layers.triangulation) draw_edges(graph, graph.triangulation, triangulation_pen, "triangulation");
    if (layers.tree) {
      draw_edges(graph, graph.tree, tree_pen, "tree");
      draw_edges(graph, graph.loops, loop_pen, "put back");
    }
    sheet_.disc(place(level_.start.x + 0.5, level_.start.y + 0.5), std::max(scale_ * 0.6, 4.0), start);
    return std::move(sheet_);
  }

 private:
  Point place(double x, double y) const { return {margin + x * scale_, heading + y * scale_}; }
  void fill(dungeon::Room box, Ink ink) { sheet_.rectangle(place(box.x, box.y), box.w * scale_, box.h * scale_, ink); }

  void draw_tiles() {
    fill({0, 0, level_.map.w(), level_.map.h()}, rock);
    for (const Tile tile : dungeon::bare_floor(level_)) fill({tile.x, tile.y, 1, 1}, corridor);
    for (const dungeon::Room& room : level_.rooms) fill(room, room_floor);
    for (const Tile tile : level_.doors) fill({tile.x, tile.y, 1, 1}, door);
    add_to_legend(room_floor, "room");
    add_to_legend(corridor, "corridor");
    add_to_legend(door, "door");
    add_to_legend(start, "start");
  }

  void draw_edges(const Graph& graph, const std::vector<Edge>& edges, Pen pen, const char* name) {
    const auto centre = [&](int room) { return place(graph.centres[room].x2 / 2.0, graph.centres[room].y2 / 2.0); };
    for (const Edge edge : edges) sheet_.line(centre(edge.i), centre(edge.j), pen);
    add_to_legend(pen.ink, name);
  }

  void add_to_legend(Ink ink, const char* name) {
    const double row = sheet_.height() - legend_height / 2.0;
    sheet_.rectangle({legend_end_, row - 6}, 12, 12, ink);
    legend_end_ += 36 + sheet_.text({legend_end_ + 18, row}, name, {lettering});
  }

  const dungeon::Level& level_;
  int scale_;  // Pixels a tile.
  Sheet sheet_;
  double legend_end_ = margin;
};

}  // namespace

std::string dungeon_text(const dungeon::Level& level, DungeonLayers layers) {
  std::string text;
  for (int y = 0; y < level.map.h(); ++y) {
    for (int x = 0; x < level.map.w(); ++x) text += level.map.is_wall({x, y}) ? '#' : '.';
    text += '\n';
  }
  const auto mark = [&](Tile tile, char symbol) { text[tile.y * (level.map.w() + 1) + tile.x] = symbol; };
  for (const Tile tile : level.doors) mark(tile, '+');
  mark(level.start, '@');
  if (!layers.triangulation && !layers.tree) return text;

  text += '\n';
  for (std::size_t index = 0; index < level.rooms.size(); ++index) {
    const dungeon::Room& room = level.rooms[index];
    text += fmt::format("room {}: {} × {} at ({}, {})\n", index, room.w, room.h, room.x, room.y);
  }
  const Graph graph(level);
  if (layers.triangulation) text += edges_line("triangulation", graph.triangulation);
  if (layers.tree) text += edges_line("tree", graph.tree) + edges_line("put back", graph.loops);
  return text;
}

bool opens_like_dungeon_text(std::string_view head) {
  const std::string_view tiles = head.substr(0, head.find("\n\nroom 0: "));
  return tiles.starts_with("###") && tiles.find_first_not_of("#.+@\r\n") == std::string_view::npos;
}

Sheet draw_dungeon(const dungeon::Level& level, const std::string& title, DungeonLayers layers) {
  return DungeonSheet(level).draw(title, layers);
}

}  // namespace tycho::map
