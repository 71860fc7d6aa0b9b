#include "tools/play/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "tools/map/city_lots.hpp"
#include "tools/map/city_words.hpp"
#include "tools/play/dialogs.hpp"
#include "tools/play/floor_walk.hpp"
#include "tycho/city/seeded.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::play {
namespace {

using city::Direction;
using city::Place;
using city::Transport;

std::vector<std::string> help_lines() {
  return {"Arrows   Walk a building, cross the road, or ride the subway a stop",
          "1 to 6   Walk that many buildings with the next arrow",
          "C        Cross the road",
          "R        Choose a ride: taxi, subway, helipad, metro, or into a station",
          "Space    Take the Wildcard here, or buy what the office here sells",
          "W        List the Wildcards and offices, and plan a journey to one",
          "P        Plan a journey to an address, or again to the last goal",
          "D        Leave for another district by train, VHST or core link",
          "E        Enter the building, or a top floor from a helipad",
          "Q        Quit",
          "",
          "@ you        # building     * Wildcard           $ office        ! goal",
          "o stop       S entrance     x interchange        H helipad elevator",
          "",
          "Every transport starts locked. The taxi office and a Wildcard to pay for it",
          "are in the block where a city starts."};
}

// "2E 1N", in blocks. Empty within one.
std::string bearing(Place from, Place to) {
  const int east = to.x - from.x, south = to.y - from.y;
  const std::string across = east == 0 ? "" : fmt::format("{}{} ", std::abs(east), east > 0 ? 'E' : 'W');
  return across + (south == 0 ? "" : fmt::format("{}{}", std::abs(south), south > 0 ? 'S' : 'N'));
}

// The subway and the helipads each have several kinds of ride.
std::string_view kind_of(Place from, const city::Ride& ride) {
  if (ride.by == Transport::subway && from.track != ride.to.track) {
    return from.track == city::Track::none ? "board" : ride.to.track == city::Track::none ? "get off" : "change";
  }
  return ride.by == Transport::helipad && from.spot != ride.to.spot ? "elevator" : name(ride.by);
}

// "train station at Alder and Delta": a crossroads' full name does not fit a menu on 80 columns.
std::string brief_name(const city::City& town, Place place) {
  std::string text = describe(town, place);
  if (place.is_building()) return text;
  const auto drop = [&](std::string_view words) {
    if (const std::size_t at = text.find(words); at != std::string::npos) text.erase(at, words.size());
  };
  drop("the ");
  if (place.spot >= city::station_spot) std::ranges::for_each(std::array{" Street", " Avenue"}, drop);
  return text;
}

// A line of a menu. The name comes last, for it is what a narrow screen can best spare.
std::string ride_line(const city::City& town, Place from, std::string_view kind, Place to, const std::string& time) {
  return fmt::format("{:<9}{:<12}{:<8}{}", kind, time, bearing(from, to), brief_name(town, to));
}

// How far a place lies in the direction, in half lots. A station lies just beyond the corners.
int progress(const city::City& town, Place place, Direction direction) {
  const bool in_street = place.spot < city::block_buildings;
  const map::Lot lot = in_street ? map::lot_of(place.spot) : map::outward(town, place.x, place.y);
  const bool across = direction == Direction::east || direction == Direction::west;
  const int distance =
      4 * (map::arm_lots + 1) * (across ? place.x : place.y) + (in_street ? 2 : 3) * (across ? lot.x : lot.y);
  return direction == Direction::east || direction == Direction::south ? distance : -distance;
}

// Each action that cannot be done throws a Refusal, which becomes the news.
class Explorer {
 public:
  Explorer(Terminal& terminal, Outing outing) : terminal_(terminal), outing_(std::move(outing)) {}

  void play() {
    for (bool quitting = false;;) {
      draw_outing(terminal_, outing_);
      int pressed = terminal_.read_key();
      if (pressed == key::resized) continue;
      if (pressed >= 'A' && pressed <= 'Z') pressed += 'a' - 'A';
      if (quitting && pressed == 'y') return;
      quitting = pressed == 'q';
      outing_.news = quitting ? "Quit? Nothing is saved. Y quits." : "";
      try {
        act(pressed, std::exchange(amount_, 1));
      } catch (const Refusal& refusal) {
        tell(refusal.what());
      }
    }
  }

 private:
  city::Traveller& traveller() { return outing_.traveller; }
  const city::City& town() const { return outing_.traveller.city(); }
  Place here() const { return outing_.traveller.place(); }
  void tell(const std::string& news) { outing_.news = sentence(news); }

  void act(int pressed, int amount) {
    switch (pressed) {
      case key::up: go(Direction::north, amount); break;
      case key::right: go(Direction::east, amount); break;
      case key::down: go(Direction::south, amount); break;
      case key::left: go(Direction::west, amount); break;
      case 'c': cross(); break;
      case 'r': choose_ride(); break;
      case ' ': take_or_buy(); break;
      case 'w': choose_site(); break;
      case 'p': ask_for_goal(); break;
      case 'd': choose_district(); break;
      case 'e': enter(); break;
      case '?': show_page(terminal_, "Keys and marks", help_lines()); break;
      default:
        if (pressed < '1' || pressed > '9') return;
        amount_ = pressed - '0';
        tell(fmt::format("an arrow now walks {}", amount_));
    }
    if (outing_.goal == here()) outing_.goal.reset();
  }

  void ride(Transport by, Place to) {
    const Place from = here();
    const int time = traveller().ride(by, to);
    tell(fmt::format("{}: {}", kind_of(from, {by, to, time}), map::duration_text(time)));
  }

  // Along the pavement where it runs that way; else over the road, into or out of a station, or along the track.
  void go(Direction direction, int amount) {
    if (amount > 1 || (here().is_building() && city::move(town(), here().position(), direction, 1))) {
      return tell("walk: " + map::duration_text(traveller().walk(direction, amount)));
    }
    std::optional<city::Ride> best;
    for (const city::Ride& next : city::rides(town(), here(), traveller().levels())) {
      const bool runs = here().track == city::Track::none ? next.by == Transport::cross : next.to.track == here().track;
      if (runs && progress(town(), next.to, direction) > progress(town(), best ? best->to : here(), direction))
        best = next;
    }
    if (!best) throw Refusal(fmt::format("nothing leads {} from here: R lists the rides", name(direction)));
    ride(best->by, best->to);
  }

  void cross() {
    if (!here().is_building()) throw Refusal("there is no road to cross here: R lists the rides");
    ride(Transport::cross, city::cross(town(), here().position()).value());
  }

  void choose_ride() {
    const city::Levels& levels = traveller().levels();
    city::Levels shown = levels;
    for (const Transport by : city::lockable_transports) shown.set(by, std::max(levels[by], 1));
    std::vector<city::Ride> rides = city::rides(town(), here(), shown);
    // The few rides of this spot come before the many fares of the taxi and the metro.
    std::ranges::stable_sort(rides, {}, [&](const city::Ride& one) {
      return std::tuple(!levels.is_unlocked(one.by), one.by == Transport::taxi || one.by == Transport::metro, one.by,
                        one.time);
    });
    std::vector<MenuItem> items;
    for (const city::Ride& one : rides) {
      const bool locked = !levels.is_unlocked(one.by);
      const std::string time = locked ? "locked" : map::duration_text(one.time);
      items.push_back({ride_line(town(), here(), kind_of(here(), one), one.to, time), locked});
    }
    if (const auto chosen = choose_from(terminal_, "Rides from " + brief_name(town(), here()), items)) {
      ride(rides[*chosen].by, rides[*chosen].to);
    }
  }

  void take_or_buy() {
    if (!traveller().office_here()) {
      traveller().collect();
      return tell("took a Wildcard");
    }
    const city::Office office = traveller().buy();
    tell(fmt::format("bought {} level {} for {}", name(office.transport), office.level, office.price));
  }

  // What is left to buy, each after the Wildcards that are meant to pay for it.
  void choose_site() {
    std::vector<MenuItem> items;
    std::vector<city::Position> sites;
    const auto add = [&](const std::string& what, city::Position at, bool dim) {
      items.push_back({fmt::format("{:<29}{:<26}{}", what, describe(town(), at), bearing(here(), at)), dim});
      sites.push_back(at);
    };
    auto card = traveller().sites().wildcards.begin();
    for (const city::Office& office : traveller().sites().offices) {
      for (int count = 0; count < office.price; ++count, ++card) {
        if (traveller().has_wildcard(*card)) add("Wildcard", *card, false);
      }
      if (traveller().levels()[office.transport] >= office.level) continue;
      add(fmt::format("Office: {} {}, costs {}", name(office.transport), office.level, office.price), office.at,
          office.price > traveller().purse());
    }
    if (items.empty()) throw Refusal("everything is bought, and this city has no Wildcards left");
    if (const auto chosen = choose_from(terminal_, "Wildcards and offices, with how many blocks away", items))
      plan_to(sites[*chosen]);
  }

  void ask_for_goal() {
    std::string hint =
        fmt::format("An address such as {}, or {}.", describe(town(), traveller().sites().start), map::spot_help);
    if (outing_.goal) hint += " Enter alone plans again to " + describe(town(), *outing_.goal) + ".";
    const std::optional<std::string> typed = ask_for_text(terminal_, "Where to?", hint);
    if (typed) plan_to(typed->empty() && outing_.goal ? *outing_.goal : map::read_place(town(), *typed));
  }

  void plan_to(Place goal) {
    const std::string named = describe(town(), goal);
    if (goal == here()) throw Refusal("this is " + named);
    const std::optional<city::Journey> journey = city::plan(town(), here(), goal, traveller().levels());
    if (!journey) throw Refusal("nothing that is unlocked leads to " + named);
    outing_.goal = goal;

    std::vector<MenuItem> items{{"Go all the way (or choose a stage, to stop after it)"}};
    const std::vector<map::Stage> stages = map::stages(*journey);
    for (const map::Stage& stage : stages) {
      items.push_back({ride_line(town(), stage.from, name(stage.by), stage.to, map::duration_text(stage.time))});
    }
    const auto chosen = choose_from(terminal_, "To " + named + ": " + map::duration_text(journey->time), items);
    if (!chosen) return;
    const Place end = *chosen == 0 ? goal : stages[*chosen - 1].to;
    int time = 0;
    for (auto leg = journey->legs.begin(); here() != end; ++leg) time += traveller().ride(leg->by, leg->to);
    tell("travelled for " + map::duration_text(time));
  }

  // Away from a link's station, choosing it plans the way there.
  void choose_district() {
    const std::vector<Departure> links = departures(outing_.district);
    std::vector<MenuItem> items;
    for (const Departure& one : links) {
      const Transport by = city::transport_of(one.link);
      const bool locked = !traveller().levels().is_unlocked(by);
      const std::string way = by == Transport::core ? "link" : std::string(name(one.link));
      items.push_back(
          {fmt::format("{}{} {} to {}", locked ? "locked: " : "", name(by), way, describe(one.to)), locked});
    }
    const auto chosen = choose_from(terminal_, "Links from " + describe(outing_.district), items);
    if (!chosen) return;

    const auto [link, to] = links[*chosen];
    traveller().levels().require(city::transport_of(link));
    if (!city::leaves_from(town(), link, here())) plan_to(nearest_station_for(link));
    if (!city::leaves_from(town(), link, here())) return;
    const int time =
        traveller().depart(link, city::City(city::city_seed(to.planet_seed, to.latitude, to.longitude), town().size()));
    outing_.district = to;
    outing_.goal.reset();
    tell(fmt::format("arrived in {} after {}", describe(to), map::duration_text(time)));
  }

  Place nearest_station_for(city::Link link) const {
    std::vector<Place> stations;
    for (int block = 0; block < town().size() * town().size(); ++block) {
      const Place station(block % town().size(), block / town().size(), city::station_spot);
      if (city::leaves_from(town(), link, station)) stations.push_back(station);
    }
    if (stations.empty()) return city::core_station(town());
    return std::ranges::min(stations, {},
                            [&](Place one) { return std::abs(one.x - here().x) + std::abs(one.y - here().y); });
  }

  void enter() {
    if (here().is_building()) return visit(here().position(), false);
    if (here().spot != city::helipad_spot) throw Refusal("there is no building to enter here");
    std::vector<city::Position> corners;
    std::vector<MenuItem> items;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const city::Position corner{here().x, here().y, city::building_at(quadrant, city::corner_offset)};
      if (!exists(town(), corner)) continue;
      corners.push_back(corner);
      items.push_back({describe(town(), corner)});
    }
    if (const auto chosen = choose_from(terminal_, "Whose top floor?", items)) visit(corners[*chosen], true);
  }

  void visit(city::Position position, bool from_above) {
    const city::Building building = city::building(town(), position);
    const std::int64_t time =
        walk_floors(terminal_, {.address = describe(town(), position),
                                .seed = building.seed,
                                .floors = building.floors,
                                .first_storey = from_above ? building.floors - 1 : 0,
                                .staircases = building.staircases,
                                .elevators = building.elevators,
                                .has_tube = traveller().levels().is_unlocked(Transport::tube),
                                .has_hub_transport = traveller().levels().is_unlocked(Transport::hub)});
    outing_.seconds_indoors += time;
    tell("came out after " + map::duration_text(time));
  }

  Terminal& terminal_;
  Outing outing_;
  int amount_ = 1;  // For the next arrow.
};

}  // namespace

void explore_city(Terminal& terminal, Outing outing) { Explorer(terminal, std::move(outing)).play(); }

}  // namespace tycho::play
