#include "tycho/game/entity_map.hpp"

#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::game {

EntityMap::EntityMap(const std::map<Id, Entity>& entities, Id next_id) : next_id_(next_id) {
  for (const auto& [id, entity] : entities) {
    if (id >= next_id) throw Refusal("id " + std::to_string(id) + " is not less than the next id");
    put(id, entity);
  }
}

// [game.entities.ids]
Id EntityMap::add(const Entity& entity) {
  if (next_id_ >= max_ids) throw Refusal("all " + std::to_string(max_ids) + " ids have been used");
  put(next_id_, entity);
  return next_id_++;
}

// [game.entities.remove]
void EntityMap::remove(Id id) {
  const Tile tile = get(id).at;
  by_tile_[tile].erase(id);
  if (by_tile_[tile].empty()) by_tile_.erase(tile);
  by_id_.erase(id);
}

// [game.entities.move]
void EntityMap::move(Id id, Tile to) {
  Entity moved = get(id);
  moved.at = to;
  replace(id, moved);
}

void EntityMap::replace(Id id, const Entity& entity) {
  const Entity kept = entity;  // It may be the very one that is removed.
  remove(id);
  put(id, kept);
}

// [game.entities.unknown]
const Entity& EntityMap::get(Id id) const {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) throw Refusal("there is no entity " + std::to_string(id));
  return found->second;
}

// [game.entities.tile]
const std::set<Id>& EntityMap::at(Tile tile) const {
  static const std::set<Id> none;
  const auto found = by_tile_.find(tile);
  return found == by_tile_.end() ? none : found->second;
}

// [game.entities.json] A field that the kind lacks is not encoded, so it must not tell two maps apart.
void EntityMap::put(Id id, Entity entity) {
  if (!entity.is_creature()) entity.hitpoints = 0;
  if (entity.kind != Kind::door) entity.open = false;
  by_id_.emplace(id, entity);
  by_tile_[entity.at].insert(id);
}

}  // namespace tycho::game
