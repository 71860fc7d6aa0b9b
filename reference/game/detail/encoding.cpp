#include "tycho/game/detail/encoding.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "tycho/common/refusal.hpp"

namespace tycho::game {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t max_turn = (std::int64_t{1} << 53) - 1;
constexpr int max_depth = 16;

// A part of a document, with the path that names it in a refusal.
class Field {
 public:
  Field(const Json& value, std::string path) : value_(&value), path_(std::move(path)) {}

  [[noreturn]] void refuse(const std::string& wanted) const { throw Refusal(path_ + " must be " + wanted); }
  bool is_null() const { return value_->is_null(); }

  Field operator[](const std::string& key) const {
    if (!value_->is_object()) refuse("an object");
    if (!value_->contains(key)) throw Refusal(path_ + "." + key + " is missing");
    return {value_->at(key), path_ + "." + key};
  }

  std::size_t size() const {
    if (!value_->is_array()) refuse("a list");
    return value_->size();
  }
  Field item(std::size_t index) const { return {value_->at(index), path_ + "[" + std::to_string(index) + "]"}; }

  std::int64_t whole(std::int64_t least, std::int64_t most) const {
    const double number = value_->is_number() ? value_->get<double>() : NAN;
    if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most)) {
      refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<std::int64_t>(number);
  }
  int integer(int least = INT_MIN, int most = INT_MAX) const { return static_cast<int>(whole(least, most)); }

  bool boolean() const {
    if (!value_->is_boolean()) refuse("true or false");
    return value_->get<bool>();
  }

  Tile tile() const {
    if (size() != 2) refuse("[x, y]");
    return {item(0).integer(), item(1).integer()};
  }

  template <typename Enum>
  Enum word(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, value_->is_string() ? value_->get<std::string>() : "");
    if (found == words.end()) refuse("a known word, such as \"" + std::string(words[0]) + "\"");
    return static_cast<Enum>(found - words.begin());
  }

 private:
  const Json* value_;
  std::string path_;
};

// Each level of nesting costs the parser far more memory than its one byte.
void require_shallow(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted) {
      depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
      if (depth > max_depth) throw Refusal("the JSON nests deeper than " + std::to_string(max_depth));
    }
  }
}

Json parse(std::string_view text) {
  require_shallow(text);
  Json document = Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
  // The parser takes a zero byte for the end of the text.
  if (document.is_discarded() || text.find('\0') != text.npos) throw Refusal("the text is not JSON");
  return document;
}

Json encode(Tile tile) { return Json::array({tile.x, tile.y}); }

Json encode(const Entity& entity) {
  Json json;
  json["kind"] = word_for(entity.kind);
  json["at"] = encode(entity.at);
  if (entity.is_creature()) json["hitpoints"] = entity.hitpoints;
  if (entity.kind == Kind::door) json["open"] = entity.open;
  return json;
}

Entity decode_entity(const Field& field) {
  Entity entity{field["kind"].word<Kind>(kind_words), field["at"].tile()};
  if (entity.is_creature()) entity.hitpoints = field["hitpoints"].integer();
  if (entity.kind == Kind::door) entity.open = field["open"].boolean();
  return entity;
}

// [game.entities.json] The sets by tile follow from the entities, so they are not written.
Json encode(const EntityMap& entities) {
  Json json, all = Json::array();
  for (const auto& [id, entity] : entities.all()) all.emplace_back(encode(entity))["id"] = id;
  json["all"] = std::move(all);
  json["next"] = entities.next_id();
  return json;
}

// A list of objects in rising order of `id`.
template <typename Item>
std::map<Id, Item> decode_by_id(const Field& list, Item (*decode)(const Field&)) {
  std::map<Id, Item> items;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Id least = items.empty() ? 0 : items.rbegin()->first + 1;
    const Id id = list.item(index)["id"].integer(least, max_ids);
    items.emplace_hint(items.end(), id, decode(list.item(index)));
  }
  return items;
}

// [game.entities.decode] [game.entities.malformed]
EntityMap decode_entities(const Field& field) {
  const Id next_id = field["next"].integer(0, max_ids);
  return {decode_by_id(field["all"], decode_entity), next_id};
}

Brain decode_brain(const Field& field) { return field["goal"].is_null() ? Brain{} : Brain{field["goal"].tile()}; }

}  // namespace

std::string to_json(const Entity& entity) { return encode(entity).dump(); }
std::string to_json(const EntityMap& entities) { return encode(entities).dump(); }

Entity entity_from_json(std::string_view text) { return decode_entity({parse(text), "entity"}); }
EntityMap entities_from_json(std::string_view text) { return decode_entities({parse(text), "entities"}); }

// [game.format.fields] [game.save.resume] [game.save.anywhere]
std::string to_json(const State& state) {
  Json json;
  json["format"] = save_format;
  json["w"] = state.w;
  json["h"] = state.h;
  json["entities"] = encode(state.entities);
  json["random"] = state.random.state();
  json["turn"] = state.turn;
  json["status"] = word_for(state.status);
  json["prompt"] = word_for(state.prompt);
  json["brains"] = json["revealed"] = json["messages"] = Json::array();
  for (const auto& [id, brain] : state.brains) {
    json["brains"].push_back({{"id", id}, {"goal", brain.goal ? encode(*brain.goal) : Json()}});
  }
  for (const Tile tile : state.revealed) json["revealed"].push_back(encode(tile));
  for (const Message message : state.messages) json["messages"].push_back(word_for(message));
  return json.dump();
}

// [game.format.load]
State state_from_json(std::string_view text) {
  const Json document = parse(text);
  const Field save(document, "save");
  // [game.load.newer] First, since a later format may differ in every other field.
  if (const int format = save["format"].integer(1); format > save_format) {
    throw Refusal("the save has format " + std::to_string(format) + ", which is newer than this version's format " +
                  std::to_string(save_format));
  }
  State state{.w = save["w"].integer(),
              .h = save["h"].integer(),
              .entities = decode_entities(save["entities"]),
              .brains = decode_by_id(save["brains"], decode_brain),
              .random = Random::from_state(save["random"].whole(0, UINT32_MAX)),
              .turn = save["turn"].whole(0, max_turn),
              .status = save["status"].word<Status>(status_words),
              .prompt = save["prompt"].word<Prompt>(prompt_words)};
  const Field revealed = save["revealed"], messages = save["messages"];
  for (std::size_t index = 0; index < revealed.size(); ++index) state.revealed.insert(revealed.item(index).tile());
  for (std::size_t index = 0; index < messages.size(); ++index) {
    state.messages.push_back(messages.item(index).word<Message>(message_words));
  }
  return state;
}

}  // namespace tycho::game
