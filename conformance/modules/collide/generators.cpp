#include "conformance/modules/collide/generators.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tycho::conformance {
namespace {

Value box_of(const Value& args) { return object({{"x0", args[0]}, {"y0", args[1]}, {"x1", args[2]}, {"y1", args[3]}}); }

std::vector<int> indices_of_tiles(const Value& space) {
  std::vector<int> indices;
  for (std::size_t index = 0; index < space.size(); ++index) {
    if (space[index].has("tiles")) indices.push_back(static_cast<int>(index));
  }
  return indices;
}

}  // namespace

double nudged(Draw& draw, double number) {
  const int way = draw.weighted({4, 1, 1});
  return way == 0 || number == 0 ? number : std::nextafter(number, way == 1 ? HUGE_VAL : -HUGE_VAL);
}

double SpaceDraw::number(int low, int high) {
  double value = 0;
  draw_.group([&] {
    const int loose = numbers_ == Numbers::any ? 1 : 0;
    value = draw_.integer(low, high);
    switch (draw_.weighted({8, 2, loose, loose, loose})) {
      case 1: value += draw_.integer(0, 3) / 4.0; break;
      case 2: value += draw_.integer(0, 9) / 10.0; break;
      case 3: value += draw_.real(0, 1); break;
      case 4: value = nudged(draw_, value); break;
      default: break;
    }
  });
  return value;
}

Value SpaceDraw::box_args() {
  const double x = position(), y = position(), w = number(0, 8), h = number(0, 8);
  return list({x, y, x + w, y + h});
}

Value SpaceDraw::item(const std::string& kind) {
  if (kind == "boxes") return box_of(box_args());
  if (kind == "props") {
    Value prop = object();
    draw_.maybe(0.85, [&] { prop.set("block", box_of(box_args())); });
    draw_.maybe(0.5, [&] { prop.set("done", draw_.chance(0.6)); });
    return prop;
  }
  const double x = position(), y = position();
  if (kind == "ellipses") return object({{"x", x}, {"y", y}, {"rx", number(1, 6)}, {"ry", number(1, 6)}});
  if (kind == "ladders") return object({{"x", x}, {"y0", y}, {"y1", y + number(0, 12)}});
  const double width = draw_.chance(0.15) ? number(0, 1) : number(1, 16);
  return box_of(list({x, y, x + width, draw_.chance(0.6) ? position() : y}));
}

Value SpaceDraw::items(const std::string& kind) {
  Value all = list();
  draw_.repeat(0, 5, [&] { all.push(item(kind)); });
  return all;
}

// Values 0 to 2 are common, and the table may hold fewer or more.
Value SpaceDraw::table() {
  return draw_.pick({list({0, 1}), list({0, 1, 1}), list({0, 1, 0, 1}), list({1, 0, 0}), list({0, 0, 1}), list()});
}

Value SpaceDraw::grid(int layer) {
  const int w = draw_.integer(1, 6), h = draw_.integer(1, 6);
  Value used = object({{"name", "tiles"}}), given = object({{"w", w}, {"h", h}});
  draw_.maybe(0.5, [&] { used.set("edge", draw_.pick({1, 0, 2, -1, -3, 257, 300})); });
  draw_.maybe(0.15, [&] { used.set("fill", draw_.pick({1, 2, 257})); });
  draw_.maybe(0.15, [&] { used.set("bits", 16); });
  draw_.maybe(0.3, [&] { given.set("chunk", draw_.pick({1, 2, 4})); });
  if (draw_.chance(0.25)) {
    given.set("make", object({{"seed", draw_.seed()}, {"kinds", list({3, 2})}}));
  } else {
    used.set("data", draw_.cells(w, h, [&] { return draw_.weighted({6, 3, 1}); }));
  }
  return given.set("layers", layer == 0 ? list({used}) : list({object({{"name", "other"}, {"fill", 1}}), used}));
}

Value SpaceDraw::smooth() {
  Value options = object();
  draw_.maybe(0.5, [&] { options.set("noise", object({{"seed", draw_.seed()}, {"scale", number(1, 7)}})); });
  draw_.maybe(0.6, [&] { options.set("amp", draw_.pick({0.25, 0.14, 0.49, 0.0, -0.3})); });
  draw_.maybe(0.3, [&] { options.set("pinch", draw_.pick({1.0, 0.0, 0.8, 1.5})); });
  return options;
}

Value SpaceDraw::tiles_source() {
  const int layer = draw_.chance(0.15) ? 1 : 0;
  const double size =
      numbers_ == Numbers::any && draw_.chance(0.3) ? draw_.pick({3.0, 2.5, 1.1, 4.9}) : draw_.pick({4, 2, 8});
  Value tiles = object({{"layer", layer}, {"size", size}, {"solid", draw_.chance(0.4) ? table() : list({0, 1})}});
  draw_.group([&] { tiles.set("grid", grid(layer)); });
  draw_.maybe(0.45, [&] { tiles.set("smooth", smooth()); });
  return object({{"tiles", tiles}});
}

Value SpaceDraw::source() {
  const std::string kinds[] = {"boxes", "tiles", "ellipses", "ways", "ladders", "props", "bounds"};
  const std::string& kind = kinds[draw_.weighted({3, 5, 2, 2, 2, 1, 2})];
  if (kind == "tiles") return tiles_source();
  if (kind == "bounds")
    return object({{kind, draw_.chance(0.1) ? list({number(-9, -1), 0}) : list({number(-4, 2), number(8, 16)})}});
  Value added = object({{kind, items(kind)}});
  if (kind == "ladders") draw_.maybe(0.4, [&] { added.set("reach", number(0, 8)); });
  return added;
}

Value SpaceDraw::space(int least, int most) {
  draw_.repeat(least, most, [&] { space_.push(source()); });
  return space_;
}

// A list of the same length, with one item changed: the kind of edit that a count of the items cannot tell.
Value SpaceDraw::edited(const std::string& kind, const Value& old_items, scene::Point point) {
  const int index = draw_.integer(0, static_cast<int>(old_items.size()) - 1);
  const double x = std::floor(point.x), y = std::floor(point.y);
  Value changed = old_items[index];
  if (kind == "props") {
    changed.set("done", !changed.boolean("done", false));
  } else if (draw_.chance(0.4)) {
    changed = item(kind);
  } else if (kind == "ellipses") {
    changed.set("x", x).set("y", y);
  } else if (kind == "ladders") {
    changed = object({{"x", x}, {"y0", y - 1}, {"y1", y + 3}});
  } else {
    changed = kind == "ways" ? box_of(list({x - 1, y + 1, x + 2, y + 1})) : box_of(list({x - 1, y - 1, x + 2, y + 2}));
  }
  return Value(old_items).set(index, changed);
}

void SpaceDraw::add_edit(Case& test, scene::Point point) {
  if (space_.size() == 0) return;
  const int index = draw_.integer(0, static_cast<int>(space_.size()) - 1);
  const std::string kind = space_[index].members()[0].key;
  const Value source = space_[index][kind];
  const bool aimed = draw_.chance(0.6);
  if (kind == "tiles") {
    const auto tile = [&](double px) { return aimed ? std::floor(px / source.number("size")) : draw_.integer(-1, 4); };
    test.add("setTile", {index, tile(point.x), tile(point.y), draw_.pick({1, 0, 2, 257})});
  } else if (kind != "bounds") {
    const Value now = aimed && source.size() > 0 ? edited(kind, source, point) : items(kind);
    space_.set(index, Value(space_[index]).set(kind, now));
    test.add("replace", {index, now});
  }
}

void SpaceDraw::repeat_query(Case& test) {
  if (test.steps.empty()) return;
  Step query = test.steps.back();
  const int first = query.op.starts_with("tiles.") ? 1 : 0;
  if (draw_.chance(0.5)) {
    add_edit(test, {query.args.number(first), query.args.number(first + 1)});
  } else {
    Case other;
    add_query(other, query.op);
    const Value& fresh = other.steps[0].args;
    const std::size_t index = draw_.integer(0, static_cast<int>(std::max(fresh.size(), query.args.size())) - 1);
    index < query.args.size() ? query.args.set(index, fresh[index]) : query.args.push(fresh[index]);
    const auto is_reversed = [&](int low, int high) { return query.args.number(low) > query.args.number(high); };
    const bool takes_box = query.op == "hits" || query.op == "tiles.box";
    if (takes_box && (is_reversed(first, first + 2) || is_reversed(first + 1, first + 3))) return;
    if ((query.op == "way" || query.op == "ladderAt") && is_reversed(1, 2)) return;
  }
  test.steps.push_back(query);
}

Value SpaceDraw::ray_args() {
  const double x = position(), y = position();
  Value args = list({x, y, position(), position()});
  switch (draw_.weighted({6, 2, 2, 2, 1})) {
    case 1: args.set(2, x); break;
    case 2: args.set(3, y); break;
    case 3: args.set(3, y + (args.number(2) - x) * draw_.pick({1, -1})); break;  // Diagonals go through corners.
    case 4: args = list({x, y, x, y}); break;
    default: break;
  }
  draw_.maybe(0.3, [&] { args.push(draw_.pick({2.0, 0.5, 0.3, 7.0, 100.0})); });
  return args;
}

void SpaceDraw::add_query(Case& test, const std::string& op) {
  Value args = list();
  if (op.starts_with("tiles.")) {
    const std::vector<int> indices = indices_of_tiles(space_);
    if (indices.empty()) return;
    args.push(draw_.pick(indices));
  }
  if (op == "ray") {
    args = ray_args();
  } else if (op == "hits" || op == "tiles.box") {
    const Value corners = box_args();
    for (const Value& corner : corners.items()) args.push(corner);
  } else {
    const double x = position(), y = position();
    args.push(x).push(y);
    if (op == "way" || op == "ladderAt") args.push(y + number(0, 12));
    if (op.starts_with("circle")) args.push(radius());
    if (op == "tiles.at") draw_.maybe(0.4, [&] { args.push(table()); });
  }
  test.add(op).args = args;
}

}  // namespace tycho::conformance
