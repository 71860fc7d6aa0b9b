#include "conformance/modules/dungeon/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tycho::conformance::tiles {
namespace {

std::vector<double> range_or(const Value& options, const char* name, std::vector<double> usual) {
  if (!options.has(name)) return usual;
  return {options[name].number(0), options[name].number(1)};
}

// Two floor tiles of a row, or of a column, have only floor between them when they share a run.
class Runs {
 public:
  explicit Runs(const Map& map) : map_(map), across_(map.cells.size()), down_(map.cells.size()) {
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
      const Tile tile = map.tile(index);
      across_[index] = map.wall(tile + Tile{-1, 0}) ? tile.x : across_[index - 1];
      down_[index] = map.wall(tile + Tile{0, -1}) ? tile.y : down_[index - map.w];
    }
  }

  bool join(Tile a, Tile b) const {
    if (map_.wall(a) || map_.wall(b)) return false;
    const std::vector<int>& runs = a.y == b.y ? across_ : down_;
    return runs[map_.index(a)] == runs[map_.index(b)];
  }

 private:
  const Map& map_;
  std::vector<int> across_, down_;
};

// Where a corridor to `other` may end.
std::vector<Tile> near_sides(const Chamber& room, const Chamber& other) {
  Tiles ends;
  const std::int64_t dx = other.centre().x - room.centre().x, dy = other.centre().y - room.centre().y;
  for (const int out : {0, 1}) {
    for (int y = room.first.y; y <= room.last.y && dx != 0; ++y)
      ends.insert({dx < 0 ? room.first.x - out : room.last.x + out, y});
    for (int x = room.first.x; x <= room.last.x && dy != 0; ++x)
      ends.insert({x, dy < 0 ? room.first.y - out : room.last.y + out});
  }
  return {ends.begin(), ends.end()};
}

class LevelJudge {
 public:
  LevelJudge(Bench bench, const Value& level)
      : bench_(bench),
        asked_(bench.trial.args(bench.step)[1]),
        level_(level),
        map_{level.integer("w"), level.integer("h"), level.integers("cells")},
        rooms_(chambers_from(level)),
        explained_(map_.cells.size()) {}

  void judge() {
    judge_map();
    judge_rooms();
    const Links links = judge_edges();
    judge_start();
    judge_corridors(links);
    judge_doors();
  }

 private:
  void judge_map() const {
    if (map_.w != asked_.w || map_.h != asked_.h) {
      bench_.fail("dungeon.level.shape",
                  fmt::format("want {} × {} tiles, got {} × {}", asked_.w, asked_.h, map_.w, map_.h));
    }
    if (std::ssize(map_.cells) != std::int64_t{map_.w} * map_.h) {
      bench_.fail("dungeon.level.shape", fmt::format("want {} × {} cells, got {}", map_.w, map_.h, map_.cells.size()));
    }
    for (std::size_t index = 0; index < map_.cells.size(); ++index) {
      const Tile tile = map_.tile(index);
      if (map_.cells[index] == 1) continue;
      if (map_.cells[index] != 0)
        bench_.fail("dungeon.level.shape",
                    fmt::format("the cell at {} is {}, not 0 or 1", tile.text(), map_.cells[index]));
      if (!inside_rim(tile)) bench_.fail("dungeon.level.rim", tile.text() + " is floor, on the rim");
    }
  }

  bool inside_rim(Tile tile) const { return Chamber{{1, 1}, {map_.w - 2, map_.h - 2}}.holds(tile); }

  void judge_rooms() {
    if (rooms_.size() < asked_.rooms[0] || rooms_.size() > asked_.rooms[1]) {
      bench_.fail("dungeon.rooms.count",
                  fmt::format("want {} to {} rooms, got {}", asked_.rooms[0], asked_.rooms[1], rooms_.size()));
    }
    for (std::size_t index = 0; index < rooms_.size(); ++index) {
      const Chamber& room = rooms_[index];
      const std::string name = fmt::format("room {}, {} × {} at {},", index, room.w(), room.h(), room.first.text());
      if (std::min(room.w(), room.h()) < asked_.side[0] || std::max(room.w(), room.h()) > asked_.side[1]) {
        bench_.fail("dungeon.rooms.size",
                    fmt::format("{} has a side outside {} to {}", name, asked_.side[0], asked_.side[1]));
      }
      if (!inside_rim(room.first) || !inside_rim(room.last))
        bench_.fail("dungeon.level.rim", name + " reaches the rim");
      for (std::size_t earlier = 0; earlier < index; ++earlier) {
        const Chamber& other = rooms_[earlier];
        const int gap = std::max({room.first.x - other.last.x, other.first.x - room.last.x, room.first.y - other.last.y,
                                  other.first.y - room.last.y});
        if (gap < 2) bench_.fail("dungeon.rooms.apart", fmt::format("{} overlaps or touches room {}", name, earlier));
      }
      explain(room.first, room.last);
    }
    for (std::size_t index = 0; index < explained_.size(); ++index) {
      if (explained_[index] && map_.cells[index])
        bench_.fail("dungeon.level.floor", map_.tile(index).text() + " is wall, inside a room");
    }
  }

  Links judge_edges() const {
    const Sites centres = centres_of(rooms_);
    const Links links = links_from(bench_, level_["edges"], centres, /*ordered=*/false);
    require_least_tree(bench_, centres, links, "dungeon.edges.tree");
    require_delaunay(bench_, centres, links);
    const int tree = static_cast<int>(rooms_.size()) - 1;
    const int spare = triangulation_size(centres) - tree, put_back = static_cast<int>(links.size()) - tree;
    const double least = std::floor(asked_.loops[0] * spare), most = std::ceil(asked_.loops[1] * spare);
    if (put_back < least || put_back > most) {
      bench_.fail("dungeon.loops.share",
                  fmt::format("of {} spare edges, want {} to {} put back, got {}", spare, least, most, put_back));
    }
    return links;
  }

  void judge_start() const {
    const Tile start = tile_from(level_["start"]);
    if (map_.wall(start)) bench_.fail("dungeon.level.start", "the start " + start.text() + " is not floor");
    if (tiles_from(level_["doors"]).contains(start))
      bench_.fail("dungeon.level.start", "the start " + start.text() + " has a door");
    std::vector<char> reached(map_.cells.size());
    reached[map_.index(start)] = true;
    flood(start, [&](Tile tile) { return !map_.wall(tile) && !std::exchange(reached[map_.index(tile)], true); });
    for (std::size_t index = 0; index < map_.cells.size(); ++index) {
      if (map_.cells[index] || reached[index]) continue;
      bench_.fail("dungeon.level.connected",
                  fmt::format("no walk leads from the start {} to {}", start.text(), map_.tile(index).text()));
    }
  }

  // Which L was dug cannot be told, so every L of floor that could have been explains its tiles.
  void judge_corridors(const Links& links) {
    const Runs runs(map_);
    for (const auto& [first, second] : links) {
      bool joined = false;
      const std::vector<Tile> far_ends = near_sides(rooms_[second], rooms_[first]);
      for (const Tile from : near_sides(rooms_[first], rooms_[second])) {
        for (const Tile to : far_ends) {
          for (const Tile bend : {Tile{from.x, to.y}, Tile{to.x, from.y}}) {
            if (!runs.join(from, bend) || !runs.join(bend, to)) continue;
            joined = true;
            explain(from, bend);
            explain(bend, to);
          }
        }
      }
      if (!joined)
        bench_.fail("dungeon.corridors.join",
                    fmt::format("no L of floor joins the near sides of rooms {} and {}", first, second));
    }
    for (std::size_t index = 0; index < explained_.size(); ++index) {
      if (explained_[index] || map_.cells[index]) continue;
      bench_.fail("dungeon.level.floor",
                  map_.tile(index).text() + " is floor, but in no room and on no edge's corridor");
    }
  }

  void judge_doors() const {
    const Tiles doors = tiles_from(level_["doors"]);
    if (doors.size() != level_["doors"].size()) bench_.fail("dungeon.level.shape", "a door is listed twice");
    require_doors(bench_, map_, doors, asked_);
  }

  void explain(Tile a, Tile b) {
    for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
      for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) explained_[map_.index({x, y})] = true;
    }
  }

  Bench bench_;
  Asked asked_;
  const Value& level_;
  Map map_;
  std::vector<Chamber> rooms_;
  std::vector<char> explained_;  // For each tile: it is in a room, or on a corridor.
};

void require_repeated(Trial& trial, std::size_t step) {
  const Value& args = trial.args(step);
  bool same_process = true;
  for (std::size_t earlier = step; earlier-- > 0;) {
    same_process = same_process && !trial.test.steps[earlier + 1].fresh;
    if (trial.op(earlier) != "generate" || trial.args(earlier)[0] != args[0]) continue;
    if (Asked(trial.args(earlier)[1]) != Asked(args[1]) || trial.result(earlier) == trial.result(step)) continue;
    trial.fail(step, "dungeon.seed.repeat",
               fmt::format("step {} had the same seed and options, and got another level{}", earlier + 1,
                           same_process ? "" : " from another process of the adapter"));
  }
}

void require_unlike(Trial& trial, std::size_t step, std::size_t earlier) {
  if (trial.result(earlier)["rooms"] != trial.result(step)["rooms"]) return;
  trial.fail(step, "dungeon.seed.distinct",
             fmt::format("seed {} gives the same rooms as seed {} did at step {}", to_json(trial.args(step)[0]),
                         to_json(trial.args(earlier)[0]), earlier + 1));
}

}  // namespace

Asked::Asked(const Value& options)
    : w(options.integer("w", 80)),
      h(options.integer("h", 80)),
      rooms(range_or(options, "rooms", {6, 8})),
      side(range_or(options, "side", {3, 12})),
      loops(range_or(options, "loops", {0.1, 0.15})),
      doors(range_or(options, "doors", {0.8, 1})) {}

int Asked::capacity(double room_side) const {
  const auto along = [&](int tiles) {
    int count = 0;
    for (double wall = room_side + 1; wall < tiles; wall += room_side + 1) ++count;
    return count;
  };
  return along(w) * along(h);
}

std::vector<Chamber> chambers_from(const Value& level) {
  std::vector<Chamber> chambers;
  for (const Value& room : level.list("rooms")) {
    const double x = room.number("x"), y = room.number("y");
    chambers.push_back(
        {tile_from(list({x, y})), tile_from(list({x + room.number("w") - 1, y + room.number("h") - 1}))});
  }
  return chambers;
}

Sites centres_of(const std::vector<Chamber>& chambers) {
  Sites centres;
  for (const Chamber& chamber : chambers) centres.push_back(chamber.centre());
  return centres;
}

Tiles door_sites_by_pattern(const Map& map) {
  const auto matches = [&](Tile centre, std::string_view picture) {
    for (int at = 0; at < 9; ++at) {
      if (picture[at] != '?' && map.wall(centre + Tile{at % 3 - 1, at / 3 - 1}) != (picture[at] == '#')) return false;
    }
    return true;
  };
  Tiles sites;
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    if (map.cells[index]) continue;
    // Three rows of three each. A ? is either.
    for (const char* picture : {"...#.#?.?", "?.?#.#...", ".#?....#?", "?#....?#."}) {
      if (matches(map.tile(index), picture)) sites.insert(map.tile(index));
    }
  }
  return sites;
}

void require_doors(Bench bench, const Map& map, const Tiles& doors, const Asked& asked, const char* rule) {
  const auto fail = [&](const char* own, const std::string& message) { bench.fail(rule ? rule : own, message); };
  const Tiles sites = door_sites_by_pattern(map);
  Tiles served;  // The sites that may have been drawn.
  for (const Tile door : doors) {
    if (!sites.contains(door)) fail("dungeon.doors.site", "the door at " + door.text() + " is not on a door site");
    for (const Tile beside : door.neighbours()) {
      if (doors.contains(beside))
        fail("dungeon.doors.apart", fmt::format("the doors at {} and {} are neighbours", door.text(), beside.text()));
    }
    served.merge(flood(door, [&](Tile tile) { return sites.contains(tile); }));
  }
  const double least = std::floor(asked.doors[0] * sites.size()), most = std::ceil(asked.doors[1] * sites.size());
  if (served.size() < least || doors.size() > most) {
    fail("dungeon.doors.share",
         fmt::format("of {} door sites, want {} to {} chosen; got {} doors, which account for {} sites", sites.size(),
                     least, most, doors.size(), served.size()));
  }
}

void judge_level(Trial& trial, std::size_t step, const Value& parameters) {
  LevelJudge({trial, step}, trial.result(step)).judge();
  require_repeated(trial, step);
  if (parameters.has("unlike")) require_unlike(trial, step, parameters.integer("unlike") - 1);
}

}  // namespace tycho::conformance::tiles
