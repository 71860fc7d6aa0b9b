// What the wire cannot ask: states that no short play reaches, and entities that are replaced.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <optional>

#include "tycho/game/detail/encoding.hpp"
#include "tycho/game/save.hpp"
#include "tycho/game/setup.hpp"

namespace tycho::game {
namespace {

constexpr int side = 5;

int any_number(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }
Tile any_tile(int low, int high) { return {any_number(low, high), any_number(low, high)}; }

// Each field is set directly, to anything that is sound.
State any_state() {
  std::vector<std::string> rows(side);
  for (std::string& row : rows) row = *rc::gen::container<std::string>(side, rc::gen::elementOf(std::string("..#+'g")));
  const Tile start = any_tile(0, side - 1);
  rows[start.y][start.x] = '@';
  State state = state_from_map(rows, 0);
  state.random = Random::from_state(*rc::gen::arbitrary<std::uint32_t>());
  state.turn = *rc::gen::inRange<std::int64_t>(0, (std::int64_t{1} << 53) - 16);
  state.prompt = *rc::gen::element(Prompt::none, Prompt::open, Prompt::close);
  for (auto& [id, brain] : state.brains) {
    if (*rc::gen::arbitrary<bool>()) brain.goal = any_tile(-1, side);
    state.entities.replace(id, {Kind::gormlak, state.entities.get(id).at, any_number(1, gormlak_hitpoints)});
  }
  for (int count = any_number(0, 9); count > 0; --count) state.revealed.insert(any_tile(-1, side));
  for (int count = any_number(0, messages_kept); count > 0; --count)
    state.messages.push_back(static_cast<Message>(any_number(0, message_words.size() - 1)));
  return state;
}

RC_GTEST_PROP(GameProperty, AnySoundStateIsLoadedWholeAndPlaysOnAsACopyDoes, ()) {  // [game.save.resume]
  Game copy(any_state());
  Game loaded = load(save(copy));
  RC_ASSERT(loaded.state() == copy.state());
  for (Game* game : {&copy, &loaded}) {
    if (game->state().prompt != Prompt::none) game->cancel();
    for (int turn = 0; turn < 2 * turns_per_gormlak_move - 1 && game->state().status == Status::playing; ++turn)
      game->wait();
  }
  RC_ASSERT(loaded.state() == copy.state());
}

RC_GTEST_PROP(GameProperty, TheIdsOnATileAreThoseThatASearchFinds, ()) {  // [game.entities.tile] [game.entities.json]
  EntityMap map;
  std::vector<std::optional<Tile>> places;  // By id.
  for (int changes = *rc::gen::inRange(0, 60); changes > 0; --changes) {
    const Entity entity{*rc::gen::element(Kind::wall, Kind::door, Kind::gormlak), any_tile(0, 1), any_number(-9, 9),
                        *rc::gen::arbitrary<bool>()};
    const Id id = any_number(0, static_cast<int>(places.size()));
    if (id == std::ssize(places) || !places[id]) {
      RC_ASSERT(map.add(entity) == static_cast<Id>(places.size()));
      places.emplace_back(entity.at);
    } else if (any_number(0, 2) == 0) {
      map.remove(id);
      places[id].reset();
    } else {
      map.replace(id, entity);
      places[id] = entity.at;
    }
  }
  for (const Tile tile : {Tile{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    std::set<Id> found;
    for (Id id = 0; id < std::ssize(places); ++id) {
      if (places[id] == tile) found.insert(id);
    }
    RC_ASSERT(map.at(tile) == found);
  }
  RC_ASSERT(entities_from_json(to_json(map)) == map);
}

}  // namespace
}  // namespace tycho::game
