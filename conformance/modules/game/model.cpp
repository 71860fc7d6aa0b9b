#include "conformance/modules/game/model.hpp"

#include <algorithm>

#include "conformance/modules/sight/oracle.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr int sight_radius = 12;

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

}  // namespace tycho::conformance::tiles
