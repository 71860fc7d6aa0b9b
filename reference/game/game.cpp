#include "tycho/game/game.hpp"

#include <algorithm>
#include <utility>

#include "tycho/common/refusal.hpp"

namespace tycho::game {
namespace {

// [game.move.ways]
void require_way(Tile way) {
  if (std::ranges::find(eight_ways, way) == eight_ways.end()) {
    throw Refusal(to_string(way) + " is not one of the eight directions");
  }
}

}  // namespace

Game::Game(State state) : state_(std::move(state)) {
  require_sound(state_);
  barriers_ = WallMap(state_.w, state_.h, std::vector<std::uint8_t>(state_.w * state_.h));
  for (const auto& [id, entity] : state_.entities.all()) {
    if (entity.kind == Kind::character) character_ = id;
    if (entity.is_barrier()) barriers_.set_wall(entity.at, true);
  }
  look_around();
}

Said Game::move(Tile way) {
  require_prompt(false);
  require_way(way);
  const Tile to = character().at + way;
  // [game.move.blocked]
  if (barriers_.is_wall(to)) return say({Message::blocked});
  // [game.move.attack]
  if (const auto gormlak = find(Kind::gormlak, to)) {
    if (wound(*gormlak)) return end_turn({Message::hit});
    // [game.gormlak.death]
    state_.entities.remove(*gormlak);
    state_.brains.erase(*gormlak);
    return end_turn({Message::killed});
  }
  // [game.move.step]
  state_.entities.move(character_, to);
  look_around();
  return end_turn({});
}

// [game.turn.wait]
Said Game::wait() {
  require_prompt(false);
  return end_turn({});
}

// [game.prompt.ask]
void Game::open() {
  require_prompt(false);
  state_.prompt = Prompt::open;
}

void Game::close() {
  require_prompt(false);
  state_.prompt = Prompt::close;
}

// [game.doors.open] [game.doors.close]
Said Game::direction(Tile way) {
  require_prompt(true);
  require_way(way);
  const bool opening = std::exchange(state_.prompt, Prompt::none) == Prompt::open;
  const Tile tile = character().at + way;
  const std::optional<Id> id = find(Kind::door, tile);
  // [game.doors.futile]
  if (!id) return say({Message::no_door});
  Entity door = state_.entities.get(*id);
  if (door.open == opening) return say({opening ? Message::already_open : Message::already_shut});
  // [game.doors.occupied]
  if (has_creature(tile)) return say({Message::in_the_way});

  door.open = opening;
  state_.entities.replace(*id, door);
  barriers_.set_wall(tile, door.is_barrier());
  look_around();
  return end_turn({opening ? Message::opened : Message::closed});
}

// [game.prompt.cancel]
void Game::cancel() {
  require_prompt(true);
  state_.prompt = Prompt::none;
}

// [game.end.quit]
void Game::quit() {
  require_playing();
  state_.prompt = Prompt::none;
  state_.status = Status::quit;
}

// [game.sight.visible]
std::vector<Tile> Game::visible() const { return sight::visible(barriers_, character().at, sight_radius); }

std::optional<Id> Game::find(Kind kind, Tile tile) const {
  for (const Id id : state_.entities.at(tile)) {
    if (state_.entities.get(id).kind == kind) return id;
  }
  return std::nullopt;
}

// [game.end.over]
void Game::require_playing() const {
  if (state_.status != Status::playing) throw Refusal("the game is over");
}

// [game.prompt.exclusive]
void Game::require_prompt(bool wanted) const {
  require_playing();
  if (wanted && state_.prompt == Prompt::none) throw Refusal("no prompt is open");
  if (!wanted && state_.prompt != Prompt::none) throw Refusal("the prompt wants a direction");
}

// Answers whether the creature still lives.
bool Game::wound(Id creature) {
  Entity wounded = state_.entities.get(creature);
  --wounded.hitpoints;
  state_.entities.replace(creature, wounded);
  return wounded.hitpoints > 0;
}

// [game.sight.revealed]
void Game::look_around() { sight::reveal(state_.revealed, barriers_, character().at, sight_radius); }

// [game.gormlak.order]
void Game::let_gormlaks_act(Said& said) {
  const auto is_free = [this](Tile tile) { return barriers_.is_floor(tile) && !has_creature(tile); };
  for (auto& [id, brain] : state_.brains) {
    const Senses senses{state_.turn, state_.entities.get(id).at, character().at, barriers_, is_free};
    const std::optional<Tile> to = brain.think(senses, state_.random);
    if (!to) continue;
    if (*to != character().at) {
      state_.entities.move(id, *to);
      continue;
    }
    said.push_back(Message::hurt);
    if (wound(character_)) continue;
    // [game.end.death]
    said.push_back(Message::died);
    state_.status = Status::dead;
    return;
  }
}

// [game.turn.count]
Said Game::end_turn(Said said) {
  ++state_.turn;
  let_gormlaks_act(said);
  return say(std::move(said));
}

// [game.messages.log]
Said Game::say(Said said) {
  for (const Message message : said) {
    if (state_.messages.size() == messages_kept) state_.messages.erase(state_.messages.begin());
    state_.messages.push_back(message);
  }
  return said;
}

}  // namespace tycho::game
