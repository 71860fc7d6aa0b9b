#include "tycho/path/detail/network.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "tycho/common/refusal.hpp"

namespace tycho::path {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// [path.route.cheapest] Dijkstra: the least sum at each place, for one who is at `start` with `sum` and keeps off the
// barred places. It is exact up to the goal's sum. Rounding does no harm, as a lesser sum never becomes the greater.
std::vector<double> least_sums(const Network& network, int start, double sum, int goal,
                               const std::vector<bool>& barred) {
  std::vector<double> least(network.size(), never);
  using Arrival = std::pair<double, int>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
  open.emplace(least[start] = sum, start);
  while (!open.empty() && open.top().first < least[goal]) {
    const auto [so_far, place] = open.top();
    open.pop();
    if (so_far > least[place]) continue;
    for (const Exit& exit : network[place]) {
      const double total = so_far + exit.cost;
      if (!barred[exit.to] && total < least[exit.to]) open.emplace(least[exit.to] = total, exit.to);
    }
  }
  return least;
}

// [path.route.tie] Depth first, lowest link first: the first route that arrives at the least cost is the answer.
// Where sums are exact, no place is entered twice.
class TieBreaker {
 public:
  TieBreaker(const Network& network, int goal, std::vector<double> least)
      : network_(network),
        goal_(goal),
        least_(std::move(least)),
        cost_(least_[goal]),
        // [path.route.tie-whole] Each later addition can round away one last bit of a dearer beginning.
        slack_(cost_ * std::numeric_limits<double>::epsilon() * static_cast<double>(network.size())),
        on_route_(network.size()),
        dead_from_(network.size(), never),
        entries_(network.size()) {}

  std::vector<Exit> route_from(int start) {
    enter(start, 0);
    while (stops_.back().place != goal_) {
      Stop& stop = stops_.back();
      if (stop.exits_tried == network_[stop.place].size()) {
        back_out();
        continue;
      }
      const Exit& exit = network_[stop.place][stop.exits_tried++];
      const double sum = stop.sum + exit.cost;
      if (is_promising(exit.to, sum)) enter(exit.to, sum);
    }
    stops_.pop_back();
    std::vector<Exit> exits;
    for (const Stop& stop : stops_) exits.push_back(network_[stop.place][stop.exits_tried - 1]);
    return exits;
  }

 private:
  struct Stop {
    int place;
    double sum;
    std::size_t exits_tried = 0;
  };

  // A dead end is tried again at a lesser sum. That could happen exponentially often where one huge cost swallows the
  // others, so past this many entries a place is entered only if Dijkstra reaches the goal from it.
  static constexpr int entries_on_trust = 64;
  static constexpr std::size_t max_places_searched = 1 << 24;

  void enter(int place, double sum) {
    stops_.push_back({place, sum});
    on_route_[place] = true;
    ++entries_[place];
  }

  void back_out() {
    const Stop& stop = stops_.back();
    on_route_[stop.place] = false;
    dead_from_[stop.place] = stop.sum;
    stops_.pop_back();
  }

  bool is_promising(int place, double sum) {
    if (on_route_[place] || sum >= dead_from_[place] || sum > std::min(cost_, least_[place] + slack_)) return false;
    return entries_[place] < entries_on_trust || leads_to_goal(place, sum);
  }

  bool leads_to_goal(int place, double sum) {
    places_searched_ += network_.size();
    if (places_searched_ > max_places_searched)
      throw Refusal("too many routes tie only by the rounding of their costs");
    const std::vector<double> least = least_sums(network_, place, sum, goal_, on_route_);
    if (least[goal_] == cost_) return true;
    std::ranges::transform(dead_from_, least, dead_from_.begin(), std::ranges::min);
    return false;
  }

  const Network& network_;
  int goal_;
  std::vector<double> least_;
  double cost_, slack_;
  std::vector<Stop> stops_;
  std::vector<bool> on_route_;
  std::vector<double> dead_from_;  // With this sum or more, a place leads to no cheapest route.
  std::vector<int> entries_;
  std::size_t places_searched_ = 0;
};

}  // namespace

std::optional<std::vector<Exit>> first_cheapest_route(const Network& network, int start, int goal) {
  std::vector<double> least = least_sums(network, start, 0, goal, std::vector<bool>(network.size()));
  if (least[goal] == never) return std::nullopt;
  return TieBreaker(network, goal, std::move(least)).route_from(start);
}

}  // namespace tycho::path
