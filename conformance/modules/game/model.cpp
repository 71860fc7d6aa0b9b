#include "conformance/modules/game/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/dungeon/level.hpp"
#include "conformance/modules/sight/oracle.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr int sight_radius = 12;

std::vector<std::string> rows_from(const Value& world) {
  std::vector<std::string> rows(world.integer("h"), std::string(world.integer("w"), '.'));
  for (const Value& entity : world["entities"].list("all")) {
    const std::string& kind = entity.text("kind");
    const Tile tile = tile_from(entity["at"]);
    rows.at(tile.y).at(tile.x) = kind == "wall" ? '#' : kind == "door" ? '+' : kind == "character" ? '@' : 'g';
  }
  return rows;
}

void require_level(Bench bench, const Model& model) {
  const std::string rule = "game.start.level";
  Map map = model.barriers;
  Tiles doors;
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    if (!model.has_door(map.tile(index))) continue;
    doors.insert(map.tile(index));
    map.cells[index] = 0;
  }
  const Tiles sites = door_sites_by_pattern(map), reached = flood(model.at, [&](Tile tile) { return !map.wall(tile); });
  for (const Tile door : doors) {
    if (!sites.contains(door)) bench.fail(rule, "the door at " + door.text() + " is not on a door site");
  }
  if (doors.empty() && std::floor(Asked(bench.trial.test.given["options"]).doors[0] * sites.size()) > 0) {
    bench.fail(rule, fmt::format("the level has {} door sites, and no door", sites.size()));
  }
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    const Tile tile = map.tile(index);
    if (map.wall(tile)) continue;
    if (!Chamber{{1, 1}, {map.w - 2, map.h - 2}}.holds(tile)) bench.fail(rule, "the rim has no wall at " + tile.text());
    if (!reached.contains(tile)) bench.fail(rule, "the character cannot reach " + tile.text());
  }
}

void require_lairs(Bench bench, const Model& model) {
  const auto is_near = [&](Tile tile) {
    return std::abs(tile.x - model.at.x) < 3 && std::abs(tile.y - model.at.y) < 3;
  };
  for (const Gormlak& gormlak : model.gormlaks) {
    if (!is_near(gormlak.at)) continue;
    bench.fail("game.start.gormlaks", fmt::format("the gormlak at {} starts within 2 tiles of the character at {}",
                                                  gormlak.at.text(), model.at.text()));
  }
  double lairs = 0;
  for (std::size_t index = 0; index < model.barriers.cells.size(); ++index) {
    lairs += !model.barriers.cells[index] && !is_near(model.barriers.tile(index));
  }
  const Value& given = bench.trial.test.given;
  const std::vector<double> rooms = Asked(given["options"]).rooms;
  const double least = std::min(given.number("gormlaks", rooms[0]), lairs), most = given.number("gormlaks", rooms[1]);
  if (model.gormlaks.size() < least || model.gormlaks.size() > most) {
    bench.fail("game.start.gormlaks",
               fmt::format("want {} to {} gormlaks, got {}", least, most, model.gormlaks.size()));
  }
}

Model generated_model(Trial& trial) {
  const Bench bench{trial, 0};
  if (trial.op(0) != "world") bench.fail("", "the case is at fault: with no map given, the judge needs `world` first");
  const Value& world = trial.result(0);
  const Asked asked(trial.test.given["options"]);
  if (world.integer("w") != asked.w || world.integer("h") != asked.h) {
    bench.fail("game.start.level", fmt::format("want {} × {} tiles, got {} × {}", asked.w, asked.h, world.integer("w"),
                                               world.integer("h")));
  }
  Model model(rows_from(world));
  std::size_t characters = 0;
  for (const std::string& row : model.first_rows) characters += std::ranges::count(row, '@');
  if (characters != 1) bench.fail("game.start.level", fmt::format("want 1 character, got {}", characters));
  trial.want(0, model.world(), "game.start.level");
  require_level(bench, model);
  require_lairs(bench, model);
  return model;
}

std::string goal_text(const std::optional<Tile>& goal) { return goal ? goal->text() : "null"; }

}  // namespace

Model::Model(std::vector<std::string> rows)
    : first_rows(std::move(rows)),
      barriers{static_cast<int>(first_rows.at(0).size()), static_cast<int>(first_rows.size())} {
  int id = 0;
  for (int y = 0; y < barriers.h; ++y) {
    for (int x = 0; x < barriers.w; ++x) {
      const char symbol = first_rows[y].at(x);
      barriers.cells.push_back(symbol == '#' || symbol == '+');
      if (symbol == '\'') open_doors.insert({x, y});
      if (symbol == '@') at = {x, y};
      if (symbol == 'g') gormlaks.push_back({id, {x, y}});
      id += symbol != '.';
    }
  }
  glance();
}

bool Model::has_door(Tile tile) const {
  return barriers.holds(tile) && (first_rows[tile.y][tile.x] == '+' || first_rows[tile.y][tile.x] == '\'');
}

bool Model::has_gormlak(Tile tile) const { return std::ranges::count(gormlaks, tile, &Gormlak::at) > 0; }

void Model::set_door(Tile tile, bool open) {
  barriers.cells[barriers.index(tile)] = !open;
  open_doors.erase(tile);
  if (open) open_doors.insert(tile);
}

Tiles Model::seen_by(Tile eye) const { return seen_from(barriers, eye, sight_radius); }

Tiles Model::revealed() const {
  Tiles tiles;
  for (const auto& [eye, open_then] : glances) {
    Map then = barriers;
    for (const Tile door : open_doors) then.cells[then.index(door)] = 1;
    for (const Tile door : open_then) then.cells[then.index(door)] = 0;
    tiles.merge(seen_from(then, eye, sight_radius));
  }
  return tiles;
}

Value Model::report(const std::vector<std::string>& said) const {
  Value beasts = list();
  for (const Gormlak& each : gormlaks) {
    beasts.push(object({{"id", each.id},
                        {"at", each.at.value()},
                        {"hitpoints", each.hitpoints},
                        {"goal", each.goal ? each.goal->value() : Value()}}));
  }
  return object({{"turn", turn},
                 {"status", status},
                 {"prompt", prompt},
                 {"at", at.value()},
                 {"hitpoints", hitpoints},
                 {"said", said},
                 {"open", tiles_value(open_doors)},
                 {"gormlaks", beasts}});
}

Value Model::world() const {
  Value all = list();
  int id = 0;
  for (std::size_t index = 0; index < barriers.cells.size(); ++index) {
    const Tile tile = barriers.tile(index);
    const char symbol = first_rows[tile.y][tile.x];
    const auto add = [&](const char* kind, Tile place, const char* key = nullptr, const Value& value = {}) {
      Value entity = object({{"id", id}, {"kind", kind}, {"at", place.value()}});
      all.push(key ? entity.set(key, value) : entity);
    };
    const auto gormlak = std::ranges::find(gormlaks, id, &Gormlak::id);
    if (symbol == '#') add("wall", tile);
    if (symbol == '@') add("character", at, "hitpoints", hitpoints);
    if (symbol == 'g' && gormlak != gormlaks.end()) add("gormlak", gormlak->at, "hitpoints", gormlak->hitpoints);
    if (has_door(tile)) add("door", tile, "open", open_doors.contains(tile));
    id += symbol != '.';
  }
  return object({{"w", barriers.w}, {"h", barriers.h}, {"entities", object({{"all", all}, {"next", id}})}});
}

Model first_model(Trial& trial) {
  if (!trial.test.given.has("map")) return generated_model(trial);
  std::vector<std::string> rows;
  for (const Value& row : trial.test.given.list("map")) rows.push_back(row.as_text());
  return Model(rows);
}

void require_lawful_move(Bench bench, const Model& model, const Gormlak& gormlak, const Gormlak& moved) {
  const auto fail = [&](const char* rule, const std::string& why) {
    bench.fail(rule,
               fmt::format("gormlak {} went from {} to {}, its goal from {} to {}:\n{}", gormlak.id, gormlak.at.text(),
                           moved.at.text(), goal_text(gormlak.goal), goal_text(moved.goal), why));
  };
  std::vector<Tile> free = gormlak.at.neighbours();
  std::erase_if(free, [&](Tile tile) { return !model.is_free(tile); });
  if (free.empty() ? moved.at != gormlak.at : std::ranges::count(free, moved.at) == 0) {
    fail("game.gormlak.never-sticks",
         fmt::format("it has {} free tiles beside it, and must step to one if it can", free.size()));
  }
  const auto is_nearer = [&](Tile step, Tile target) {
    return step.squared_distance(target) < gormlak.at.squared_distance(target);
  };
  const auto can_near = [&](Tile target) {
    return std::ranges::any_of(free, [&](Tile step) { return is_nearer(step, target); });
  };

  const Tiles seen = model.seen_by(gormlak.at);
  bench.trial.reached("a gormlak is boxed in", free.empty());
  if (seen.contains(model.at)) {
    bench.trial.reached("a gormlak chases");
    const std::string why = "it sees the character at " + model.at.text();
    if (moved.goal) fail("game.gormlak.chase", why + ", so it has no goal");
    if (can_near(model.at) && !is_nearer(moved.at, model.at))
      fail("game.gormlak.chase", why + ", and could have stepped nearer");
    return;
  }
  if (free.empty() || (gormlak.goal && can_near(*gormlak.goal))) {
    bench.trial.reached("a gormlak keeps its goal", !free.empty());
    if (moved.goal != gormlak.goal)
      fail("game.gormlak.goal", "it does not see the character, and had no reason to change its goal");
  } else {
    bench.trial.reached("a gormlak picks a goal");
    std::optional<Tile> furthest;
    for (const Tile tile : seen) {
      if (model.barriers.wall(tile) &&
          (!furthest || tile.squared_distance(gormlak.at) > furthest->squared_distance(gormlak.at)))
        furthest = tile;
    }
    const bool as_far = furthest && moved.goal && seen.contains(*moved.goal) && model.barriers.wall(*moved.goal) &&
                        moved.goal->squared_distance(gormlak.at) == furthest->squared_distance(gormlak.at);
    if (!as_far && moved.goal != furthest) {
      fail("game.gormlak.goal",
           "it does not see the character, and a furthest wall that it sees is " + goal_text(furthest));
    }
  }
  if (moved.goal && can_near(*moved.goal) && !is_nearer(moved.at, *moved.goal))
    fail("game.gormlak.wander", "it could have stepped nearer its goal");
}

}  // namespace tycho::conformance::tiles
