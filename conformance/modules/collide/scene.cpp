#include "conformance/modules/collide/scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "conformance/modules/collide/noise_table.hpp"
#include "tycho/protocol/mix.hpp"

namespace tycho::conformance::scene {
namespace {

// Far more than the rounding error of a blend or of an ellipse's equation, which are near 1.
constexpr double doubt = 1e-9;

Verdict is_over(double value, double threshold) {
  if (std::abs(value - threshold) < doubt) return std::nullopt;
  return value > threshold;
}

Verdict either(Verdict a, Verdict b) {
  if (a == true || b == true) return true;
  return a && b ? Verdict(false) : std::nullopt;
}

int floor_of(double value) { return static_cast<int>(std::clamp(std::floor(value), -2e9, 2e9)); }

// Interpolates between whole points by a sum of tents, where the spec nests lerps.
template <typename Sample>
double tent_sum(double x, double y, Sample sample) {
  double sum = 0;
  for (const int i : {floor_of(x), floor_of(x) + 1}) {
    for (const int j : {floor_of(y), floor_of(y) + 1})
      sum += (1 - std::abs(x - i)) * (1 - std::abs(y - j)) * sample(i, j);
  }
  return sum;
}

double gap(double low, double high, double position) { return std::max({low - position, position - high, 0.0}); }

}  // namespace

Rect rect_from(const Value& value) {
  return {value.number("x0"), value.number("y0"), value.number("x1"), value.number("y1")};
}

Value rect_value(const Rect& rect) {
  return object({{"x0", rect.x0}, {"y0", rect.y0}, {"x1", rect.x1}, {"y1", rect.y1}});
}

bool interiors_meet(const Rect& a, const Rect& b) {
  return std::max({a.x0 - b.x1, b.x0 - a.x1, a.y0 - b.y1, b.y0 - a.y1}) < 0;
}

std::array<Point, 8> rim_of(Point middle, double r) {
  constexpr double low = 0.7071067811865474, near = 0.7071067811865475, root = 0.7071067811865476,
                   high = 0.7071067811865477;
  constexpr double cosines[] = {1, root, 6.123233995736766e-17, -near, -1, -high, -1.8369701987210297e-16, low};
  constexpr double sines[] = {0, near, 1, root, 1.2246467991473532e-16, -near, -1, -high};
  std::array<Point, 8> spots{};
  for (std::size_t k = 0; k < spots.size(); ++k) spots[k] = {middle.x + cosines[k] * r, middle.y + sines[k] * r};
  return spots;
}

TileLayer::TileLayer(const Value& given) : given_(given), layer_(given["grid"]["layers"][given.integer("layer")]) {}

double TileLayer::unwrapped_value(int column, int row) const {
  for (auto write = written_.rbegin(); write != written_.rend(); ++write) {
    if (write->column == column && write->row == row) return write->value;
  }
  const Value& grid = given_["grid"];
  if (layer_.has("data")) return layer_["data"].number(row * grid.whole("w") + column);
  const bool flat = grid.boolean("flat", false) ||
                    std::ranges::any_of(grid.list("layers"), [](const Value& layer) { return layer.has("data"); });
  const int index = given_.integer("layer");
  if (!flat && grid.has("makeTable")) {
    const int side = grid.integer("chunk", 0) > 0 ? grid.integer("chunk") : 32;
    for (const Value& made : grid.list("makeTable")) {
      if (made[0] == index && made[1] == column / side && made[2] == row / side)
        return made.number(3 + row % side * side + column % side);
    }
    return layer_.number("fill", 0);
  }
  const int kinds = flat ? 0 : grid["make"]["kinds"].integer(index, 0);
  return kinds > 0 ? protocol::mix(grid["make"].whole("seed"), index, column, row) % kinds : layer_.number("fill", 0);
}

double TileLayer::value(int column, int row) const {
  if (std::min(column, row) < 0 || column >= given_["grid"].number("w") || row >= given_["grid"].number("h")) {
    return layer_.number("edge", layer_.number("fill", 0));
  }
  const double modulus = layer_.number("bits", 8) == 16 ? 65536 : 256, stored = unwrapped_value(column, row);
  return stored - modulus * std::floor(stored / modulus);
}

bool TileLayer::is_solid(int column, int row) const {
  const int tile = floor_of(value(column, row));
  return tile >= 0 && given_["solid"].number(tile, 0) != 0;
}

int TileLayer::index_under(double position) const { return floor_of(position / size()); }

Verdict TileLayer::holds(Point spot) const {
  if (!is_smooth()) return is_solid(index_under(spot.x), index_under(spot.y));
  const Value& smooth = given_["smooth"];
  const double x = spot.x / size() - 0.5, y = spot.y / size() - 0.5;
  const int left = floor_of(x), top = floor_of(y);
  const int pattern = 1000 * is_solid(left, top) + 100 * is_solid(left + 1, top) + 10 * is_solid(left, top + 1) +
                      is_solid(left + 1, top + 1);
  double level = tent_sum(x, y, [&](int i, int j) { return is_solid(i, j); });
  if (pattern == 1001 || pattern == 110) level *= smooth.number("pinch", 0.55);
  if (smooth.has("noiseTable")) {
    if (pattern == 0 || pattern == 1111) return pattern == 1111;  // A game's noise may be of any size.
    level += smooth.number("amp", 0) * tabled_noise(smooth["noiseTable"], spot.x, spot.y);
  } else if (smooth.has("noise")) {
    const double scale = smooth["noise"].number("scale");
    level += smooth.number("amp", 0) * tent_sum(spot.x / scale, spot.y / scale, [&](int i, int j) {
               return protocol::mix(smooth["noise"].whole("seed"), 0, i, j) % 65536 * 2 / 65535.0 - 1;
             });
  }
  return is_over(level, 0.5);
}

void require_searchable(double places) {
  if (!(places <= 1 << 22)) throw BadValue("the query covers too many places to search by brute force");
}

std::vector<Rect> TileLayer::squares_near(const Rect& window) const {
  std::vector<Rect> squares;
  const double side = size();
  require_searchable(((window.x1 - window.x0) / side + 3) * ((window.y1 - window.y0) / side + 3));
  for (int row = index_under(window.y0) - 1; row <= index_under(window.y1) + 1; ++row) {
    for (int column = index_under(window.x0) - 1; column <= index_under(window.x1) + 1; ++column) {
      if (is_solid(column, row)) squares.push_back({column * side, row * side, (column + 1) * side, (row + 1) * side});
    }
  }
  return squares;
}

Scene::Scene(const Case& test, std::size_t step) {
  const std::vector<Value>& sources = given_at(test, step).list("space");
  for (std::size_t index = 0; index < sources.size(); ++index) {
    Value source = sources[index];
    if (source.has("tiles")) layers.emplace_back(source["tiles"]);
    for (std::size_t earlier = start_of_request(test, step); earlier < step; ++earlier) {
      const Step& edit = test.steps[earlier];
      if (edit.args[0] != Value(index)) continue;
      if (edit.op == "setTile" && source.has("tiles")) {
        layers.back().set(edit.args.coordinate(1), edit.args.coordinate(2), edit.args.number(3));
      }
      for (const char* kind : {"boxes", "props", "ellipses", "ways", "ladders"}) {
        if (edit.op == "replace" && source.has(kind)) source.set(kind, edit.args[1]);
      }
    }

    const auto items = [&](const char* kind) { return source.has(kind) ? source.list(kind) : std::vector<Value>(); };
    for (const Value& box : items("boxes")) boxes.push_back(rect_from(box));
    for (const Value& prop : items("props")) {
      if (prop.has("block") && !prop.boolean("done", false)) boxes.push_back(rect_from(prop["block"]));
    }
    for (const Value& e : items("ellipses"))
      ovals.push_back({e.number("x"), e.number("y"), e.number("rx"), e.number("ry")});
    for (const Value& way : items("ways")) ways.push_back(rect_from(way));
    for (const Value& ladder : items("ladders")) ladders.push_back({ladder, source.number("reach", 6)});
    if (source.has("bounds")) sides = {source["bounds"].number(0), source["bounds"].number(1)};
  }
}

Verdict Scene::in_tiles(Point spot) const {
  Verdict found = false;
  for (const TileLayer& layer : layers) found = either(found, layer.holds(spot));
  return found;
}

std::optional<int> Scene::depth(Point middle, double r) const {
  std::vector<Verdict> felt(2, in_tiles(middle));
  for (const Point spot : rim_of(middle, r)) felt.push_back(in_tiles(spot));
  if (std::ranges::count(felt, Verdict()) > 0) return std::nullopt;
  return std::ranges::count(felt, Verdict(true));
}

Verdict Scene::touches(Point middle, double r) const {
  Verdict found = in_tiles(middle);
  for (const Point spot : rim_of(middle, r)) found = either(found, in_tiles(spot));
  for (const Rect& box : boxes) {
    const double across = gap(box.x0, box.x1, middle.x), down = gap(box.y0, box.y1, middle.y);
    found = either(found, r * r > across * across + down * down);
  }
  for (const Oval& oval : ovals) {
    const double wide = oval.rx + r, tall = oval.ry + r;
    found =
        either(found, is_over(1, std::hypot((middle.x - oval.x) * tall, (middle.y - oval.y) * wide) / (wide * tall)));
  }
  return either(found, sides && ((*sides)[0] > middle.x - r || (*sides)[1] < middle.x + r));
}

std::vector<Rect> Scene::rects_near(const Rect& window) const {
  std::vector<Rect> rects = boxes;
  for (const TileLayer& layer : layers) {
    if (layer.is_smooth()) continue;
    for (const Rect& square : layer.squares_near(window)) rects.push_back(square);
  }
  return rects;
}

}  // namespace tycho::conformance::scene
