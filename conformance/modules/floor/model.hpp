#pragma once

#include <cstddef>
#include <map>
#include <optional>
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

struct PlanKey {
  std::int64_t seed;
  int storey;
  auto operator<=>(const PlanKey&) const = default;
};
// What a `plan` step asks for, and what the visitor is on where there is no layout.
PlanKey plan_asked(const Case& test, std::size_t step);
PlanKey visited_plan(const Value& given);
// Whether the `given`s of two steps agree on all else that a plan may depend on.
bool have_same_building(const Case& test, std::size_t step, std::size_t other_step);
// The `plan` step that shows the visitor's floor. Throws CannotRun where there is none, naming the step that needs it.
std::size_t visited_plan_step(const Case& test, std::size_t needing_step);
std::int64_t favours_seed(const Case& test, std::size_t step);
// A `favours` step before this one that told of the same building.
std::optional<std::size_t> earlier_favours(Trial& trial, std::size_t step, std::int64_t seed);
// As much as is known at a step: what the implementation has said of this building, or else what the case gave.
Value known_favours(Trial& trial, std::size_t step, std::int64_t seed);

// Whether a `given` keeps the rules, on a floor of so many hallways if it leaves their count to the seed.
bool is_accepted(const Value& given, int seeded_hallways);
// The same for the arguments of a `plan` or a `favours` step.
bool is_accepted(const Step& step);

// How often things happened, by the names that the `census` judge takes.
using Tally = std::map<std::string, int>;

void check_favours(Trial& trial, std::size_t step);
// Checks the result of a `plan` step against every rule that one plan can show, and adds to the tally.
void check_plan(Trial& trial, std::size_t step, Tally& tally);
// Phase 4 of the same.
void check_hubs(Trial& trial, std::size_t step, const Value& favours, Tally& tally);

// A point at which the tube had a choice.
struct Fork {
  int choices, taken;
  std::pair<Point, Point> way_back;
  bool is_constrained;
  int bays_since_call, forks_since_call, forks_since_boarding;
};
// Follows the visitor through its request, up to this step, and answers its forks.
std::vector<Fork> check_visit(Trial& trial, std::size_t last_step, Tally& tally);

}  // namespace tycho::conformance::floors
