#include "tycho/game/game.hpp"

#include <map>

#include "conformance/adapters/reference/dungeon.hpp"
#include "conformance/adapters/reference/wall_map.hpp"
#include "tycho/game/encoding.hpp"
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
Value report(const game::Game& game, const game::Said& said) {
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

class GameSession : public protocol::Session {
 public:
  explicit GameSession(const Value& given) : game_(first_state(given)) {}

  Value call(std::string_view op, const Value& args) override {
    if (op.starts_with("entities.")) return call_entities(op, args);
    if (op == "visible") return walls::tiles_value(game_.visible());
    if (op == "revealed") return walls::tiles_value(game_.state().revealed);
    if (op == "messages") return words_value(game_.state().messages);
    if (op == "world") {
      const game::State& state = game_.state();
      return object({{"w", state.w}, {"h", state.h}, {"entities", parse_json(game::to_json(state.entities))}});
    }
    if (op == "save") {
      const std::string& slot = args.text(0);
      const std::string& bytes = slots_[slot] = game::save(game_);
      return std::vector<std::uint8_t>(bytes.begin(), bytes.end());
    }
    return report(game_, command(op, args));
  }

 private:
  game::Said command(std::string_view op, const Value& args) {
    if (op == "move") return game_.move(tile_in(args, 0));
    if (op == "wait") return game_.wait();
    if (op == "direction") return game_.direction(tile_in(args, 0));
    if (op == "open") {
      game_.open();
    } else if (op == "close") {
      game_.close();
    } else if (op == "cancel") {
      game_.cancel();
    } else if (op == "quit") {
      game_.quit();
    } else if (op == "load") {
      // [game.load.atomic] The game is replaced only once the whole save has been read.
      game_ = game::load(saved_bytes(args.text(0), args.integer(1, 0)));
    } else if (op == "loadBytes") {
      game_ = game::load(bytes_from(args.integers(0)));
    } else if (op != "look") {
      throw protocol::Unsupported(op);
    }
    return {};
  }

  std::string_view saved_bytes(const std::string& slot, std::size_t cut) const {
    const auto found = slots_.find(slot);
    if (found == slots_.end()) throw Refusal("nothing was saved as \"" + slot + "\"");
    const std::string_view bytes = found->second;
    return bytes.substr(0, bytes.size() - std::min(cut, bytes.size()));
  }

  Value call_entities(std::string_view op, const Value& args) {
    if (op == "entities.add") return entities_.add(game::entity_from_json(to_json(args[0])));
    if (op == "entities.get") return parse_json(game::to_json(entities_.get(args.integer(0))));
    if (op == "entities.encode") return parse_json(game::to_json(entities_));
    if (op == "entities.at") {
      const std::set<game::Id>& ids = entities_.at(tile_in(args, 0));
      return std::vector<game::Id>(ids.begin(), ids.end());
    }
    if (op == "entities.move") {
      entities_.move(args.integer(0), tile_in(args, 1));
    } else if (op == "entities.remove") {
      entities_.remove(args.integer(0));
    } else if (op == "entities.decode") {
      entities_ = game::entities_from_json(to_json(args[0]));
    } else {
      throw protocol::Unsupported(op);
    }
    return {};
  }

  game::Game game_;
  std::map<std::string, std::string> slots_;
  game::EntityMap entities_;  // The `entities.` ops have a map of their own.
};

}  // namespace

protocol::Binding game_binding() { return protocol::bind<GameSession>("game"); }

}  // namespace tycho::adapter
