#include <limits>

#include "tycho/city/address.hpp"
#include "tycho/city/seeded.hpp"
#include "tycho/city/traveller.hpp"
#include "tycho/protocol/json.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace city_wire {
namespace {

using protocol::list;
using protocol::object;
using protocol::Value;

// From city::station_spot on.
constexpr std::array<std::string_view, 3> spot_words{"station", "helipad", "core"};

std::uint32_t seed_from(const Value& holder, Value::Key key) {
  const std::int64_t seed = holder.whole(key);
  if (seed < 0 || seed > std::numeric_limits<std::uint32_t>::max()) {
    throw Refusal("a seed is 0 to 4294967295, not " + std::to_string(seed));
  }
  return static_cast<std::uint32_t>(seed);
}

city::Position position_from(const Value& value) {
  if (value.size() != 3) throw Refusal("a position is [x, y, building], not " + protocol::to_brief_json(value, 60));
  return {value.coordinate(0), value.coordinate(1), value.coordinate(2)};
}

int spot_from(const Value& place) {
  for (std::size_t word = 0; word < spot_words.size(); ++word) {
    if (place[2] == Value(spot_words[word])) return city::station_spot + static_cast<int>(word);
  }
  const int building = place.integer(2);
  city::face(building);  // Refuses a number that would be taken for another spot.
  return building;
}

city::Place place_from(const Value& value) {
  city::Place place(value.coordinate(0), value.coordinate(1), spot_from(value));
  if (value[3] == Value("horizontal")) place.track = city::Track::horizontal;
  if (value[3] == Value("vertical")) place.track = city::Track::vertical;
  if (value.size() != (place.track == city::Track::none ? 3 : 4)) {
    throw Refusal("a place is [x, y, spot] or [x, y, spot, track], not " + protocol::to_brief_json(value, 60));
  }
  return place;
}

city::Levels levels_from(const Value& value) {
  city::Levels levels;
  if (value.is_null()) return levels;
  for (const protocol::Member& level : value.members()) {
    levels.set(city::transport_named(level.key), value.integer(level.key, 0));
  }
  return levels;
}

Value place_value(city::Place place) {
  Value value = list({place.x, place.y});
  value.push(place.spot < city::station_spot ? Value(place.spot) : Value(spot_words[place.spot - city::station_spot]));
  if (place.track != city::Track::none) value.push(place.track == city::Track::horizontal ? "horizontal" : "vertical");
  return value;
}

Value position_value(std::optional<city::Position> position) { return position ? place_value(*position) : Value(); }

Value rides_value(const std::vector<city::Ride>& rides) {
  Value value = list();
  for (const city::Ride& ride : rides) {
    value.push(object({{"by", city::name(ride.by)}, {"to", place_value(ride.to)}, {"time", ride.time}}));
  }
  return value;
}

Value journey_value(const std::optional<city::Journey>& journey) {
  if (!journey) return {};
  return object({{"time", journey->time}, {"legs", rides_value(journey->legs)}});
}

Value station_value(city::Station station) {
  if (station == city::Station::none) return {};
  return station == city::Station::train ? "train" : "vhst";
}

Value streets_value(const city::Streets& streets) {
  return object({{"horizontal", streets.horizontal}, {"vertical", streets.vertical}});
}

Value building_value(const city::Building& building) {
  return object({{"floors", building.floors},
                 {"staircases", building.staircases},
                 {"elevators", building.elevators},
                 {"seed", building.seed}});
}

Value offices_value(const city::Sites& sites) {
  Value value = list();
  for (const city::Office& office : sites.offices) {
    value.push(object({{"transport", city::name(office.transport)},
                       {"level", office.level},
                       {"price", office.price},
                       {"at", place_value(office.at)}}));
  }
  return value;
}

Value wildcards_value(const city::Sites& sites) {
  Value value = list();
  for (const city::Position card : sites.wildcards) value.push(place_value(card));
  return value;
}

Value traveller_value(const city::Traveller& traveller) {
  Value levels = object();
  for (const city::Transport transport : city::lockable_transports) {
    if (traveller.levels().is_unlocked(transport)) levels.set(city::name(transport), traveller.levels()[transport]);
  }
  return object({{"at", place_value(traveller.place())},
                 {"clock", traveller.clock()},
                 {"purse", traveller.purse()},
                 {"levels", levels}});
}

city::Traveller traveller_from(const Value& given) {
  const city::City town(seed_from(given, "seed"), given.integer("size", city::full_size));
  std::optional<city::Place> at;
  if (given.has("at")) at = place_from(given["at"]);
  return city::Traveller(town, at, levels_from(given["levels"]), given.integer("purse", 0));
}

template <typename Site>
const Site& site_at(const std::vector<Site>& sites, const Value& target, const char* kind) {
  const int index = target.integer(kind);
  if (static_cast<std::size_t>(index) >= sites.size())
    throw Refusal("there is no " + std::string(kind) + " " + std::to_string(index));
  return sites[index];
}

city::Place destination_from(const Value& target, const city::Sites& sites) {
  if (target.has("office")) return site_at(sites.offices, target, "office").at;
  if (target.has("wildcard")) return site_at(sites.wildcards, target, "wildcard");
  return place_from(target);
}

city::Direction direction_from(const Value& word) { return city::direction_named(word.as_text()); }

struct CityState {
  explicit CityState(const Value& given) : traveller(traveller_from(given)) {}
  const city::City& town() const { return traveller.city(); }
  city::Traveller traveller;
};

protocol::OpTable<CityState> city_ops() {
  using State = CityState&;
  using Args = const Value&;
  return {
      {"face", [](State, Args a) { return city::face(a.integer(0)); }},
      {"exists", [](State s, Args a) { return city::exists(s.town(), position_from(a[0])); }},
      {"move",
       [](State s, Args a) {
         return position_value(city::move(s.town(), position_from(a[0]), direction_from(a[1]), a.integer(2)));
       }},
      {"cross",
       [](State s, Args a) {
         const auto direction = a.has(1) ? std::optional(direction_from(a[1])) : std::nullopt;
         return position_value(city::cross(s.town(), position_from(a[0]), direction));
       }},
      {"streets", [](State s, Args) { return streets_value(city::streets(s.town())); }},
      {"address", [](State s, Args a) { return city::address(s.town(), position_from(a[0])); }},
      {"locate", [](State s, Args a) { return place_value(city::locate(s.town(), a.text(0))); }},
      {"building", [](State s, Args a) { return building_value(city::building(s.town(), position_from(a[0]))); }},
      {"citySeed", [](State s, Args a) { return city::city_seed(s.town().seed(), a.integer(0), a.integer(1)); }},
      {"station",
       [](State s, Args a) { return station_value(city::station_in(s.town(), a.coordinate(0), a.coordinate(1))); }},
      {"arrival", [](State s, Args a) { return place_value(city::arrival(s.town(), city::link_named(a.text(0)))); }},
      {"rides",
       [](State s, Args a) { return rides_value(city::rides(s.town(), place_from(a[0]), levels_from(a[1]))); }},
      {"rideTime",
       [](State s, Args a) {
         const city::Transport by = city::transport_named(a.text(1));
         return city::ride_time(s.town(), place_from(a[0]), by, place_from(a[2]), levels_from(a[3]));
       }},
      {"plan",
       [](State s, Args a) {
         return journey_value(city::plan(s.town(), place_from(a[0]), place_from(a[1]), levels_from(a[2])));
       }},
      {"start", [](State s, Args) { return place_value(s.traveller.sites().start); }},
      {"offices", [](State s, Args) { return offices_value(s.traveller.sites()); }},
      {"wildcards", [](State s, Args) { return wildcards_value(s.traveller.sites()); }},
      {"traveller", [](State s, Args) { return traveller_value(s.traveller); }},
      {"walk", [](State s, Args a) { return s.traveller.walk(direction_from(a[0]), a.integer(1)); }},
      {"ride", [](State s, Args a) { return s.traveller.ride(city::transport_named(a.text(0)), place_from(a[1])); }},
      {"travel", [](State s, Args a) { return s.traveller.travel(destination_from(a[0], s.traveller.sites())); }},
      {"depart",
       [](State s, Args a) {
         return s.traveller.depart(city::link_named(a.text(0)), city::City(seed_from(a, 1), s.town().size()));
       }},
      {"collect",
       [](State s, Args) {
         s.traveller.collect();
         return s.traveller.purse();
       }},
      {"buy",
       [](State s, Args) {
         s.traveller.buy();
         return s.traveller.purse();
       }},
  };
}

}  // namespace
}  // namespace city_wire

protocol::Binding city_binding() { return protocol::bind("city", city_wire::city_ops()); }

}  // namespace tycho::adapter
