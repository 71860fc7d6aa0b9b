#include "conformance/modules/path/jump_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <queue>

namespace tycho::conformance::path {
namespace {

using tiles::Tile;

constexpr double endless = std::numeric_limits<double>::infinity();
// Sums that differ by less are one length, added up in two orders.
constexpr double rounding = 1e-9;
// Clockwise, with the straight ones at even places.
constexpr std::array<Tile, 8> ways{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

int straight_number(Tile way) { return way.y == 0 ? 1 - way.x : 2 - way.y; }

double open_distance(Tile from, Tile to) {
  const auto [shorter, longer] = std::minmax({std::abs(from.x - to.x), std::abs(from.y - to.y)});
  return longer - shorter + std::numbers::sqrt2 * shorter;
}

struct Arrival {
  double key, length;
  Tile tile;
  int way;  // Its place in `ways`, or −1 at the start.
  bool operator<(const Arrival& other) const { return key > other.key; }
};

}  // namespace

JumpSearch::JumpSearch(int w, int h, std::string_view symbols, std::string_view walkable)
    : w_(w + 2), h_(h + 2), open_(static_cast<std::size_t>(w_) * h_, 0), least_(open_.size(), endless) {
  for (int at = 0; at < w * h; ++at) {
    open_[index({at % w, at / w})] = std::ranges::find(walkable, symbols[at]) != walkable.end() ? 1 : 0;
  }
  for (const Tile way : {ways[0], ways[2], ways[4], ways[6]}) {
    std::string& stops = stops_[straight_number(way)];
    stops.assign(open_.size(), 1);
    for (Tile tile{0, 0}; tile.y < h; ++tile.y) {
      for (tile.x = 0; tile.x < w; ++tile.x) {
        if (!is_open(tile) || wall_ends(tile, way, {way.y, way.x}) || wall_ends(tile, way, {-way.y, -way.x})) continue;
        stops[place_along(way, tile)] = 0;
      }
    }
  }
}

int JumpSearch::place_along(Tile way, Tile tile) const {
  const int forwards = way.y == 0 ? index(tile) : (tile.x + 1) * h_ + tile.y + 1;
  return way.x + way.y > 0 ? forwards : w_ * h_ - 1 - forwards;
}

std::optional<Tile> JumpSearch::jump_straight(Tile from, Tile way, Tile goal) const {
  const int here = place_along(way, from), stop = static_cast<int>(stops_[straight_number(way)].find(1, here + 1));
  if (const int aim = place_along(way, goal); aim > here && aim <= stop) return goal;
  const Tile tile{from.x + way.x * (stop - here), from.y + way.y * (stop - here)};
  return is_open(tile) ? std::optional(tile) : std::nullopt;
}

std::optional<Tile> JumpSearch::jump_diagonally(Tile from, Tile way, Tile goal) const {
  const Tile across{way.x, 0}, down{0, way.y};
  for (Tile tile = from; is_open(tile + across) && is_open(tile + down) && is_open(tile + way);) {
    tile = tile + way;
    if (tile == goal || jump_straight(tile, across, goal) || jump_straight(tile, down, goal)) return tile;
  }
  return std::nullopt;
}

std::optional<double> JumpSearch::length(Tile start, Tile goal) {
  std::vector<int> reached{index(start)};
  std::priority_queue<Arrival> open;
  open.push({0, least_[index(start)] = 0, start, -1});
  while (!open.empty() && open.top().tile != goal) {
    const Arrival at = open.top();
    open.pop();
    if (at.length > least_[index(at.tile)]) continue;
    // A walk need turn by only 45° after a diagonal, and after a straight step only round the end of a wall.
    const auto widest_turn = [&](int hand) {
      if (at.way < 0) return 4;
      if (at.way % 2 == 1) return 1;
      return wall_ends(at.tile, ways[at.way], ways[(at.way + 2 * hand + 8) % 8]) ? 2 : 0;
    };
    for (int turn = -widest_turn(-1), last = widest_turn(1); turn <= last; ++turn) {
      const int way = (at.way + turn + 8) % 8;
      const auto next =
          way % 2 == 0 ? jump_straight(at.tile, ways[way], goal) : jump_diagonally(at.tile, ways[way], goal);
      if (!next) continue;
      const double length = at.length + open_distance(at.tile, *next);
      if (length + rounding >= least_[index(*next)]) continue;
      reached.push_back(index(*next));
      open.push({length + open_distance(*next, goal), least_[index(*next)] = length, *next, way});
    }
  }
  for (const int at : reached) least_[at] = endless;
  return open.empty() ? std::nullopt : std::optional(open.top().length);
}

}  // namespace tycho::conformance::path
