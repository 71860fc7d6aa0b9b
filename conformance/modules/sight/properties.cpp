#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conformance/modules/sight/oracle.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

Value given_for(const Map& map) { return object({{"w", map.w}, {"h", map.h}, {"cells", map.cells}}); }

Map draw_map(Draw& draw, int largest) {
  Map map{draw.column(1, largest), draw.row(1, largest)};
  const double density = draw.pick({0.1, 0.03, 0.25, 0.45});
  map.cells = draw.cells(map.w, map.h, [&] { return draw.chance(density); });
  return map;
}

int draw_radius(Draw& draw) { return draw.chance(0.3) ? 12 : draw.integer(0, 16); }

void add_look(Draw& draw, Case& test, const Map& map, const char* op) {
  const int margin = draw.chance(0.1);
  test.add(op, {draw.column(-margin, map.w - 1 + margin), draw.row(-margin, map.h - 1 + margin), draw_radius(draw)});
}

Tile draw_tile(Draw& draw) {
  const int reach = draw.pick({4, 100000});
  return {draw.integer(-reach, reach), draw.integer(-reach, reach)};
}

void add_circles(Draw& draw, Case& test) {
  const Tile centre = draw_tile(draw);
  const int radius = draw.integer(0, draw.pick({6, 24}));
  for (const char* op : {"circle", "filledCircle"}) test.add(op, {centre.x, centre.y, radius});
}

// Of one op, so that a library with only that one can be asked.
void draw_one_shape(Draw& draw, Case& test) {
  const Tile centre = draw_tile(draw);
  test.add(draw.pick({"circle", "filledCircle"}), {centre.x, centre.y, draw.integer(0, 40)});
}

void add_lines(Draw& draw, Case& test) {
  const Tile from = draw_tile(draw);
  const int reach = draw.pick({4, 60});
  const Tile to = from + Tile{draw.integer(-reach, reach), draw.integer(-reach, reach)};
  test.add("line", {from.x, from.y, to.x, to.y});
  test.add("line", {to.x, to.y, from.x, from.y});
}

void check_circles(Trial& trial) {
  const Tile centre = tile_in(trial.args(0));
  const int radius = trial.args(0).integer(2);
  trial.reached("radius 0", radius == 0);
  trial.reached("radius over 12", radius > 12);
  trial.want(0, tiles_value(circle_by_roots(centre, radius)), "sight.circle.midpoint");
  const Tiles outline = tiles_from(trial.result(0)), disc = tiles_from(trial.result(1));
  for (const Tile tile : outline) {
    if (!disc.contains(tile)) trial.fail(1, "sight.circle.filled", "the disc lacks the outline's tile " + tile.text());
  }
  trial.want(1, tiles_value(disc_by_rows(centre, radius)), "sight.circle.filled");
}

void check_lines(Trial& trial) {
  const Tile from = tile_in(trial.args(0)), to = tile_in(trial.args(0), 2);
  const std::vector<Tile> line = line_by_division(from, to);
  const bool has_half = line != line_by_division(from, to, /*twin=*/true);
  trial.reached("a half", has_half);
  trial.reached("steep", std::abs(to.y - from.y) > std::abs(to.x - from.x));
  trial.want(0, tiles_value(line), has_half ? "sight.line.halves" : "sight.line.nearest");
  trial.want(1, tiles_value(std::vector(line.rbegin(), line.rend())), "sight.line.reverse");
}

void draw_looks(Draw& draw, Case& test) {
  const Map map = draw_map(draw, 18);
  test.given = given_for(map);
  draw.repeat(1, 5, [&] {
    if (draw.chance(0.2)) {
      test.add("revealed");
    } else {
      add_look(draw, test, map, draw.pick({"visible", "reveal"}));
    }
  });
}

// Any calls whose radii are not negative.
void check_calls(Trial& trial) {
  const Map map = trial.test.given.has("cells") ? map_from(trial.test.given) : Map{};
  Tiles revealed;
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const std::string& op = trial.op(step);
    const auto want = [&](const auto& tiles, const char* rule) { trial.want(step, tiles_value(tiles), rule); };
    trial.reached(op);
    if (op == "revealed") {
      want(revealed, "sight.reveal.kept");
      continue;
    }
    const Tile from = tile_in(trial.args(step));
    const int radius = trial.args(step).integer(2);
    if (op == "circle") want(circle_by_roots(from, radius), "sight.circle.midpoint");
    if (op == "filledCircle") want(disc_by_rows(from, radius), "sight.circle.filled");
    if (op == "line") want(line_by_division(from, tile_in(trial.args(step), 2)), "sight.line.nearest");
    if (op != "visible" && op != "reveal") continue;
    Tiles seen = seen_from(map, from, radius);
    trial.reached("the eye is buried", map.wall(from));
    if (op == "reveal") {
      trial.reached("a tile is seen again",
                    std::erase_if(seen, [&](Tile tile) { return !revealed.insert(tile).second; }) > 0);
    }
    want(seen, op == "reveal" ? "sight.reveal.new" : map.wall(from) ? "sight.visible.buried" : "");
  }
}

// Each call differs from the one before in one argument or in its op, so an answer that is kept too long shows.
void draw_near_calls(Draw& draw, Case& test) {
  const Map map = draw_map(draw, 9);
  test.given = given_for(map);
  const std::vector<std::string> ops{"visible", "reveal", "circle", "filledCircle", "line"};
  std::string op = draw.pick(ops);
  std::vector<int> args{draw.column(0, map.w - 1), draw.row(0, map.h - 1), draw.integer(0, 6), draw.integer(0, 6)};
  const auto add_call = [&] { test.add(op).args = std::vector(args.begin(), args.begin() + (op == "line" ? 4 : 3)); };
  add_call();
  draw.repeat(1, 6, [&] {
    if (draw.chance(0.4)) {
      op = draw.pick(ops);
    } else {
      int& changed = args[draw.integer(0, op == "line" ? 3 : 2)];
      changed = std::abs(changed + draw.pick({1, -1, 3, -3}));
    }
    add_call();
    draw.maybe(0.25, [&] { test.add("revealed"); });
  });
}

// Longer than 8 bits hold, and seen from further than a game's 12 tiles.
void draw_long_hall(Draw& draw, Case& test) {
  const int length = draw.integer(20, 300), breadth = draw.integer(1, 4);
  const bool upright = draw.chance(0.5);
  const auto draw_place = [&] {
    const Tile tile{draw.integer(0, length - 1), draw.integer(0, breadth - 1)};
    return upright ? Tile{tile.y, tile.x} : tile;
  };
  Map map{upright ? breadth : length, upright ? length : breadth, std::vector<int>(length * breadth)};
  draw.repeat(0, length / 10, [&] { map.cells[map.index(draw_place())] = 1; });
  test.given = given_for(map);
  draw.repeat(1, 3, [&] {
    const Tile eye = draw_place();
    test.add("reveal", {eye.x, eye.y, draw.integer(13, 40)});
  });
  test.add("revealed");
}

// Two clear tiles look at each other.
void draw_pair(Draw& draw, Case& test) {
  Map map = draw_map(draw, 10);
  const int radius = draw_radius(draw);
  for (int eyes = 0; eyes < 2; ++eyes) {
    const Tile eye{draw.column(0, map.w - 1), draw.row(0, map.h - 1)};
    map.cells[map.index(eye)] = 0;
    test.add("visible", {eye.x, eye.y, radius});
  }
  test.given = given_for(map);
}

void check_mutual(Trial& trial) {
  const Tile first = tile_in(trial.args(0)), second = tile_in(trial.args(1));
  const bool sees = tiles_from(trial.result(0)).contains(second);
  trial.reached(sees ? "they see each other" : "they do not");
  if (sees == tiles_from(trial.result(1)).contains(first)) return;
  trial.fail(1, "sight.visible.mutual",
             fmt::format("{} sees {}, but is not seen from there", (sees ? first : second).text(),
                         (sees ? second : first).text()));
}

void check_neighbours(Trial& trial) {
  if (trial.args(0).integer(2) < 2) return;
  trial.reached("radius 2", trial.args(0).integer(2) == 2);
  const Tiles seen = tiles_from(trial.result(0));
  for (const Tile beside : tile_in(trial.args(0)).neighbours()) {
    if (!seen.contains(beside))
      trial.fail(0, "sight.visible.opaque", "the eye does not see its neighbour " + beside.text());
  }
}

// A wall whose tiles join edge to edge is one that no walk in eight ways gets through.
void check_walls_hold(Trial& trial) {
  const Map map = map_from(trial.test.given);
  const Tiles reached = flood(tile_in(trial.args(0)), [&](Tile tile) { return !map.wall(tile); });
  trial.reached("floor is walled off", std::ranges::count(map.cells, 0) > std::ssize(reached));
  for (const Tile tile : tiles_from(trial.result(0))) {
    if (reached.contains(tile) ||
        std::ranges::any_of(tile.neighbours(), [&](Tile beside) { return reached.contains(beside); }))
      continue;
    trial.fail(0, "sight.visible.clear", tile.text() + " is seen through a wall");
  }
}

void draw_open_room(Draw& draw, Case& test) {
  Map map{draw.column(1, 30), draw.row(1, 30)};
  map.cells.resize(map.w * map.h);
  test.given = given_for(map);
  test.add("visible", {draw.column(0, map.w - 1), draw.row(0, map.h - 1), draw_radius(draw)});
}

void check_open_room(Trial& trial) {
  const Map map = map_from(trial.test.given);
  const Tiles seen = tiles_from(trial.result(0));
  for (const Tile tile : disc_by_rows(tile_in(trial.args(0)), trial.args(0).integer(2))) {
    trial.reached("the disc passes the walls", !map.holds(tile));
    if (map.holds(tile) && !seen.contains(tile)) trial.fail(0, "sight.visible.range", tile.text() + " is a blind spot");
  }
}

constexpr std::array mirror_names{"left for right", "top for bottom", "rows for columns"};

Tile mirrored(const Map& map, int mirror, Tile tile) {
  return std::array<Tile, 3>{{{map.w - 1 - tile.x, tile.y}, {tile.x, map.h - 1 - tile.y}, {tile.y, tile.x}}}[mirror];
}

// A case has one map, so it is made its own mirror image, and looked at from an eye and from that eye's image.
void draw_mirrored(Draw& draw, Case& test) {
  const int mirror = draw.integer(0, 2), side = draw.integer(2, 12);
  Map map{side, side, std::vector<int>(side * side)};
  const auto draw_tile = [&] { return Tile{draw.integer(0, side - 1), draw.integer(0, side - 1)}; };
  draw.repeat(0, 12, [&] {
    const Tile wall = draw_tile();
    map.cells[map.index(wall)] = map.cells[map.index(mirrored(map, mirror, wall))] = 1;
  });
  test.given = given_for(map);
  const Tile eye = draw_tile();
  const int radius = draw_radius(draw);
  for (const Tile tile : {eye, mirrored(map, mirror, eye)}) test.add("visible", {tile.x, tile.y, radius});
}

void check_mirrored(Trial& trial) {
  const Map map = map_from(trial.test.given);
  for (int mirror = 0; mirror < std::ssize(mirror_names); ++mirror) {
    bool fits = mirrored(map, mirror, tile_in(trial.args(0))) == tile_in(trial.args(1));
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
      fits = fits && map.wall(map.tile(index)) == map.wall(mirrored(map, mirror, map.tile(index)));
    }
    if (!fits) continue;
    trial.reached(mirror_names[mirror]);
    Tiles image;
    for (const Tile tile : tiles_from(trial.result(0))) image.insert(mirrored(map, mirror, tile));
    trial.want(1, tiles_value(image), "sight.visible.mirror");
  }
}

void draw_script(Draw& draw, Case& test) {
  draw_looks(draw, test);
  draw.maybe(0.4, [&] { add_circles(draw, test); });
  draw.maybe(0.4, [&] { add_lines(draw, test); });
  draw.maybe(0.1, [&] { test.add(draw.pick({"circle", "filledCircle", "visible", "reveal"}), {0, 0, -1}); });
}

void name_ops(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached(is_refusal(trial.raw_result(step)) ? "a refusal" : trial.op(step));
  }
}

}  // namespace

std::vector<Property> sight_properties() {
  return {{.id = "sight/outline-is-in-the-disc",
           .rules = {"sight.circle.midpoint", "sight.circle.filled"},
           .generate = add_circles,
           .oracle = check_circles,
           .branches = {"radius 0", "radius over 12"},
           .runs = 200},
          {.id = "sight/circles-match-their-definition",
           .rules = {"sight.circle.midpoint", "sight.circle.filled", "sight.circle.order"},
           .generate = draw_one_shape,
           .oracle = check_calls,
           .branches = {"circle", "filledCircle"},
           .runs = 100},
          {.id = "sight/lines-are-nearest-both-ways",
           .rules = {"sight.line.nearest", "sight.line.halves", "sight.line.reverse"},
           .generate = add_lines,
           .oracle = check_lines,
           .branches = {"a half", "steep"}},
          {.id = "sight/views-match-their-definition",
           .rules = {"sight.visible.clear", "sight.visible.opaque", "sight.reveal.new"},
           .generate = draw_looks,
           .oracle = check_calls,
           .branches = {"the eye is buried", "a tile is seen again"}},
          {.id = "sight/near-calls-get-their-own-answers",
           .rules = {"sight.visible.range", "sight.reveal.new", "sight.reveal.kept"},
           .generate = draw_near_calls,
           .oracle = check_calls,
           .branches = {"circle", "filledCircle", "line", "visible", "reveal", "revealed"},
           .runs = 200},
          {.id = "sight/long-halls-match-their-definition",
           .rules = {"sight.visible.clear", "sight.reveal.kept"},
           .generate = draw_long_hall,
           .oracle = check_calls,
           .branches = {"a tile is seen again"},
           .runs = 30},
          {.id = "sight/sight-is-mutual",
           .rules = {"sight.visible.mutual"},
           .generate = draw_pair,
           .oracle = check_mutual,
           .branches = {"they see each other", "they do not"}},
          {.id = "sight/neighbours-are-seen",
           .rules = {"sight.visible.opaque"},
           .generate = draw_pair,
           .oracle = check_neighbours,
           .branches = {"radius 2"}},
          {.id = "sight/walls-hold",
           .rules = {"sight.visible.clear"},
           .generate = draw_pair,
           .oracle = check_walls_hold,
           .branches = {"floor is walled off"}},
          {.id = "sight/open-room-has-no-blind-spot",
           .rules = {"sight.visible.range"},
           .generate = draw_open_room,
           .oracle = check_open_room,
           .branches = {"the disc passes the walls"},
           .runs = 150},
          {.id = "sight/mirrored-map-gives-mirrored-view",
           .rules = {"sight.visible.mirror"},
           .generate = draw_mirrored,
           .oracle = check_mirrored,
           .branches = {mirror_names.begin(), mirror_names.end()}},
          {.id = "sight/against-the-reference",
           .rules = {"sight.visible.clear", "sight.circle.midpoint", "sight.line.nearest"},
           .generate = draw_script,
           .oracle = name_ops,
           .against_reference = true,
           .branches = {"circle", "filledCircle", "line", "visible", "reveal", "revealed", "a refusal"},
           .runs = 200}};
}

}  // namespace tycho::conformance
