#include "conformance/modules/game/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/dungeon/level.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr const char* level_rule = "game.start.level";

std::vector<std::string> rows_from(Bench bench, const Value& world, const Asked& asked) {
  if (world.integer("w") != asked.w || world.integer("h") != asked.h) {
    bench.fail(level_rule, fmt::format("want {} × {} tiles, got {} × {}", asked.w, asked.h, world.integer("w"),
                                       world.integer("h")));
  }
  std::vector<std::string> rows(asked.h, std::string(asked.w, '.'));
  int characters = 0;
  for (const Value& entity : world["entities"].list("all")) {
    const std::string& kind = entity.text("kind");
    const Tile tile = tile_from(entity["at"]);
    if (!Map{asked.w, asked.h}.holds(tile) || rows[tile.y][tile.x] != '.')
      bench.fail(level_rule, fmt::format("the {} at {} is off the map, or shares its tile", kind, tile.text()));
    rows[tile.y][tile.x] = kind == "wall" ? '#' : kind == "door" ? '+' : kind == "character" ? '@' : 'g';
    characters += kind == "character";
  }
  if (characters != 1) bench.fail(level_rule, fmt::format("want 1 character, got {}", characters));
  return rows;
}

// The numbers of rooms that this floor may have. They cannot be told from the corridors, unless there is only one.
std::pair<double, double> room_counts(Bench bench, const Tiles& floor, const Asked& asked) {
  if (floor.size() < asked.rooms[0] * asked.side[0] * asked.side[0]) {
    bench.fail(level_rule, fmt::format("{} floor tiles are too few for {} rooms with a side of {} or more",
                                       floor.size(), asked.rooms[0], asked.side[0]));
  }
  const Chamber box{*floor.begin(), *floor.rbegin()};
  const int longest = std::max(box.w(), box.h());
  const bool fills_box =
      std::ssize(floor) == box.w() * box.h() && std::ranges::all_of(floor, [&](Tile tile) { return box.holds(tile); });
  const bool may_be_one = fills_box && std::min(box.w(), box.h()) >= asked.side[0] && longest <= asked.side[1];
  const bool may_be_more = !fills_box || longest > 2 * asked.side[0];
  const double least = std::max(asked.rooms[0], may_be_one ? 1.0 : 2.0), most = may_be_more ? asked.rooms[1] : 1;
  if (least > most) {
    bench.fail(level_rule, fmt::format("the floor cannot be that of {} to {} rooms with sides of {} to {}",
                                       asked.rooms[0], asked.rooms[1], asked.side[0], asked.side[1]));
  }
  return {least, most};
}

// Answers the floor.
Tiles require_level(Bench bench, const Model& model, const Asked& asked) {
  Map map = model.barriers;
  Tiles doors;
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    if (!model.has_door(map.tile(index))) continue;
    doors.insert(map.tile(index));
    map.cells[index] = 0;
  }
  const Tiles reached = flood(model.at, [&](Tile tile) { return !map.wall(tile); });
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    const Tile tile = map.tile(index);
    if (map.wall(tile)) continue;
    if (!Chamber{{1, 1}, {map.w - 2, map.h - 2}}.holds(tile))
      bench.fail(level_rule, "the rim has no wall at " + tile.text());
    if (!reached.contains(tile)) bench.fail(level_rule, "the character cannot reach " + tile.text());
  }
  require_doors(bench, map, doors, asked, level_rule);
  return reached;
}

void require_lairs(Bench bench, const Model& model, const Value& given, std::pair<double, double> rooms) {
  const std::vector<Tile> lairs = lairs_in(model);
  for (const Gormlak& gormlak : model.gormlaks) {
    if (std::ranges::binary_search(lairs, gormlak.at, std::less())) continue;
    bench.fail("game.start.gormlaks", fmt::format("the gormlak at {} starts within 2 tiles of the character at {}",
                                                  gormlak.at.text(), model.at.text()));
  }
  const double least = std::min<double>(given.number("gormlaks", rooms.first), lairs.size());
  const double most = given.number("gormlaks", rooms.second);
  if (model.gormlaks.size() < least || model.gormlaks.size() > most) {
    bench.fail("game.start.gormlaks",
               fmt::format("want {} to {} gormlaks, got {}", least, most, model.gormlaks.size()));
  }
}

}  // namespace

Model first_model(Trial& trial, std::size_t first) {
  const Value& given = given_at(trial.test, first);
  if (!given.has("map")) {
    if (trial.op(first) != "world") throw BadValue("with no map given, the first step must be `world`");
    return Model(rows_from({trial, first}, trial.result(first), Asked(given["options"])));
  }
  std::vector<std::string> rows;
  for (const Value& row : given.list("map")) rows.push_back(row.as_text());
  return Model(rows);
}

void require_generated_start(Bench bench, const Model& model) {
  const Value& given = given_at(bench.trial.test, bench.step);
  bench.trial.want(bench.step, model.world(), level_rule);
  const Asked asked(given["options"]);
  const Tiles floor = require_level(bench, model, asked);
  require_lairs(bench, model, given, room_counts(bench, floor, asked));
}

std::vector<Tile> lairs_in(const Model& model) {
  std::vector<Tile> lairs;
  for (std::size_t index = 0; index < model.barriers.cells.size(); ++index) {
    const Tile tile = model.barriers.tile(index);
    const bool is_far = std::abs(tile.x - model.at.x) >= 3 || std::abs(tile.y - model.at.y) >= 3;
    if (is_far && !model.barriers.wall(tile)) lairs.push_back(tile);
  }
  return lairs;
}

}  // namespace tycho::conformance::tiles
