#include <array>
#include <string>
#include <vector>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/property.hpp"

// Long lists and long runs of calls, at which an implementation may start to keep an index or its answers.
namespace tycho::conformance {
namespace {

using scene::Point;

constexpr int pitch = 24, row_length = 37;

// Lots lie round the origin, in an order that is sorted by neither x nor y. No two are at one place.
Point place_of(int lot) {
  const int column = lot * 11 % row_length - row_length / 2, row = lot / row_length;
  return {1.0 * pitch * column, 1.0 * pitch * (row % 2 == 0 ? row : -row)};
}

Value item_at(const std::string& kind, Point middle, double half) {
  const auto [x, y] = middle;
  if (kind == "ellipses") return object({{"x", x}, {"y", y}, {"rx", half}, {"ry", half + 1}});
  if (kind == "ladders") return object({{"x", x}, {"y0", y - half}, {"y1", y + half}});
  if (kind == "ways") return scene::rect_value({x - half, y - 1, x + half, y + 2});
  const Value box = scene::rect_value({x - half, y - half, x + half, y + half});
  return kind == "props" ? object({{"block", box}}) : box;
}

// Each query that feels the kind: at the place alone, and over its neighbours too.
void ask_at(Case& test, const std::string& kind, Point place) {
  const auto [x, y] = place;
  constexpr int far = 3 * pitch;
  if (kind == "ways" || kind == "ladders") {
    for (const int span : {4, far}) test.add(kind == "ways" ? "way" : "ladderAt", {x, y - span, y + span});
    return;
  }
  test.add("solidAt", {x, y});
  test.add("circleHits", {x + 9, y, 6});
  test.add("ray", {x - 10, y - 9, x + far, y + far});
  if (kind == "ellipses") return;
  for (const int span : {1, far}) test.add("hits", {x - span, y - span, x + span, y + span});
}

// One item moves, grows or changes its turn, and the list keeps its length.
void draw_edit(Draw& draw, Case& test, const std::string& kind, Value& items) {
  const int last = static_cast<int>(items.size()) - 1, lot = last - draw.integer(0, draw.chance(0.5) ? 3 : last);
  const int other = draw.integer(0, last);
  const Point old_place = place_of(lot), new_place = place_of(draw.chance(0.5) ? last + 1 + other : other);
  ask_at(test, kind, old_place);
  ask_at(test, kind, new_place);
  const int change = draw.weighted({3, 1, 1, kind == "props" ? 3 : 0});
  Value changed = change == 3 ? Value(items[lot]).set("done", true) : item_at(kind, new_place, change == 1 ? 300 : 5);
  if (change == 2) {
    changed = items[other];
    items.set(other, Value(items[lot]));
  }
  test.add("replace", {0, items.set(lot, changed)});
  ask_at(test, kind, new_place);
  ask_at(test, kind, old_place);
}

void draw_long_list(Draw& draw, Case& test) {
  const std::string kind = draw.pick({"boxes", "props", "ellipses", "ways", "ladders"});
  const int count = draw.pick({20, 70, 300, 300, 1100});
  Value items = list();
  for (int lot = 0; lot < count; ++lot) items.push(item_at(kind, place_of(lot), 4));
  test.given.set("space", list({object({{kind, items}})}));
  draw.repeat(1, 3, [&] { draw_edit(draw, test, kind, items); });
}

void name_list_branches(Trial& trial) {
  const Member& source = trial.test.given["space"][0].members()[0];
  trial.reached(source.key);
  trial.reached("over 1024 items", source.value.size() > 1024);
}

// The sources of a busy space, each at a place of its own. The first two are tiles.
constexpr std::array<const char*, 7> busy_kinds{"square", "smooth", "boxes", "props", "ellipses", "ways", "ladders"};

Point busy_place(int source) { return {8.0 + 128 * source, 8}; }

Value busy_source(int source) {
  const std::string kind = busy_kinds[source];
  if (source > 1) return object({{kind, list({item_at(kind, busy_place(source), 4)})}});
  const Value grid = object({{"w", 16}, {"h", 1}, {"layers", list({object({{"name", "t"}})})}});
  Value tiles = object({{"grid", grid}, {"layer", 0}, {"size", 16}, {"solid", list({0, 1})}});
  return object({{"tiles", kind == "smooth" ? tiles.set("smooth", object()) : tiles}});
}

void ask_everything(Case& test, int source) {
  const auto [x, y] = busy_place(source);
  for (const char* op : {"solidAt", "inTiles"}) test.add(op, {x, y});
  for (const char* op : {"circleHits", "circleDepth"}) test.add(op, {x, y, 2});
  for (const char* op : {"way", "ladderAt"}) test.add(op, {x, y - 4, y + 4});
  for (const char* op : {"hits", "ray"}) test.add(op, {x - 1, y - 1, x + 1, y + 1});
  for (const char* op : {"tiles.at", "tiles.tileAt"}) test.add(op, {source % 2, x, y});
  test.add("tiles.box", {source % 2, x - 1, y - 1, x + 1, y + 1});
}

// Every query many times over, and then each source changes, and changes back, between equal queries.
void draw_long_run(Draw& draw, Case& test) {
  constexpr int sources = busy_kinds.size();
  Value space = list();
  for (int source = 0; source < sources; ++source) space.push(busy_source(source));
  test.given.set("space", space);
  const int rounds = draw.pick({70, 1100, 1100}), first = draw.integer(0, sources - 1);
  for (int round = 0; round < rounds; ++round) ask_everything(test, round % sources);
  for (int turn = 0; turn < sources; ++turn) {
    const int source = (first + turn) % sources;
    ask_everything(test, source);
    for (const int away : {1, 0}) {
      if (source > 1) {
        test.add("replace", {source, list({item_at(busy_kinds[source], busy_place(source + away * sources), 4)})});
      } else {
        test.add("setTile", {source, 8 * source, 0, away});
      }
      ask_everything(test, source);
    }
  }
}

}  // namespace

std::vector<Property> collide_load_properties() {
  return {{.id = "collide/long-lists-are-live",
           .rules = {"collide.live.lists", "collide.live.pick", "collide.space.order"},
           .generate = draw_long_list,
           .oracle = name_list_branches,
           .against_reference = true,
           .branches = {"boxes", "props", "ellipses", "ways", "ladders", "over 1024 items"},
           .runs = 60},
          {.id = "collide/a-busy-space-stays-live",
           .rules = {"collide.live.lists", "collide.live.tiles"},
           .generate = draw_long_run,
           .oracle = [](Trial& trial) { trial.reached("over 10000 calls", trial.size() > 10000); },
           .against_reference = true,
           .branches = {"over 10000 calls"},
           .runs = 3}};
}

}  // namespace tycho::conformance
