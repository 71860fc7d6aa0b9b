#include "tycho/path/detail/network.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <queue>
#include <utility>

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

// For each place, what is still to pay from there to the goal, or less. It is added up backwards, so it rounds
// differently from a route's own sum.
std::vector<double> least_remainders(const Network& network, int start, int goal) {
  Network reversed(network.size());
  for (int place = 0; place < std::ssize(network); ++place) {
    for (const Exit& exit : network[place]) reversed[exit.to].push_back({exit.link, place, exit.cost});
  }
  std::vector<double> remainders = least_sums(reversed, goal, 0, start, std::vector<bool>(network.size()));
  for (double& remainder : remainders) remainder = std::min(remainder, remainders[start]);
  return remainders;
}

}  // namespace

// [path.route.tie] [path.route.tie-whole] The method of spec/path.md: at each place, take the first link from which
// Dijkstra still reaches the goal at the least cost. Links that are clearly too dear are ruled out without a search.
std::optional<std::vector<Exit>> first_cheapest_route(const Network& network, int start, int goal) {
  const double cost = least_sums(network, start, 0, goal, std::vector<bool>(network.size()))[goal];
  if (cost == never) return std::nullopt;

  // A route has fewer links than there are places, and each addition rounds once forwards and once backwards.
  const double too_dear = cost * (1 + 2 * std::numeric_limits<double>::epsilon() * static_cast<double>(network.size()));
  const std::vector<double> remainders = least_remainders(network, start, goal);

  const auto follow = [&](bool searching) -> std::optional<std::vector<Exit>> {
    std::vector<bool> visited(network.size());
    std::vector<Exit> route;
    double sum = 0;
    for (int place = start; place != goal; place = route.back().to) {
      visited[place] = true;
      const auto may_tie = [&](const Exit& exit) {
        return !visited[exit.to] && sum + exit.cost + remainders[exit.to] <= too_dear;
      };
      const auto keeps_the_cost = [&](const Exit& exit) {
        return !searching || least_sums(network, exit.to, sum + exit.cost, goal, visited)[goal] == cost;
      };
      std::vector<Exit> candidates;
      std::ranges::copy_if(network[place], std::back_inserter(candidates), may_tie);
      if (candidates.empty()) return std::nullopt;
      // One of them keeps the cost, so the last needs no search.
      route.push_back(*std::find_if(candidates.begin(), std::prev(candidates.end()), keeps_the_cost));
      sum += route.back().cost;
    }
    return sum == cost ? std::optional(route) : std::nullopt;
  };
  // If the first candidates alone arrive at the least cost, every one of those searches would have said yes.
  const auto unsearched = follow(false);
  return unsearched ? unsearched : follow(true);
}

}  // namespace tycho::path
