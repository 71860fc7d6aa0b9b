#include "lantern.hpp"

#include <algorithm>
#include <string_view>

#include "tycho/move/topdown.hpp"
#include "tycho/path/distances.hpp"

using namespace tycho;

namespace {

constexpr int lantern_reach = 6;  // In tiles.
constexpr double hero_radius = 1.5;

}  // namespace

Lantern::Lantern(std::uint32_t seed)
    : level_(dungeon::generate(seed, {.w = 36, .h = 24, .rooms = {5, 6}, .side = {3, 7}, .loops = {0.5, 0.5}})),
      world_(grid::over(level_.map)),
      search_(world_.size()),
      hero_(centre_of(level_.start, tile_px)) {
  space_.tiles({world_, 0, {.size = tile_px, .solid = {0, 1}}});
  for (const dungeon::Room& room : level_.rooms) coins_.push_back({room.x + room.w / 2, room.y + room.h / 2});
  std::erase(coins_, hero());

  const auto steps = path::distances(world_, hero());
  ghost_ = std::ranges::max(coins_, {}, [&](Tile coin) { return steps[world_.size().index(coin)]; });
  sight::reveal(revealed_, world_, hero(), lantern_reach);
}

void Lantern::play(Tile direction) {
  if (over()) return;
  for (int px = 0; px < tile_px; ++px) hero_ = move::topdown(space_, hero_, direction.x, direction.y, hero_radius);
  std::erase(coins_, hero());
  sight::reveal(revealed_, world_, hero(), lantern_reach);

  if (over() || ++turn_ % 2 != 0) return;
  if (const auto walk = search_.find(ghost_, hero(), world_.view(0))) ghost_ = walk->front();
}

Tile Lantern::hint() {
  // The walk keeps clear of the ghost, by marking the tiles round it as walls.
  const Size size = world_.size();
  std::vector<std::uint8_t> haunted(size.area());
  for (const Tile beside : eight_ways) haunted[size.index(ghost_ + beside)] = 1;

  Tile best;
  int fewest = static_cast<int>(size.area());
  for (const Tile coin : coins_) {
    const auto steps = path::distances(world_.view(0, all_but_zero(), haunted), coin);
    for (const Tile direction : {Tile{0, -1}, Tile{-1, 0}, Tile{1, 0}, Tile{0, 1}}) {
      const int left = steps[size.index(hero() + direction)];
      if (left == path::unreached || left >= fewest) continue;
      fewest = left;
      best = direction;
    }
  }
  return best;
}

void Lantern::draw(render::Renderer& renderer) {
  renderer.frame_begin();
  render::Context& pen = renderer.color();
  const auto fill = [&](Rect rect, std::string_view color) {
    pen.set_fill(color);
    pen.fill_rect(rect);
  };
  const auto dot = [&](Point centre, double r, std::string_view color) {
    fill({centre.x - r, centre.y - r, 2 * r, 2 * r}, color);
  };
  fill({0, 0, view.w, view.h}, "#08080f");
  pen.translate(view.w / 2.0 - hero_.x, view.h / 2.0 - hero_.y);

  const MapView map = world_;
  for (const Tile tile : revealed_) fill(box_of(tile, tile_px), map.is_wall(tile) ? "#34344a" : "#181824");
  for (const Tile tile : sight::visible(map, hero(), lantern_reach)) {
    fill(box_of(tile, tile_px), map.is_wall(tile) ? "#a8784c" : "#4c3c30");
    if (tile == ghost_) dot(centre_of(tile, tile_px), 2, "#b0f0ff");
  }
  for (const Tile coin : coins_) {
    if (revealed_.contains(coin)) dot(centre_of(coin, tile_px), 1, "gold");
  }
  dot(hero_, 2, "tomato");

  renderer.plain();
  renderer.frame_end();
}
