#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/judge/trial.hpp"

// What the judges and properties of the module `floor` share.
namespace tycho::conformance::floors {

inline constexpr int last_point = 20;

inline const std::vector<std::string> way_names{
    "lengthening", "split", "intersection", "branch", "splitBranch", "intersectionBranch", "complexIntersection"};
inline const std::vector<std::string> fate_names{"deadEnd", "loop", "lengthening", "split", "junction"};

struct Point {
  int hallway = 0, along = 0;

  bool is_end() const { return along == 0 || along == last_point; }
  Value value() const { return list({hallway, along}); }
  std::string text() const { return "[" + std::to_string(hallway) + ", " + std::to_string(along) + "]"; }
  auto operator<=>(const Point&) const = default;
};
using Points = std::set<Point>;

Point point_from(const Value& pair);
// A junction's points, from a plan or a layout.
Points points_of(const Value& junction);
int middles_in(const Points& junction);
std::string label_of(const Points& junction);
// Whether a junction is a hub with a staircase or an elevator.
bool is_served(const Value& junction);

// The seed of the building, and the storey, that a `plan` step asks for.
std::pair<std::int64_t, int> plan_asked(const Trial& trial, std::size_t step);

// How often things happened, by the names that the `census` judge takes.
using Tally = std::map<std::string, int>;

void check_favours(Trial& trial, std::size_t step);
// Checks the result of a `plan` step against every rule that one plan can show, and adds to the tally.
void check_plan(Trial& trial, std::size_t step, Tally& tally);
// Phase 4 of the same.
void check_hubs(Trial& trial, std::size_t step, const Value& favours, Tally& tally);
// Follows the visitor through every step up to this one.
void check_visit(Trial& trial, std::size_t last_step, Tally& tally);

}  // namespace tycho::conformance::floors
