#include <algorithm>

#include "tycho/floor/plan.hpp"
#include "tycho/floor/visitor.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using protocol::list;
using protocol::object;
using protocol::Value;

std::uint32_t building_seed(std::int64_t seed) {
  if (!std::in_range<std::uint32_t>(seed)) throw Refusal("a seed is from 0 to 4294967295, not " + std::to_string(seed));
  return static_cast<std::uint32_t>(seed);
}

// [floor.favours.given] A name that is left out weighs 0.
template <typename Kind, std::size_t count>
std::array<int, count> weights_from(const Value& named, const std::array<Kind, count>& kinds) {
  std::array<int, count> weights{};
  for (const protocol::Member& member : named.members()) {
    const auto kind = std::ranges::find_if(kinds, [&](Kind each) { return name(each) == member.key; });
    if (kind == kinds.end()) throw Refusal("nothing called \"" + member.key + "\" can be favoured there");
    weights[kind - kinds.begin()] = named.integer(member.key, 0);
  }
  return weights;
}

template <typename Kind, std::size_t count>
Value weights_value(const std::array<int, count>& weights, const std::array<Kind, count>& kinds) {
  Value named;
  for (std::size_t index = 0; index < count; ++index) named.set(name(kinds[index]), weights[index]);
  return named;
}

const Value& optional_object(const Value& value, const char* what) {
  if (!value.is_null() && !value.is_object()) throw Refusal(std::string(what) + " must be an object");
  return value;
}

floor::Building building_from(const Value& given, const Value& other_seed = {}) {
  floor::Building building{building_seed(other_seed.is_null() ? given.whole("seed", 0) : other_seed.as_whole())};
  building.staircases = given.integer("staircases", building.staircases);
  building.elevators = given.integer("elevators", building.elevators);
  if (given.has("hallways")) building.hallways = given.integer("hallways");
  const Value& wanted = optional_object(given["favours"], "favours");
  floor::Favours& favours = building.favours;
  favours.unattached = wanted.integer("unattached", favours.unattached);
  if (wanted.has("ways")) favours.way_weights = weights_from(wanted["ways"], floor::ways);
  if (wanted.has("fates")) favours.fate_weights = weights_from(wanted["fates"], floor::fates);
  favours.hub_chance = wanted.integer("hubChance", favours.hub_chance);
  require(building);
  return building;
}

Value favours_value(const floor::Favours& favours) {
  return object({{"unattached", favours.unattached},
                 {"ways", weights_value(favours.way_weights, floor::ways)},
                 {"fates", weights_value(favours.fate_weights, floor::fates)},
                 {"hubChance", favours.hub_chance}});
}

floor::HallPoint point_from(const Value& pair) { return {pair.integer(0), pair.integer(1)}; }

Value point_value(floor::HallPoint point) { return list({point.hallway, point.along}); }

Value arms_value(const std::vector<floor::Arm>& arms) {
  Value triples = list();
  for (const floor::Arm arm : arms) triples.push(point_value(arm.from).push(arm.step));
  return triples;
}

Value junction_value(const floor::Junction& junction) {
  Value points, hub;
  for (const floor::HallPoint point : junction.points) points.push(point_value(point));
  if (const auto& made = junction.hub)
    hub = object({{"staircases", made->staircases}, {"elevators", made->elevators}, {"rooms", made->rooms}});
  return object({{"points", points}, {"label", name(junction.label())}, {"hub", hub}});
}

Value plan_value(const floor::Plan& plan) {
  Value junctions = list(), attachments = list(), endings = list();
  for (const floor::Junction& junction : plan.floor.junctions()) junctions.push(junction_value(junction));
  for (const auto& [way, from, to] : plan.attachments)
    attachments.push(object({{"way", name(way)}, {"from", point_value(from)}, {"to", point_value(to)}}));
  for (const auto& [fate, from, to] : plan.endings)
    endings.push(object({{"fate", name(fate)}, {"from", point_value(from)}, {"to", to ? point_value(*to) : Value()}}));
  return object({{"hallways", plan.floor.hallways()},
                 {"attachments", attachments},
                 {"endings", endings},
                 {"junctions", junctions},
                 {"rooms", plan.rooms}});
}

floor::Floor floor_from(const Value& layout) {
  std::vector<floor::Junction> junctions;
  for (const Value& entry : layout.list("junctions")) {
    floor::Junction& junction = junctions.emplace_back();
    for (const Value& pair : entry.list("points")) junction.points.push_back(point_from(pair));
    const Value& hub = optional_object(entry["hub"], "a hub");
    if (!hub.is_null()) junction.hub = {hub.integer("staircases", 0), hub.integer("elevators", 0)};
  }
  return {layout.integer("hallways"), junctions};
}

floor::Unlocked unlocked_from(const Value& names) {
  floor::Unlocked unlocked;
  if (names.is_null()) return unlocked;
  for (const Value& entry : names.items()) {
    const std::string& word = entry.as_text();
    if (word != "tube" && word != "hub") throw Refusal("a floor has no transport called \"" + word + "\"");
    (word == "tube" ? unlocked.tube : unlocked.hub) = true;
  }
  return unlocked;
}

floor::Constraints constraints_from(const Value& wanted) {
  floor::Constraints constraints;
  if (optional_object(wanted, "constraints").has("avoid")) constraints.avoid = wanted.integers("avoid");
  if (!wanted.has("stopAt")) return constraints;
  const std::string& word = wanted.text("stopAt");
  if (word != "hub" && word != "junction") throw Refusal("the tube cannot stop at a \"" + word + "\"");
  constraints.stop_at = word == "hub" ? floor::StopAt::hub : floor::StopAt::junction;
  return constraints;
}

// [floor.visit.start]
floor::Visitor visitor_from(const Value& given) {
  const floor::Building building = building_from(given);
  const int storey = floor::require_within(given.integer("storey", 0), 0, floor::max_storey, "a storey");
  return {given.has("layout") ? floor_from(given["layout"]) : generate(building, storey).floor,
          given.has("at") ? point_from(given["at"]) : floor::HallPoint{}, unlocked_from(given["unlocked"]),
          floor::tube_random(building.seed, storey)};
}

struct FloorState {
  explicit FloorState(const Value& setup) : given(setup), visitor(visitor_from(setup)) {}
  Value given;
  floor::Visitor visitor;
};

Value state_value(const floor::Visitor& visitor) {
  return object({{"at", point_value(visitor.at())},
                 {"junction", visitor.floor().junction_at(visitor.at())},
                 {"riding", visitor.is_riding()},
                 {"clock", visitor.clock()}});
}

// An op that acts on the visitor, and answers the state afterwards.
auto then_state(void (*act)(floor::Visitor&, const Value& args)) {
  return [act](FloorState& state, const Value& args) {
    act(state.visitor, args);
    return state_value(state.visitor);
  };
}

protocol::OpTable<FloorState> floor_ops() {
  using State = FloorState&;
  using Visitor = floor::Visitor&;
  using Args = const Value&;
  return {
      {"favours", [](State s, Args a) { return favours_value(building_from(s.given, a[0]).favours); }},
      {"plan",
       [](State s, Args a) {
         return plan_value(generate(building_from(s.given, a[1]), a.integer(0, s.given.integer("storey", 0))));
       }},
      {"label", [](State s, Args a) { return name(s.visitor.floor().junction(a.integer(0)).label()); }},
      {"where", [](State s, Args) { return state_value(s.visitor); }},
      {"exits", [](State s, Args) { return arms_value(s.visitor.exits()); }},
      {"walk", then_state([](Visitor v, Args a) { v.walk(a.integer(0)); })},
      {"board", then_state([](Visitor v, Args a) { v.board(a.integer(0)); })},
      {"ride", [](State s, Args a) { return arms_value(s.visitor.ride(a.integer(0))); }},
      {"stop", then_state([](Visitor v, Args) { v.stop(); })},
      {"speed", then_state([](Visitor v, Args a) { v.set_speed(a.integer(0)); })},
      {"constrain", then_state([](Visitor v, Args a) { v.constrain(constraints_from(a[0])); })},
      {"destinations", [](State s, Args) { return s.visitor.destinations(); }},
      {"transport", then_state([](Visitor v, Args a) { v.transport(a.integer(0)); })},
  };
}

}  // namespace

protocol::Binding floor_binding() { return protocol::bind("floor", floor_ops()); }

}  // namespace tycho::adapter
