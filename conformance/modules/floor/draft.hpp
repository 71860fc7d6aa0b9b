#pragma once

#include "conformance/modules/floor/model.hpp"

namespace tycho::conformance::floors {

// A floor as it stands part of the way through its making.
class Draft {
 public:
  explicit Draft(int hallways) : neighbours_(hallways), used_ends_(hallways), used_middles_(hallways) {}

  int hallways() const { return static_cast<int>(neighbours_.size()); }
  const std::vector<Points>& junctions() const { return junctions_; }
  const Points* junction_at(Point spot) const {
    const auto found = junction_of_.find(spot);
    return found == junction_of_.end() ? nullptr : &junctions_[found->second];
  }
  bool is_dead(Point spot) const { return dead_.contains(spot); }
  bool is_free(Point spot) const { return !junction_of_.contains(spot) && !is_dead(spot); }
  int free_ends(int hallway) const { return 2 - used_ends_[hallway]; }
  int free_middles(int hallway) const { return last_point - 1 - used_middles_[hallway]; }
  bool is_crowded(int hallway) const { return used_middles_[hallway] >= 4; }
  bool is_unattached(int hallway) const { return neighbours_[hallway].empty(); }

  std::vector<bool> reached_from(int hallway) const {
    std::vector<bool> reached(hallways());
    for (std::vector<int> waiting{hallway}; !waiting.empty();) {
      const int next = waiting.back();
      waiting.pop_back();
      if (reached[next]) continue;
      reached[next] = true;
      waiting.insert(waiting.end(), neighbours_[next].begin(), neighbours_[next].end());
    }
    return reached;
  }

  void kill(Point end) {
    dead_.insert(end);
    ++used_ends_[end.hallway];
  }
  void join(Point from, Point to) {
    if (is_free(to)) {
      junctions_.emplace_back();
      enter(to, junctions_.size() - 1);
    }
    enter(from, junction_of_.at(to));
    neighbours_[from.hallway].push_back(to.hallway);
    neighbours_[to.hallway].push_back(from.hallway);
  }

 private:
  void enter(Point spot, std::size_t junction) {
    junctions_[junction].insert(spot);
    junction_of_[spot] = junction;
    ++(spot.is_end() ? used_ends_ : used_middles_)[spot.hallway];
  }

  std::vector<std::vector<int>> neighbours_;
  std::vector<int> used_ends_, used_middles_;
  std::vector<Points> junctions_;
  std::map<Point, std::size_t> junction_of_;
  Points dead_;
};

// The way or the fate that joins two points. Empty where there is none.
std::string way_between(const Draft& draft, Point from, Point to);
std::string fate_between(const Draft& draft, Point from, Point to);

// An implementation need not use the free middles of a crowded hallway, so some ways and fates are only perhaps
// possible.
struct Possible {
  std::set<std::string> surely, perhaps;
};
// To an unattached hallway, or to an attached one.
Possible possible_ways(const Draft& draft, int hallway, bool to_unattached);
Possible possible_fates(const Draft& draft, Point end);

// One of the names that has a weight above 0; empty if none has, or if the weights are unknown.
std::string one_favoured(const std::set<std::string>& names, const Value& weights);

}  // namespace tycho::conformance::floors
