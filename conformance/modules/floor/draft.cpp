#include "conformance/modules/floor/draft.hpp"

#include <algorithm>

namespace tycho::conformance::floors {
namespace {

// The way that puts an end, or a middle, into a junction. Empty where there is none.
const char* way_into(int middles, bool by_an_end) {
  if (middles >= 2) return by_an_end ? "intersectionBranch" : "complexIntersection";
  if (!by_an_end) return "";
  return middles == 1 ? "splitBranch" : "branch";
}

// What some hallways have free.
struct FreePoints {
  bool end = false, middle = false, uncrowded_middle = false;

  void add(const Draft& draft, int hallway) {
    end |= draft.free_ends(hallway) > 0;
    middle |= draft.free_middles(hallway) > 0;
    uncrowded_middle |= !draft.is_crowded(hallway);
  }
};

void offer(Possible& possible, const char* name, bool surely, bool perhaps = false) {
  if (surely) possible.surely.insert(name);
  if (perhaps && !surely) possible.perhaps.insert(name);
}

}  // namespace

std::string way_between(const Draft& draft, Point from, Point to) {
  if (const Points* junction = draft.junction_at(to)) return way_into(middles_in(*junction), from.is_end());
  if (from.is_end()) return to.is_end() ? "lengthening" : "split";
  return to.is_end() ? "" : "intersection";
}

std::string fate_between(const Draft& draft, Point from, Point to) {
  if (draft.junction_at(to) != nullptr) return "junction";
  if (from.hallway == to.hallway) return to.is_end() ? "loop" : "";
  return to.is_end() ? "lengthening" : "split";
}

Possible possible_ways(const Draft& draft, int hallway, bool to_unattached) {
  const std::vector<bool> own_group = draft.reached_from(hallway);
  const auto is_target = [&](int other) { return !own_group[other] && draft.is_unattached(other) == to_unattached; };
  FreePoints from, to;
  from.add(draft, hallway);
  for (int other = 0; other < draft.hallways(); ++other) {
    if (is_target(other)) to.add(draft, other);
  }
  std::set<int> middle_counts;
  for (const Points& junction : draft.junctions()) {
    if (is_target(junction.begin()->hallway)) middle_counts.insert(std::min(middles_in(junction), 2));
  }
  Possible ways;
  offer(ways, "lengthening", from.end && to.end);
  offer(ways, "split", from.end && to.uncrowded_middle, from.end && to.middle);
  offer(ways, "intersection", from.uncrowded_middle && to.uncrowded_middle, from.middle && to.middle);
  for (const int middles : middle_counts) offer(ways, way_into(middles, true), from.end);
  if (middle_counts.contains(2)) offer(ways, "complexIntersection", from.uncrowded_middle, from.middle);
  return ways;
}

Possible possible_fates(const Draft& draft, Point end) {
  FreePoints to;
  for (int other = 0; other < draft.hallways(); ++other) {
    if (other != end.hallway) to.add(draft, other);
  }
  Possible fates{{"deadEnd", "junction"}};
  offer(fates, "loop", draft.free_ends(end.hallway) == 2);
  offer(fates, "lengthening", to.end);
  offer(fates, "split", to.uncrowded_middle, to.middle);
  return fates;
}

std::string one_favoured(const std::set<std::string>& names, const Value& weights) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return weights.integer(name, 0) > 0; });
  return found == names.end() ? "" : *found;
}

}  // namespace tycho::conformance::floors
