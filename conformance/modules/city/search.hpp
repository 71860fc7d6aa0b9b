#pragma once

#include <optional>
#include <queue>
#include <vector>

#include "conformance/modules/city/model.hpp"

namespace tycho::conformance::city_model {

// A plain Dijkstra over every hop of the model, a place at a time.
class Search {
 public:
  // The place must exist, and `levels` be in range.
  Search(const Town& town, const Place& from, const Value& levels);

  // The nearest place that it has not answered yet. Empty when no more can be reached.
  std::optional<Place> next();
  // Goes on to that place, and answers its time.
  std::optional<int> run_to(const Place& to);
  // For a place that `next` has answered: a quickest journey's places, from it back to the start.
  std::vector<Place> way_back(const Place& to) const;

  // What any plain Dijkstra does to get so far.
  struct Work {
    std::size_t places = 0, rides = 0;
  };
  const Work& work() const { return work_; }

 private:
  struct Arrival {
    int time = -1, from = -1;
  };
  void offer(int node, int time, int from);

  const Town& town_;
  Value levels_;
  std::vector<int> quarters_;  // Of its time at level 1, that each transport takes. 0 where it is locked.
  std::vector<std::vector<Arrival>> blocks_;  // Each is filled when the search first comes to it.
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open_;
  int now_ = 0;
  Work work_;
};

}  // namespace tycho::conformance::city_model
