#include "conformance/modules/grid/model.hpp"

#include <algorithm>

#include "tycho/protocol/mix.hpp"

namespace tycho::conformance {

GridModel::GridModel(const Value& given)
    : given_(given),
      w_(given.integer("w")),
      h_(given.integer("h")),
      side_(given.integer("chunk", 0) == 0 ? 32 : given.integer("chunk")),
      flat_(given.boolean("flat", false) ||
            std::ranges::any_of(given.list("layers"), [](const Value& entry) { return entry.has("data"); })) {
  const double tiles = std::max(1.0 * w_ * h_, 1.0 * side_ * side_) * given.list("layers").size();
  if (std::min({w_, h_, side_}) < 1 || tiles > 1 << 22) throw BadValue("the grid cannot be modelled tile by tile");
  note(flat_ ? "flat" : "chunked");
  remake();
}

void GridModel::note(const char* branch, bool when) {
  if (when) branches_.insert(branch);
}

int GridModel::wrapped(int layer_index, std::int64_t value) const {
  const int modulus = layer(layer_index).integer("bits", 8) == 16 ? 65536 : 256;
  return static_cast<int>((value % modulus + modulus) % modulus);
}

int GridModel::first_value(Tile tile) const {
  if (layer(tile.layer).has("data")) return layer(tile.layer)["data"].integer(tile.y * w_ + tile.x);
  const Value& make = given_["make"];
  const int kinds = flat_ ? 0 : make["kinds"].integer(tile.layer, 0);
  if (kinds == 0) return wrapped(tile.layer, layer(tile.layer).whole("fill", 0));
  return wrapped(tile.layer, protocol::mix(make.whole("seed"), tile.layer, tile.x, tile.y) % kinds);
}

int GridModel::layer_named(const std::string& name) const {
  const std::vector<Value>& layers = given_.list("layers");
  const auto found = std::ranges::find_if(layers, [&](const Value& entry) { return entry["name"] == name; });
  return found == layers.end() ? -1 : static_cast<int>(found - layers.begin());
}

std::optional<int> GridModel::seed_value(Tile tile) const {
  const auto found = since_seal_.find(tile);
  return found == since_seal_.end() ? std::nullopt : std::optional(found->second.front().before);
}

bool GridModel::listed(Tile tile) const {
  return since_seal_.contains(tile) && since_seal_.at(tile).back().after != seed_value(tile);
}

void GridModel::remake() {
  cells_.clear();
  for (int l = 0; !layer(l).is_null(); ++l) {
    for (int at = 0; at < w_ * h_; ++at) cells_.push_back(first_value({l, at / w_, at % w_}));
  }
  sealed_ = false;
  touched_chunks_.clear();
  since_take_.clear();
  since_seal_.clear();
}

Value GridModel::get(Tile tile) {
  const Value& entry = layer(tile.layer);
  note("outside", !inside(tile.x, tile.y));
  if (entry.is_null()) return any_refusal();
  if (!inside(tile.x, tile.y)) return entry.whole("edge", entry.whole("fill", 0));
  note("made by the maker", !flat_ && given_.has("make"));
  touched_chunks_.emplace(tile.x / side_, tile.y / side_);
  return held(tile);
}

Value GridModel::set(Tile tile, std::int64_t value) {
  if (!inside(tile.x, tile.y)) return false;
  if (is_refusal(get(tile))) return any_refusal();
  const Change change{held(tile), wrapped(tile.layer, value)};
  note("wrapped", change.after != value);
  note("no change", change.after == change.before);
  if (change.after == change.before) return true;
  note("put back", change.after == seed_value(tile));
  cells_[index(tile)] = change.after;
  since_take_.push_back(tile);
  if (sealed_) since_seal_[tile].push_back(change);
  return true;
}

void GridModel::fill(const Value& args) {
  const int x0 = args.integer(1), y0 = args.integer(2), x1 = args.integer(3), y1 = args.integer(4);
  note("clipped fill", x0 < x1 && y0 < y1 && inside(x0, y0) != inside(x1 - 1, y1 - 1));
  for (int y = std::max(y0, 0); y < std::min(y1, h_); ++y) {
    for (int x = std::max(x0, 0); x < std::min(x1, w_); ++x) set({args.integer(0), y, x}, args.whole(5));
  }
}

void GridModel::apply(const Value& save) {
  for (const auto& [name, numbers] : save.members()) {
    for (std::size_t triple = 0; layer_named(name) >= 0 && triple < numbers.size() / 3; ++triple) {
      set({layer_named(name), numbers.integer(3 * triple + 1), numbers.integer(3 * triple)},
          numbers.whole(3 * triple + 2));
    }
  }
}

Value GridModel::array(int layer_index) const {
  if (!flat_ || layer(layer_index).is_null()) return any_refusal();
  const auto first = cells_.begin() + static_cast<std::ptrdiff_t>(index({layer_index, 0, 0}));
  return std::vector<int>(first, first + static_cast<std::ptrdiff_t>(w_) * h_);
}

Value GridModel::chunk_at(int cx, int cy) {
  if (flat_ || !is_chunk(cx, cy)) return any_refusal();
  note("chunk on the rim", !inside(cx * side_ + side_ - 1, cy * side_ + side_ - 1));
  touched_chunks_.emplace(cx, cy);
  Value layers;
  for (int l = 0; !layer(l).is_null(); ++l) {
    Value cells;
    for (int at = 0; at < side_ * side_; ++at) {
      const Tile tile{l, cy * side_ + at / side_, cx * side_ + at % side_};
      cells.push(inside(tile.x, tile.y) ? held(tile) : first_value(tile));
    }
    layers.push(cells);
  }
  return object({{"cx", cx}, {"cy", cy}, {"x0", cx * side_}, {"y0", cy * side_}, {"cells", layers}});
}

Value GridModel::take_dirty() {
  std::map<std::pair<int, int>, std::vector<Tile>> by_chunk;
  for (const Tile tile : since_take_) by_chunk[{tile.y / side_, tile.x / side_}].push_back(tile);
  since_take_.clear();
  note("several boxes", by_chunk.size() > 1);
  Value boxes = list();
  for (const auto& [chunk, tiles] : by_chunk) {
    const auto [left, right] = std::ranges::minmax(tiles, {}, &Tile::x);
    const auto [top, bottom] = std::ranges::minmax(tiles, {}, &Tile::y);
    note("a box grown", left.x != right.x && top.y != bottom.y);
    note("a box over two layers", tiles.front().layer != tiles.back().layer);
    boxes.push(object({{"x0", left.x}, {"y0", top.y}, {"x1", right.x + 1}, {"y1", bottom.y + 1}}));
  }
  return boxes;
}

Value GridModel::changes() {
  std::map<int, std::vector<int>> by_layer;
  for (const auto& [tile, log] : since_seal_) {
    if (!listed(tile)) continue;
    std::vector<int>& numbers = by_layer[tile.layer];
    if (!numbers.empty()) {
      const int x_before = numbers[numbers.size() - 3], y_before = numbers[numbers.size() - 2];
      note("a save across chunks", y_before / side_ == tile.y / side_ && x_before / side_ > tile.x / side_);
    }
    numbers.insert(numbers.end(), {tile.x, tile.y, held(tile)});
  }
  note("a save of two layers", by_layer.size() > 1);
  Value save = object();
  for (const auto& [l, numbers] : by_layer) save.set(layer(l).text("name"), numbers);
  return save;
}

Value GridModel::call(const std::string& op, const Value& args) {
  const auto tile = [&] { return Tile{args.integer(0), args.integer(2), args.integer(1)}; };
  const auto data_cell = [&]() -> int& { return cells_.at(index({args.integer(0), 0, args.integer(1)})); };
  if (op == "layer") return layer_named(args.text(0)) < 0 ? any_refusal() : Value(layer_named(args.text(0)));
  if (op == "get") return get(tile());
  if (op == "set") return set(tile(), args.whole(3));
  if (op == "array") return array(args.integer(0));
  if (op == "has") return flat_ || touched_chunks_.contains({args.integer(0), args.integer(1)});
  if (op == "chunkAt") return chunk_at(args.integer(0), args.integer(1));
  if (op == "takeDirty") return take_dirty();
  if (op == "changes") return changes();
  if (op == "peek") return data_cell();

  if (op == "fill") fill(args);
  if (op == "apply") apply(args[0]);
  if (op == "remake") remake();
  if (op == "poke") data_cell() = wrapped(args.integer(0), args.whole(2));
  if (op == "seal") {
    sealed_ = true;
    since_seal_.clear();
  }
  note("poke", op == "poke");
  return {};
}

}  // namespace tycho::conformance
