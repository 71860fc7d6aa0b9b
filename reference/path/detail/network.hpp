#pragma once

#include <optional>
#include <vector>

namespace tycho::path {

// One direction of a link.
struct Exit {
  int link;  // Links are numbered in the order added.
  int to;
  double cost;
};

// Each place's exits, in the order of their links. Places are numbered from 0.
using Network = std::vector<std::vector<Exit>>;

// The exits along the cheapest route, with ties settled by link numbers. Empty where there is no route.
std::optional<std::vector<Exit>> first_cheapest_route(const Network& network, int start, int goal);

}  // namespace tycho::path
