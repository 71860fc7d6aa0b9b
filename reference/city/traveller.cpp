#include "tycho/city/traveller.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

constexpr int max_given_purse = 1'000'000;
constexpr int train_link_time = 1200, vhst_link_time = 1800, core_link_time = 3600;

std::string where_it_leaves(Link link) {
  if (link == Link::core) return "the core link leaves from the core station";
  if (transport_of(link) == Transport::vhst) return "a VHST leaves from a corner of the city";
  return "that train leaves from the train stations on the " + std::string(name(link)) + " side";
}

}  // namespace

Transport transport_of(Link link) {
  if (link == Link::core) return Transport::core;
  return link <= Link::west ? Transport::train : Transport::vhst;
}

// [city.link.depart] A city of 2 has no train stations, so there its gates serve.
bool leaves_from(const City& city, Link link, Place place) {
  if (link == Link::core) return place == core_station(city);
  if (place != Place(place.x, place.y, station_spot)) return false;
  const Station station = station_in(city, place.x, place.y);
  if (transport_of(link) == Transport::vhst) return station == Station::vhst;
  const Place side = gate(city, static_cast<Direction>(link));
  const bool on_that_side = link == Link::north || link == Link::south ? place.y == side.y : place.x == side.x;
  return place == side || (on_that_side && station == Station::train);
}

// [city.traveller.start]
Traveller::Traveller(const City& city, std::optional<Place> at, const Levels& levels, int purse)
    : city_(city), sites_(city::sites(city)), place_(at.value_or(sites_.start)), levels_(levels), purse_(purse) {
  require(city, place_);
  if (purse < 0 || purse > max_given_purse) {
    throw Refusal("a purse starts with 0 to 1000000 Wildcards, not " + std::to_string(purse));
  }
}

int Traveller::arrive(Place to, int time) {
  place_ = to;
  clock_ += time;
  return time;
}

// [city.traveller.walk]
int Traveller::walk(Direction direction, int amount) {
  if (!place_.is_building()) throw Refusal("there is no pavement to walk along in " + describe(city_, place_));
  const std::optional<Position> to = move(city_, place_.position(), direction, amount);
  if (!to) {
    throw Refusal("the pavement does not run " + std::to_string(amount) + " " + std::string(name(direction)) +
                  " from " + describe(city_, place_));
  }
  return arrive(*to, walk_time * std::abs(amount));
}

// [city.traveller.ride]
int Traveller::ride(Transport by, Place to) { return arrive(to, ride_time(city_, place_, by, to, levels_)); }

// [city.traveller.travel]
int Traveller::travel(Place to) {
  const std::optional<Journey> journey = plan(city_, place_, to, levels_);
  if (!journey) throw Refusal("nothing that is unlocked leads to " + describe(city_, to));
  return arrive(to, journey->time);
}

int Traveller::depart(Link link, const City& next) {
  const Transport by = transport_of(link);
  levels_.require(by);
  if (!leaves_from(city_, link, place_)) throw Refusal(where_it_leaves(link) + ", not " + describe(city_, place_));
  city_ = next;
  sites_ = city::sites(next);
  if (by == Transport::core) return arrive(arrival(next, link), core_link_time);
  return arrive(arrival(next, link), by == Transport::train ? train_link_time : vhst_link_time);
}

bool Traveller::has_wildcard(Position position) const {
  const std::vector<Position>& cards = sites_.wildcards;
  return std::find(cards.begin(), cards.end(), position) != cards.end() &&
         !collected_.contains({city_.seed(), position});
}

std::optional<Office> Traveller::office_here() const {
  for (const Office& office : sites_.offices) {
    if (Place(office.at) == place_) return office;
  }
  return {};
}

// [city.wildcard.collect]
void Traveller::collect() {
  if (!place_.is_building() || !has_wildcard(place_.position())) {
    throw Refusal("no Wildcard lies at " + describe(city_, place_));
  }
  collected_.insert({city_.seed(), place_.position()});
  ++purse_;
}

// [city.office.buy]
Office Traveller::buy() {
  const std::optional<Office> office = office_here();
  if (!office) throw Refusal("there is no office at " + describe(city_, place_));
  const std::string goods = std::string(name(office->transport)) + " level " + std::to_string(office->level);
  const int owned = levels_[office->transport];
  if (owned != office->level - 1) {
    throw Refusal(goods + (owned < office->level ? " needs the level before it" : " is already bought"));
  }
  if (purse_ < office->price) {
    throw Refusal(goods + " costs " + std::to_string(office->price) + " in Wildcards, and the purse holds " +
                  std::to_string(purse_));
  }
  purse_ -= office->price;
  levels_.set(office->transport, office->level);
  return *office;
}

}  // namespace tycho::city
