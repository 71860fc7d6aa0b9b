#include "conformance/modules/game/entities.hpp"

namespace tycho::conformance::tiles {
namespace {

// Few tiles, so that entities share them.
Value draw_tile(Draw& draw) { return list({draw.integer(-1, 1), draw.integer(0, 1)}); }

Value draw_entity(Draw& draw) {
  const std::string kind = draw.pick({"wall", "door", "gormlak", "character"});
  Value entity = object({{"kind", kind}, {"at", draw_tile(draw)}});
  if (kind == "door") return entity.set("open", draw.chance(0.5));
  return kind == "wall" ? entity : entity.set("hitpoints", draw.integer(1, 5));
}

Value draw_encoding(Draw& draw) {
  Value all = list();
  int next = 0;
  draw.repeat(0, 4, [&] {
    next += draw.integer(0, 1);
    all.push(draw_entity(draw).set("id", next++));
  });
  return object({{"all", all}, {"next", next + draw.integer(0, 2)}});
}

// One slot for each id ever given, null once its entity has gone. Nothing is kept by tile.
using Slots = std::vector<Value>;

Value encoding_of(const Slots& slots) {
  Value all = list();
  for (std::size_t id = 0; id < slots.size(); ++id) {
    if (!slots[id].is_null()) all.push(Value(slots[id]).set("id", id));
  }
  return object({{"all", all}, {"next", slots.size()}});
}

Slots slots_from(const Value& encoding) {
  Slots slots(encoding.integer("next"));
  for (Value entity : encoding.list("all")) {
    const int id = entity.integer("id");
    slots.at(id) = entity.erase("id");
  }
  return slots;
}

// Answers what the call must.
Value answer_to(Slots& slots, const std::string& op, const Value& args) {
  if (op == "entities.encode") return encoding_of(slots);
  if (op == "entities.decode") {
    slots = slots_from(args[0]);
    return {};
  }
  if (op == "entities.add") {
    slots.push_back(args[0]);
    return slots.size() - 1;
  }
  if (op == "entities.at") {
    Value ids = list();
    for (std::size_t id = 0; id < slots.size(); ++id) {
      if (slots[id]["at"] == args) ids.push(id);
    }
    return ids;
  }
  const std::size_t id = args.integer(0);
  if (id >= slots.size() || slots[id].is_null()) return any_refusal();
  if (op == "entities.get") return slots[id];
  slots[id] = op == "entities.move" ? slots[id].set("at", list({args[1], args[2]})) : Value();
  return {};
}

// Gives each step its want, and answers the map as they leave it.
Slots expect_answers(Case& test) {
  Slots slots;
  for (Step& step : test.steps) step.want = answer_to(slots, step.op, step.args);
  return slots;
}

// `encoding_of` has an inverse, so an implementation that always agrees with it is injective.
void draw_round_trip(Draw& draw, Case& test) {
  test.given = object({{"map", list({"@"})}});
  draw.repeat(1, 3, [&] {
    add_entity_calls(draw, test);
    test.add("entities.encode");
    draw.maybe(0.7, [&] { test.add("entities.decode", {encoding_of(expect_answers(test))}); });
  });
  expect_answers(test);
}

void name_answers(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Value& answer = trial.raw_result(step);
    const Value& all = answer["all"];
    trial.reached("an unknown id", is_refusal(answer));
    trial.reached("a shared tile", trial.op(step) == "entities.at" && answer.size() > 1);
    trial.reached("the last id is gone",
                  all.size() > 0 && all[all.size() - 1].number("id") + 1 < answer.number("next"));
  }
}

}  // namespace

void add_entity_calls(Draw& draw, Case& test) {
  draw.repeat(1, 16, [&] {
    const Value tile = draw_tile(draw);
    switch (draw.weighted({6, 4, 4, 3, 1, 1, 1})) {
      case 0: test.add("entities.add", {draw_entity(draw)}); break;
      case 1: test.add("entities.at", {tile[0], tile[1]}); break;
      case 2: test.add("entities.move", {draw.integer(0, 3), tile[0], tile[1]}); break;
      case 3: test.add("entities.remove", {draw.integer(0, 3)}); break;
      case 4: test.add("entities.get", {draw.integer(0, 3)}); break;
      case 5: test.add("entities.encode"); break;
      default: test.add("entities.decode", {draw_encoding(draw)});
    }
  });
}

Property entity_map_property() {
  return {.id = "game/entity-json-is-injective-and-round-trips",
          .rules = {"game.entities.json", "game.entities.decode", "game.entities.tile", "game.entities.ids"},
          .generate = draw_round_trip,
          .oracle = name_answers,
          .branches = {"an unknown id", "a shared tile", "the last id is gone"}};
}

}  // namespace tycho::conformance::tiles
