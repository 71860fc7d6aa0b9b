#include "tycho/game/game.hpp"

#include <map>

#include "conformance/adapters/reference/dungeon.hpp"
#include "conformance/adapters/reference/wall_map.hpp"
#include "tycho/game/detail/encoding.hpp"
#include "tycho/game/save.hpp"
#include "tycho/game/setup.hpp"
#include "tycho/protocol/json.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using protocol::list;
using protocol::object;
using protocol::parse_json;
using protocol::Value;
using walls::tile_in;
using walls::tile_value;

game::State first_state(const Value& given) {
  const std::uint32_t seed = walls::seed_from(given.whole("seed", 0));
  if (!given.has("map")) {
    const auto gormlaks = given.has("gormlaks") ? std::optional(given.integer("gormlaks")) : std::nullopt;
    return game::generate_state(seed, dungeon_options(given["options"]), gormlaks);
  }
  std::vector<std::string> rows;
  for (const Value& row : given.list("map")) rows.push_back(row.as_text());
  return game::state_from_map(rows, seed);
}

Value words_value(const game::Said& messages) {
  Value words = list();
  for (const game::Message message : messages) words.push(game::word_for(message));
  return words;
}

// [game.report.fields]
Value report(const game::Game& game, const game::Said& said = {}) {
  const game::State& state = game.state();
  std::set<Tile> open_doors;
  for (const auto& [id, entity] : state.entities.all()) {
    if (entity.open) open_doors.insert(entity.at);
  }
  Value gormlaks = list();
  for (const auto& [id, brain] : state.brains) {
    const game::Entity& gormlak = state.entities.get(id);
    gormlaks.push(object({{"id", id},
                          {"at", tile_value(gormlak.at)},
                          {"hitpoints", gormlak.hitpoints},
                          {"goal", brain.goal ? tile_value(*brain.goal) : Value()}}));
  }
  return object({{"turn", state.turn},
                 {"status", game::word_for(state.status)},
                 {"prompt", game::word_for(state.prompt)},
                 {"at", tile_value(game.character().at)},
                 {"hitpoints", game.character().hitpoints},
                 {"said", words_value(said)},
                 {"open", walls::tiles_value(open_doors)},
                 {"gormlaks", gormlaks}});
}

std::string bytes_from(const std::vector<int>& numbers) {
  std::string bytes;
  for (const int number : numbers) {
    if (number < 0 || number > 255) throw Refusal("a byte must be from 0 to 255, not " + std::to_string(number));
    bytes += static_cast<char>(number);
  }
  return bytes;
}

struct GameState {
  explicit GameState(const Value& given) : game(first_state(given)) {}

  // [game.save.names]
  Value save(const std::string& name) {
    const std::string& bytes = saves[name] = game::save(game);
    return std::vector<std::uint8_t>(bytes.begin(), bytes.end());
  }

  std::string_view saved_bytes(const std::string& name, std::size_t cut) const {
    const auto found = saves.find(name);
    if (found == saves.end()) throw Refusal("nothing was saved as \"" + name + "\"");
    const std::string_view bytes = found->second;
    return bytes.substr(0, bytes.size() - std::min(cut, bytes.size()));
  }

  // [game.load.atomic] The game is replaced only once the whole save has been read.
  Value load(std::string_view bytes) {
    game = game::load(bytes);
    return report(game);
  }

  Value run_silent(void (game::Game::*command)()) {
    (game.*command)();
    return report(game);
  }

  game::Game game;
  std::map<std::string, std::string> saves;
  game::EntityMap entities;  // The `entities.` ops have a map of their own.
};

Value world_value(const game::State& state) {
  return object({{"w", state.w}, {"h", state.h}, {"entities", parse_json(game::to_json(state.entities))}});
}

Value ids_value(const std::set<game::Id>& ids) { return std::vector(ids.begin(), ids.end()); }

protocol::OpTable<GameState> game_ops() {
  using State = GameState&;
  using Args = const Value&;
  return {
      {"move", [](State s, Args a) { return report(s.game, s.game.move(tile_in(a, 0))); }},
      {"wait", [](State s, Args) { return report(s.game, s.game.wait()); }},
      {"open", [](State s, Args) { return s.run_silent(&game::Game::open); }},
      {"close", [](State s, Args) { return s.run_silent(&game::Game::close); }},
      {"direction", [](State s, Args a) { return report(s.game, s.game.direction(tile_in(a, 0))); }},
      {"cancel", [](State s, Args) { return s.run_silent(&game::Game::cancel); }},
      {"quit", [](State s, Args) { return s.run_silent(&game::Game::quit); }},
      {"look", [](State s, Args) { return report(s.game); }},
      {"world", [](State s, Args) { return world_value(s.game.state()); }},
      {"visible", [](State s, Args) { return walls::tiles_value(s.game.visible()); }},
      {"revealed", [](State s, Args) { return walls::tiles_value(s.game.state().revealed); }},
      {"messages", [](State s, Args) { return words_value(s.game.state().messages); }},
      {"save", [](State s, Args a) { return s.save(a.text(0)); }},
      {"load", [](State s, Args a) { return s.load(s.saved_bytes(a.text(0), a.integer(1, 0))); }},
      {"loadBytes", [](State s, Args a) { return s.load(bytes_from(a.integers(0))); }},
      {"entities.add", [](State s, Args a) { return s.entities.add(game::entity_from_json(to_json(a[0]))); }},
      {"entities.get", [](State s, Args a) { return parse_json(game::to_json(s.entities.get(a.integer(0)))); }},
      {"entities.at", [](State s, Args a) { return ids_value(s.entities.at(tile_in(a, 0))); }},
      {"entities.move", [](State s, Args a) { s.entities.move(a.integer(0), tile_in(a, 1)); }},
      {"entities.remove", [](State s, Args a) { s.entities.remove(a.integer(0)); }},
      {"entities.encode", [](State s, Args) { return parse_json(game::to_json(s.entities)); }},
      {"entities.decode", [](State s, Args a) { s.entities = game::entities_from_json(to_json(a[0])); }},
  };
}

}  // namespace

protocol::Binding game_binding() { return protocol::bind("game", game_ops()); }

}  // namespace tycho::adapter
