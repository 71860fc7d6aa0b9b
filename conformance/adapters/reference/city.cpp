#include <fmt/core.h>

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
    throw Refusal(fmt::format("a seed is 0 to 4294967295, not {}", seed));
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
  return journey ? object({{"time", journey->time}, {"legs", rides_value(journey->legs)}}) : Value();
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
  if (static_cast<std::size_t>(index) >= sites.size()) throw Refusal(fmt::format("there is no {} {}", kind, index));
  return sites[index];
}

class CitySession : public protocol::Session {
 public:
  explicit CitySession(const Value& given) : traveller_(traveller_from(given)) {}

  Value call(std::string_view op, const Value& args) override {
    const city::City& town = traveller_.city();
    if (op == "face") return city::face(args.integer(0));
    if (op == "exists") return city::exists(town, position_from(args[0]));
    if (op == "move") {
      const city::Direction direction = city::direction_named(args.text(1));
      return position_value(city::move(town, position_from(args[0]), direction, args.integer(2)));
    }
    if (op == "cross") {
      std::optional<city::Direction> direction;
      if (args.has(1)) direction = city::direction_named(args.text(1));
      return position_value(city::cross(town, position_from(args[0]), direction));
    }
    if (op == "streets") return streets_value(city::streets(town));
    if (op == "address") return city::address(town, position_from(args[0]));
    if (op == "locate") return place_value(city::locate(town, args.text(0)));
    if (op == "building") return building_value(city::building(town, position_from(args[0])));
    if (op == "citySeed") return city::city_seed(town.seed(), args.integer(0), args.integer(1));
    if (op == "station") return station_value(city::station_in(town, args.coordinate(0), args.coordinate(1)));
    if (op == "arrival") return place_value(city::arrival(town, city::link_named(args.text(0))));
    if (op == "rides") return rides_value(city::rides(town, place_from(args[0]), levels_from(args[1])));
    if (op == "rideTime") {
      const city::Transport by = city::transport_named(args.text(1));
      return city::ride_time(town, place_from(args[0]), by, place_from(args[2]), levels_from(args[3]));
    }
    if (op == "plan") {
      return journey_value(city::plan(town, place_from(args[0]), place_from(args[1]), levels_from(args[2])));
    }
    if (op == "start") return place_value(traveller_.sites().start);
    if (op == "offices") return offices_value(traveller_.sites());
    if (op == "wildcards") return wildcards_value(traveller_.sites());
    return call_traveller(op, args);
  }

 private:
  Value call_traveller(std::string_view op, const Value& args) {
    if (op == "traveller") return traveller_value(traveller_);
    if (op == "walk") return traveller_.walk(city::direction_named(args.text(0)), args.integer(1));
    if (op == "ride") return traveller_.ride(city::transport_named(args.text(0)), place_from(args[1]));
    if (op == "travel") return traveller_.travel(destination(args[0]));
    if (op == "depart") {
      const city::City next(seed_from(args, 1), traveller_.city().size());
      return traveller_.depart(city::link_named(args.text(0)), next);
    }
    if (op == "collect") {
      traveller_.collect();
    } else if (op == "buy") {
      traveller_.buy();
    } else {
      throw protocol::Unsupported(op);
    }
    return traveller_.purse();
  }

  city::Place destination(const Value& target) const {
    if (target.has("office")) return site_at(traveller_.sites().offices, target, "office").at;
    if (target.has("wildcard")) return site_at(traveller_.sites().wildcards, target, "wildcard");
    return place_from(target);
  }

  city::Traveller traveller_;
};

}  // namespace
}  // namespace city_wire

protocol::Binding city_binding() { return protocol::bind<city_wire::CitySession>("city"); }

}  // namespace tycho::adapter
