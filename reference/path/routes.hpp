#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tycho/path/detail/network.hpp"

namespace tycho::path {

// No sum of such costs overflows.
inline constexpr double max_link_cost = 1e298;

enum class Ways { both, one };

// Throws Refusal for a cost under 0 or over `max_link_cost`.
void require_link_cost(double cost);

// Named places joined by links (spec/path.md). A leg is whatever the game wants back for a link that a route takes.
template <typename Leg = std::string>
class Routes {
 public:
  struct Route {
    double cost = 0;
    std::vector<std::string> places;  // Both ends included.
    std::vector<Leg> legs;            // Of the links that have one.
  };

  // [path.link.ways]
  void link(std::string_view a, std::string_view b, double cost, std::optional<Leg> leg = {}, Ways ways = Ways::both) {
    require_link_cost(cost);
    const int link = static_cast<int>(legs_.size()), from = add_place(a), to = add_place(b);
    legs_.push_back(std::move(leg));
    network_[from].push_back({link, to, cost});
    if (ways == Ways::both) network_[to].push_back({link, from, cost});
  }

  // Empty where a place is unknown or there is no route.
  std::optional<Route> route(std::string_view a, std::string_view b) const {
    const auto start = numbers_.find(a), goal = numbers_.find(b);
    if (start == numbers_.end() || goal == numbers_.end()) return std::nullopt;  // [path.route.none]
    const auto exits = first_cheapest_route(network_, start->second, goal->second);
    if (!exits) return std::nullopt;

    Route route{.places = {start->first}};  // [path.route.same-place]
    for (const Exit& exit : *exits) {
      route.cost += exit.cost;  // [path.route.cost]
      route.places.push_back(names_[exit.to]);
      if (const auto& leg = legs_[exit.link]) route.legs.push_back(*leg);  // [path.route.legs]
    }
    return route;
  }

 private:
  // [path.link.places]
  int add_place(std::string_view name) {
    const auto [entry, is_new] = numbers_.emplace(name, static_cast<int>(names_.size()));
    if (is_new) {
      names_.emplace_back(name);
      network_.emplace_back();
    }
    return entry->second;
  }

  std::map<std::string, int, std::less<>> numbers_;
  std::vector<std::string> names_;
  std::vector<std::optional<Leg>> legs_;  // By link.
  Network network_;
};

}  // namespace tycho::path
