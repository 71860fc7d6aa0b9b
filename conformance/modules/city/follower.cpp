// Follows a case through its cities. Where the implementation was free to choose, it checks the choice and goes along
// with it. What hangs on a choice that the case never asked about is checked so far as it can be, and then taken as
// told.

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <set>

#include "conformance/modules/city/buildings.hpp"
#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/search.hpp"
#include "conformance/modules/city/sites.hpp"
#include "conformance/modules/city/streets.hpp"

namespace tycho::conformance::city_judges {
namespace {

using city_model::Place;
using city_model::place_of;
using city_model::Town;

struct KnownCity {
  KnownCity(Trial& trial, const Town& its)
      : town(its), streets(trial, town), sites(trial, town), buildings(trial, town) {}
  Town town;
  Streets streets;
  Sites sites;
  Buildings buildings;
};
using KnownCities = std::map<std::pair<std::int64_t, int>, KnownCity>;  // By seed and size.

// Where neither is known, it is in the street by some building.
struct Whereabouts {
  std::optional<Place> place;
  std::optional<int> site;
};

struct Traveller {
  explicit Traveller(const Value& given)
      : seed(given.whole("seed")),
        at(given.has("at") ? Whereabouts{place_of(given["at"])} : Whereabouts{.site = start_site}),
        purse(given.integer("purse", 0)),
        levels(given["levels"]) {}

  std::int64_t seed;
  Whereabouts at;
  std::int64_t clock = 0, purse;
  std::optional<Value> levels;                       // Unknown after a purchase at an unknown office.
  std::set<std::pair<std::int64_t, int>> collected;  // By seed and site.
  std::set<std::int64_t> cities_with_unknown_finds;
};

class Follower {
 public:
  // For one request.
  Follower(Trial& trial, const Value& given, KnownCities& cities)
      : trial_(trial), town_(given), cities_(cities), me_(given) {}

  // A step that is only recalled has been judged before, so its refusal and its journey's time are believed.
  void follow(std::size_t step, bool is_recalled) {
    step_ = step;
    is_recalled_ = is_recalled;
    const std::string& op = trial_.op(step);
    const Value& args = trial_.args(step);
    if (is_recalled && was_refused() && !(op == "locate" && args[0].is_text())) return;
    if (op == "streets") city().streets.read_list(step);
    if (op == "address") city().streets.read_address(step);
    if (op == "locate") city().streets.read_location(step);
    if (op == "building") city().buildings.read_building(step);
    if (op == "citySeed") city().buildings.read_city_seed(step);
    if (op == "start" || op == "offices" || op == "wildcards") city().sites.read(step);
    if (op == "traveller") report();
    if (op == "walk") walk(city_model::heading_of(args.text(0)), args.coordinate(1));
    if (op == "ride") ride(args.text(0), place_of(args[1]));
    if (op == "travel") travel(args[0]);
    if (op == "depart") depart(args.text(0), args.number(1));
    if (op == "collect") collect();
    if (op == "buy") buy();
  }

 private:
  KnownCity& city() { return cities_.try_emplace({me_.seed, town_.size}, trial_, town_).first->second; }
  bool was_refused() const { return is_refusal(trial_.raw_result(step_)); }
  void want_refusal(const char* rule) const { trial_.want(step_, any_refusal(), rule); }

  std::optional<Place> place(const Whereabouts& at) { return at.site ? city().sites.place_of(*at.site) : at.place; }

  void arrive(const Whereabouts& to, int time, const char* rule) {
    trial_.want(step_, time, rule);
    me_.at = to;
    me_.clock += time;
  }

  void arrive_as_told(const Whereabouts& to, const char* rule) {
    const int time = trial_.result(step_).as_integer();
    if (time < 0) trial_.fail(step_, rule, fmt::format("it takes {} s", time));
    arrive(to, time, rule);
  }

  void report() {
    const char* rule = "city.traveller.start";
    const Value& told = trial_.result(step_);
    if (!place(me_.at) && me_.at.site) city().sites.learn(step_, *me_.at.site, told["at"]);
    if (!place(me_.at)) {
      me_.at.place = place_of(told["at"]);
      if (!me_.at.place->is_in_street() || !town_.has(*me_.at.place))
        trial_.fail(step_, "city.traveller.walk", "a walk has led to no building, but to " + to_json(told["at"]));
    }
    if (!me_.levels && !city_model::are_in_range(told["levels"]))
      trial_.fail(step_, "city.level.range", "the levels are " + to_json(told["levels"]));
    if (!me_.levels) me_.levels = told["levels"];
    Value unlocked = object();
    for (const char* transport : city_model::lockable) {
      if (me_.levels->integer(transport, 0) > 0) unlocked.set(transport, (*me_.levels)[transport]);
    }
    const Value at = value_of(place(me_.at).value_or(Place()));
    trial_.want(step_, object({{"at", at}, {"clock", me_.clock}, {"purse", me_.purse}, {"levels", unlocked}}), rule);
  }

  void walk(int heading, int amount) {
    const char* rule = "city.traveller.walk";
    const std::optional<Place> from = place(me_.at);
    if (std::abs(amount) > 6 || (from && !from->is_in_street())) return want_refusal(rule);
    if (!from) {
      if (!was_refused()) arrive(amount == 0 ? me_.at : Whereabouts(), 60 * std::abs(amount), rule);
      return;
    }
    const auto walked = town_.walk(*from, heading, amount);
    walked ? arrive({walked->to}, 60 * std::abs(amount), rule) : want_refusal(rule);
  }

  void ride(const std::string& by, const Place& to) {
    const char* rule = "city.traveller.ride";
    const std::optional<Place> from = place(me_.at);
    if (!town_.has(to)) return want_refusal("city.place.exists");
    if (!from || !me_.levels) {
      if (!was_refused()) arrive_as_told({to}, rule);
      return;
    }
    for (const city_model::Hop& hop : town_.hops_between(*from, to, *me_.levels)) {
      if (hop.by == by) return arrive({to}, hop.time, rule);
    }
    want_refusal(rule);
  }

  std::optional<Whereabouts> destination(const Value& target) const {
    if (target.is_list())
      return town_.has(place_of(target)) ? std::optional(Whereabouts{place_of(target)}) : std::nullopt;
    const bool is_office = target.has("office");
    const int index = target.coordinate(is_office ? "office" : "wildcard");
    const int site = (is_office ? first_office : first_wildcard) + index;
    if (index < 0 || site >= (is_office ? first_wildcard : site_count)) return {};
    return Whereabouts{.site = site};
  }

  void travel(const Value& target) {
    const char* rule = "city.traveller.travel";
    const std::optional<Whereabouts> goal = destination(target);
    if (!goal) return want_refusal(rule);
    const std::optional<Place> from = place(me_.at), to = place(*goal);
    if (from && to && me_.levels && !is_recalled_) {
      const std::optional<int> time = city_model::Search(town_, *from, *me_.levels).run_to(*to);
      return time ? arrive(*goal, *time, rule) : want_refusal(rule);
    }
    const bool feet_suffice = (!from || from->is_in_street()) && (!to || to->is_in_street());
    if (feet_suffice || !was_refused()) arrive_as_told(*goal, rule);
  }

  void depart(const std::string& link, double seed) {
    const char* rule = "city.link.depart";
    const std::optional<Place> from = place(me_.at);
    const city_model::Departure departure = town_.departure(link);
    if (seed < 0 || seed > city_model::last_seed || !from || !town_.leaves_from(link, *from)) return want_refusal(rule);
    if (me_.levels ? me_.levels->integer(departure.by, 0) == 0 : was_refused()) return want_refusal(rule);
    arrive({departure.arrival}, departure.time, rule);
    me_.seed = static_cast<std::int64_t>(seed);
  }

  // The site of that range of numbers where the traveller stands: -1 for none, and empty where it is unknown.
  std::optional<int> site_here(int first, int end) {
    const std::optional<Place> at = place(me_.at);
    const std::optional<int> site = me_.at.site || !at ? me_.at.site : city().sites.site_at(*at);
    if (site) return *site >= first && *site < end ? *site : -1;
    if (at && (!at->is_in_street() || city().sites.knows_all(first, end))) return -1;
    return {};
  }

  void collect() {
    const char* rule = "city.wildcard.collect";
    const std::optional<int> site = site_here(first_wildcard, site_count);
    if (site && (*site < 0 || me_.collected.contains({me_.seed, *site}))) return want_refusal(rule);
    if (was_refused() && (!site || me_.cities_with_unknown_finds.contains(me_.seed))) return;
    trial_.want(step_, ++me_.purse, rule);
    if (site) me_.collected.insert({me_.seed, *site});
    if (!site) me_.cities_with_unknown_finds.insert(me_.seed);
  }

  void buy() {
    const char* rule = "city.office.buy";
    const std::optional<int> site = site_here(first_office, first_wildcard);
    if (site == -1) return want_refusal(rule);
    if (site && me_.levels) {
      const city_model::Sale& sale = sale_at(*site);
      if (me_.levels->integer(sale.transport, 0) != sale.level - 1 || me_.purse < sale.price) return want_refusal(rule);
      trial_.want(step_, me_.purse -= sale.price, rule);
      me_.levels->set(sale.transport, sale.level);
    } else if (!was_refused()) {
      const int left = trial_.result(step_).as_integer();
      if (left < 0 || left >= me_.purse)
        trial_.fail(step_, rule, fmt::format("a purchase has left {} of a purse of {}", left, me_.purse));
      me_.purse = left;
      me_.levels.reset();
    }
  }

  Trial& trial_;
  const Town town_;
  KnownCities& cities_;
  Traveller me_;
  std::size_t step_ = 0;
  bool is_recalled_ = false;
};

}  // namespace

void follow(Trial& trial, std::size_t first_step, std::size_t last_step) {
  KnownCities cities;
  std::optional<Follower> follower;
  for (std::size_t step = 0; step <= last_step; ++step) {
    if (step == 0 || trial.test.steps[step].starts_again()) {
      const Value& given = given_at(trial.test, step);
      follower.reset();
      if (city_model::is_accepted(given)) follower.emplace(trial, given, cities);
    }
    if (follower) follower->follow(step, step < first_step);
    if (!follower && step >= first_step) trial.want(step, any_refusal(), "");
  }
}

}  // namespace tycho::conformance::city_judges
