#include "tycho/game/state.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::game {
namespace {

using std::to_string;

// Sight reaches the walls just outside the map: a margin of 1.
void require_on_map(const State& state, Tile tile, int margin, const char* what) {
  if (tile.x < -margin || tile.y < -margin || tile.x >= state.w + margin || tile.y >= state.h + margin) {
    throw Refusal(std::string(what) + " at " + tycho::to_string(tile) + " is off the map");
  }
}

// Only a creature in an open doorway shares a tile.
void require_room_for(const EntityMap& entities, Id id, const Entity& entity) {
  for (const Id other_id : entities.at(entity.at)) {
    const Entity& other = entities.get(other_id);
    const bool may_share = (entity.is_creature() && other.open) || (other.is_creature() && entity.open);
    if (other_id != id && !may_share) {
      throw Refusal("entities " + to_string(id) + " and " + to_string(other_id) + " cannot share a tile");
    }
  }
}

void require_hitpoints(Id id, const Entity& creature, int least, int most) {
  if (creature.hitpoints < least || creature.hitpoints > most) {
    throw Refusal("entity " + to_string(id) + " cannot have " + to_string(creature.hitpoints) + " hitpoints");
  }
}

void require_sound_entities(const State& state) {
  int characters = 0;
  std::vector<Id> gormlaks;
  for (const auto& [id, entity] : state.entities.all()) {
    require_on_map(state, entity.at, 0, "an entity");
    require_room_for(state.entities, id, entity);
    if (entity.kind == Kind::character) {
      ++characters;
      const bool dead = state.status == Status::dead;
      require_hitpoints(id, entity, dead ? 0 : 1, dead ? 0 : character_hitpoints);
    } else if (entity.kind == Kind::gormlak) {
      gormlaks.push_back(id);
      require_hitpoints(id, entity, 1, gormlak_hitpoints);
    }
  }
  if (characters != 1) throw Refusal("a game has 1 character, not " + to_string(characters));
  if (gormlaks.size() > max_gormlaks) {
    throw Refusal(to_string(gormlaks.size()) + " gormlaks are past the limit of " + to_string(max_gormlaks));
  }
  if (!std::ranges::equal(gormlaks, state.brains, {}, {}, [](const auto& entry) { return entry.first; })) {
    throw Refusal("each gormlak must have a brain, and nothing else may");
  }
}

}  // namespace

void require_map_size(int w, int h) {
  if (std::max(w, h) > max_map_side) {
    throw Refusal("a game's w and h must be at most " + to_string(max_map_side) + ", not " + to_string(w) + " × " +
                  to_string(h));
  }
}

// [game.format.sound]
void require_sound(const State& state) {
  require_map_size(state.w, state.h);
  require_sound_entities(state);
  for (const auto& [id, brain] : state.brains) {
    if (brain.goal) require_on_map(state, *brain.goal, 1, "a gormlak's goal");
  }
  for (const Tile tile : state.revealed) require_on_map(state, tile, 1, "a revealed tile");
  if (state.prompt != Prompt::none && state.status != Status::playing)
    throw Refusal("a game that is over has no prompt");
  if (state.messages.size() > messages_kept)
    throw Refusal("a game keeps only " + to_string(messages_kept) + " messages");
}

}  // namespace tycho::game
