// Whether each choice in a level is drawn at random.
#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/dungeon/level.hpp"
#include "conformance/modules/dungeon/tallies.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr std::size_t most_rooms_for_loops = 8, most_values_counted = 16;
constexpr std::ptrdiff_t neighbouring_seeds = 8;

// Each test gets one trial of a level, so that its trials are independent.
class Spread {
 public:
  Spread(Bench bench, const Asked& asked) : bench_(bench), asked_(asked) {}

  void add(const Value& level) {
    const Map map = map_from(level);
    const std::vector<Chamber> rooms = chambers_from(level);
    const Tiles doors = tiles_from(level["doors"]);
    const bool has_space = asked_.capacity(asked_.side[1]) >= 2 * asked_.rooms[1];
    coins_.clear();
    if (has_space) {
      count_ranges(rooms);
      count_room(rooms.at(earlier_.size() % std::max<std::size_t>(rooms.size(), 1)));
      note_sizes(rooms);
      count_echo(rooms);
    }
    if (rooms.size() <= most_rooms_for_loops) count_loops(centres_of(rooms), level["edges"]);
    if (rooms.size() == 2) count_corridor(map, rooms[0], rooms[1]);
    count_doors(map, doors);
    if (rooms.size() >= 3) count_start(map, doors, tile_from(level["start"]));
    if (has_space) tallies_.count_pairs("dungeon.choices.independent", coins_);
    earlier_.push_back(rooms);
  }

  void judge() const { tallies_.require_believable(bench_); }

 private:
  static Odds one_of(double values) { return {1 / (2 * values), 1}; }

  void count_ranges(const std::vector<Chamber>& rooms) {
    const std::string rule = "dungeon.rooms.ranges";
    const auto some = [&](const auto& holds) { return std::ranges::any_of(rooms, holds); };
    const auto count_values = [&](const char* what, const std::vector<double>& range, const auto& comes) {
      const double values = range[1] - range[0] + 1;
      for (double value = range[0]; value <= range[1] && values <= most_values_counted; ++value)
        tallies_.count(rule, fmt::format("{} {}", what, value), one_of(values), comes(value));
    };
    count_values("the number of rooms is", asked_.rooms, [&](double count) { return rooms.size() == count; });
    count_values("some room's w is", asked_.side,
                 [&](double w) { return some([&](Chamber room) { return room.w() == w; }); });
    count_values("some room's h is", asked_.side,
                 [&](double h) { return some([&](Chamber room) { return room.h() == h; }); });

    const Odds across = one_of(asked_.w - 1 - asked_.side[0]), down = one_of(asked_.h - 1 - asked_.side[0]);
    tallies_.count(rule, "some room lies against the left rim", across,
                   some([](Chamber room) { return room.first.x == 1; }));
    tallies_.count(rule, "some room lies against the right rim", across,
                   some([&](Chamber room) { return room.last.x == asked_.w - 2; }));
    tallies_.count(rule, "some room lies against the top rim", down,
                   some([](Chamber room) { return room.first.y == 1; }));
    tallies_.count(rule, "some room lies against the bottom rim", down,
                   some([&](Chamber room) { return room.last.y == asked_.h - 2; }));

    if (rooms.size() < 2 || asked_.side[0] == asked_.side[1]) return;
    tallies_.count("dungeon.rooms.spread", "all rooms are of one size", not_mostly,
                   !some([&](Chamber room) { return room.w() != rooms[0].w() || room.h() != rooms[0].h(); }));
  }

  void count_room(Chamber room) {
    const std::string rule = "dungeon.rooms.spread";
    const auto is_less = [](std::int64_t a, std::int64_t b) { return a == b ? std::nullopt : std::optional(a < b); };
    const auto left = is_less(room.centre().x, asked_.w), above = is_less(room.centre().y, asked_.h);
    tallies_.count(rule, "a room's centre is left of the level's", about_half, left);
    tallies_.count(rule, "a room's centre is above the level's", about_half, above);
    tallies_.count(rule, "a room is in the top left or bottom right quarter", about_half, are_alike(left, above));
    coins_.push_back({"a room is on the left", left});
    coins_.push_back({"a room is at the top", above});
    if (asked_.side[0] == asked_.side[1]) return;
    tallies_.count(rule, "a room is square", not_mostly, room.w() == room.h());
    tallies_.count(rule, "a room's w is less than its h", about_half, is_less(room.w(), room.h()));
  }

  // Rooms may be sorted by size, so the other room is each of the rest in turn, and not always the next.
  void note_sizes(const std::vector<Chamber>& rooms) {
    const auto is_low = [](auto value, const std::vector<double>& range) {
      const double excess = 2.0 * value - range[0] - range[1];
      return excess == 0 ? std::nullopt : std::optional(excess < 0);
    };
    const std::size_t turn = earlier_.size(), count = rooms.size();
    const Chamber room = rooms[turn % count];
    coins_.push_back({"the rooms are few", is_low(count, asked_.rooms)});
    coins_.push_back({"a room is narrow", is_low(room.w(), asked_.side)});
    coins_.push_back({"a room is short", is_low(room.h(), asked_.side)});
    if (count < 2) return;
    const Chamber other = rooms[(turn + 1 + turn / count % (count - 1)) % count];
    coins_.push_back({"another room is narrow", is_low(other.w(), asked_.side)});
    coins_.push_back({"another room is short", is_low(other.h(), asked_.side)});
  }

  // Where one seed's draws are another's, shifted along, most rooms come again. The bound holds whatever the earlier
  // levels were, which serves as well as independence.
  void count_echo(const std::vector<Chamber>& rooms) {
    if (rooms.size() < 3 || asked_.side[0] == asked_.side[1]) return;
    const auto has_most = [&](const std::vector<Chamber>& others) {
      const auto is_shared = [&](Chamber room) { return std::ranges::count(others, room) > 0; };
      return 2 * std::ranges::count_if(rooms, is_shared) > std::ssize(rooms);
    };
    tallies_.count(
        "dungeon.seed.unrelated", "a level has most of its rooms from one of the 8 seeds before it", {0, 0.25},
        std::any_of(earlier_.end() - std::min(std::ssize(earlier_), neighbouring_seeds), earlier_.end(), has_most));
  }

  void count_loops(const Sites& centres, const Value& edges) {
    std::optional<Links> spare = only_spare_links(centres);
    if (!spare) return;
    const Links links = links_from(bench_, edges, centres, /*ordered=*/false);
    const auto count = [&](const std::string& order) {
      std::vector<bool> put_back;
      for (const Link& link : *spare) put_back.push_back(std::ranges::binary_search(links, link));
      tallies_.count("dungeon.loops.spread",
                     "the edges put back lean early among the spare ones, sorted by " + order + ",", about_half,
                     leans_early(put_back));
      tallies_.count("dungeon.choices.scattered",
                     "the edges put back are clumped among the spare ones, sorted by " + order + ",", about_half,
                     is_clumped(put_back));
      return leans_early(put_back);
    };
    coins_.push_back({"the edges put back lean early", count("i and j")});
    std::ranges::stable_sort(*spare, {},
                             [&](Link link) { return squared_length(centres[link.first], centres[link.second]); });
    count("length");
  }

  // Whether the corridor meets the room in the first half of a side, where it meets it at just one tile.
  static std::optional<bool> meets_early(const Map& map, Chamber room) {
    std::vector<std::optional<bool>> mouths;
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
      const Tile tile = map.tile(index);
      if (map.cells[index] || room.holds(tile)) continue;
      if (room.holds(tile + Tile{1, 0}) || room.holds(tile + Tile{-1, 0}))
        mouths.push_back(is_in_first_half(tile.y - room.first.y, room.h()));
      if (room.holds(tile + Tile{0, 1}) || room.holds(tile + Tile{0, -1}))
        mouths.push_back(is_in_first_half(tile.x - room.first.x, room.w()));
    }
    return mouths.size() == 1 ? mouths[0] : std::nullopt;
  }

  void count_corridor(const Map& map, Chamber a, Chamber b) {
    const std::string rule = "dungeon.corridors.spread";
    const std::optional<bool> at_a = meets_early(map, a), at_b = meets_early(map, b);
    if (a.first.y == b.first.y && a.h() == b.h()) {
      tallies_.count(rule, "the corridor between rooms with the same rows is in their upper half", about_half,
                     at_a ? at_a : at_b);
    } else if (a.first.x == b.first.x && a.w() == b.w()) {
      tallies_.count(rule, "the corridor between rooms with the same columns is in their left half", about_half,
                     at_a ? at_a : at_b);
    } else {
      // Wide, since an L that runs along inside its room leaves at the corner nearest the other room.
      constexpr Odds not_always{1.0 / 6, 5.0 / 6};
      tallies_.count(rule, "the corridor meets room 0 in the first half of a side", not_always, at_a);
      tallies_.count(rule, "the corridor meets room 1 in the first half of a side", not_always, at_b);
      tallies_.count(rule, "the corridor meets both rooms in the same half of a side", {0, not_always.most},
                     are_alike(at_a, at_b));
    }
  }

  // A site beside another may have been drawn, and then have lost its door.
  void count_doors(const Map& map, const Tiles& doors) {
    const Tiles sites = door_sites_by_pattern(map);
    std::vector<Tile> lone;
    for (const Tile site : sites) {
      if (std::ranges::none_of(site.neighbours(), [&](Tile beside) { return sites.contains(beside); }))
        lone.push_back(site);
    }
    tallies_.count_places("dungeon.doors.spread", "the doors lean", lone, doors);
    coins_.push_back({"the doors lie left", lies_before(lone, doors, &Tile::x)});
    coins_.push_back({"the doors lie high", lies_before(lone, doors, &Tile::y)});
    const auto count_clumps = [&](const std::string& order) {
      std::vector<bool> drawn;
      for (const Tile site : lone) drawn.push_back(doors.contains(site));
      tallies_.count("dungeon.choices.scattered", "the doors are clumped " + order, about_half, is_clumped(drawn));
    };
    count_clumps("in reading order");
    std::ranges::stable_sort(lone, {}, &Tile::x);
    count_clumps("by columns");
  }

  void count_start(const Map& map, const Tiles& doors, Tile start) {
    std::vector<Tile> open;
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
      if (!map.cells[index] && !doors.contains(map.tile(index))) open.push_back(map.tile(index));
    }
    tallies_.count_places("dungeon.start.spread", "the start leans", open, {start});
    coins_.push_back({"the start lies left", lies_before(open, {start}, &Tile::x)});
    coins_.push_back({"the start lies high", lies_before(open, {start}, &Tile::y)});
  }

  Bench bench_;
  const Asked& asked_;
  Tallies tallies_;
  std::vector<Coin> coins_;                    // Of the level that is being added.
  std::vector<std::vector<Chamber>> earlier_;  // The rooms of each level so far.
};

}  // namespace

void require_spread(Bench bench, const Asked& asked, const std::vector<Value>& levels) {
  Spread spread(bench, asked);
  for (const Value& level : levels) spread.add(level);
  spread.judge();
}

}  // namespace tycho::conformance::tiles
