#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "tycho/common/wall_map.hpp"

namespace tycho::game {

using Id = int;
inline constexpr Id max_ids = 1 << 30;

enum class Kind : std::uint8_t { wall, door, character, gormlak };

struct Entity {
  Kind kind = Kind::wall;
  Tile at;
  int hitpoints = 0;  // Of a creature.
  bool open = false;  // Of a door.

  bool is_creature() const { return kind == Kind::character || kind == Kind::gormlak; }
  // [game.doors.shut] Whether it stops feet and sight.
  bool is_barrier() const { return kind == Kind::wall || (kind == Kind::door && !open); }
  bool operator==(const Entity&) const = default;
};

// Each entity by its id, and a set of ids for each tile. A call with an id that the map lacks is refused.
class EntityMap {
 public:
  EntityMap() = default;
  // Every id must be less than `next_id`.
  EntityMap(const std::map<Id, Entity>& entities, Id next_id);

  Id add(const Entity& entity);
  void remove(Id id);
  void move(Id id, Tile to);
  void replace(Id id, const Entity& entity);

  const Entity& get(Id id) const;
  const std::set<Id>& at(Tile tile) const;
  const std::map<Id, Entity>& all() const { return by_id_; }
  Id next_id() const { return next_id_; }

  bool operator==(const EntityMap&) const = default;

 private:
  void put(Id id, Entity entity);

  std::map<Id, Entity> by_id_;
  std::map<Tile, std::set<Id>> by_tile_;  // No set is empty, so equal contents compare equal.
  Id next_id_ = 0;
};

}  // namespace tycho::game
