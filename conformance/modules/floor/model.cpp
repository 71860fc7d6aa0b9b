#include "conformance/modules/floor/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conformance/runner/load/files.hpp"

namespace tycho::conformance::floors {
namespace {

constexpr double last_seed = 0xffffffff, last_storey = 999;

bool is_within(const Value& number, double least, double most) {
  return number.is_null() || (number.as_number() >= least && number.as_number() <= most);
}

bool are_accepted(const Value& favours) {
  const auto are_weights = [&](const char* key, const std::vector<std::string>& names) {
    return std::ranges::all_of(names, [&](const std::string& name) { return is_within(favours[key][name], 0, 1000); });
  };
  return is_within(favours["unattached"], 0, 100) && is_within(favours["hubChance"], 0, 50) &&
         are_weights("ways", way_names) && are_weights("fates", fate_names);
}

bool is_point(const Value& pair, double hallways) {
  return is_within(pair[0], 0, hallways - 1) && is_within(pair[1], 0, last_point);
}

bool is_layout(const Value& layout) {
  Points used;
  for (const Value& junction : layout.list("junctions")) {
    if (junction["points"].size() < 2) return false;
    for (const Value& pair : junction.list("points")) {
      if (!is_point(pair, layout.number("hallways")) || !used.insert(point_from(pair)).second) return false;
    }
  }
  return is_within(layout["hallways"], 2, 100);
}

}  // namespace

Point point_from(const Value& pair) { return {pair.coordinate(0), pair.coordinate(1)}; }

Points points_of(const Value& junction) {
  Points spots;
  for (const Value& pair : junction.list("points")) spots.insert(point_from(pair));
  return spots;
}

int middles_in(const Points& junction) {
  return static_cast<int>(std::ranges::count_if(junction, [](Point spot) { return !spot.is_end(); }));
}

std::string label_of(const Points& junction) {
  const int middles = middles_in(junction), ends = static_cast<int>(junction.size()) - middles;
  if (middles >= 3) return "complexIntersection";
  if (middles == 2) return ends == 0 ? "intersection" : "intersectionBranch";
  if (middles == 1) return ends == 1 ? "split" : "splitBranch";
  if (ends >= 3) return "branch";
  return junction.begin()->hallway == junction.rbegin()->hallway ? "loop" : "lengthening";
}

bool is_served(const Value& junction) {
  return junction["hub"].integer("staircases", 0) > 0 || junction["hub"].integer("elevators", 0) > 0;
}

PlanKey visited_plan(const Value& given) { return {given.whole("seed", 0), given.integer("storey", 0)}; }

PlanKey plan_asked(const Case& test, std::size_t step) {
  const Value& args = test.steps[step].args;
  const PlanKey own = args.has(0) && args.has(1) ? PlanKey() : visited_plan(given_at(test, step));
  return {args.whole(1, own.seed), args.integer(0, own.storey)};
}

bool have_same_building(const Case& test, std::size_t step, std::size_t other_step) {
  const Value &given = given_at(test, step), &other = given_at(test, other_step);
  return std::ranges::all_of(std::array{"staircases", "elevators", "hallways", "favours"},
                             [&](const char* key) { return given[key] == other[key]; });
}

std::size_t visited_plan_step(const Case& test, std::size_t needing_step) {
  const PlanKey key = visited_plan(given_at(test, needing_step));
  const std::size_t first = start_of_request(test, needing_step);
  for (std::size_t count = 0; count < test.steps.size(); ++count) {
    const std::size_t step = (first + count) % test.steps.size();
    if (test.steps[step].op != "plan" || !is_accepted(test.steps[step])) continue;
    if (given_at(test, step) == given_at(test, first) && plan_asked(test, step) == key) return step;
  }
  throw CannotRun(
      fmt::format("case {}, step {}: each implementation makes its own floor, so to judge a visit the case "
                  "needs a `layout`, or a `plan` step for that floor",
                  test.id, needing_step + 1));
}

std::int64_t favours_seed(const Case& test, std::size_t step) {
  const Value& args = test.steps[step].args;
  return args.has(0) ? args.whole(0) : given_at(test, step).whole("seed", 0);
}

std::optional<std::size_t> earlier_favours(Trial& trial, std::size_t step, std::int64_t seed) {
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != "favours" || is_refusal(trial.raw_result(earlier))) continue;
    if (favours_seed(trial.test, earlier) != seed) continue;
    if (given_at(trial.test, earlier)["favours"] == given_at(trial.test, step)["favours"]) return earlier;
  }
  return {};
}

Value known_favours(Trial& trial, std::size_t step, std::int64_t seed) {
  const std::optional<std::size_t> told = earlier_favours(trial, step, seed);
  return told ? trial.result(*told) : given_at(trial.test, step)["favours"];
}

bool is_accepted(const Value& given, int seeded_hallways) {
  const double hallways = given["layout"].number("hallways", given.number("hallways", seeded_hallways));
  return is_within(given["seed"], 0, last_seed) && is_within(given["storey"], 0, last_storey) &&
         is_within(given["staircases"], 0, 100) && is_within(given["elevators"], 0, 100) &&
         is_within(given["hallways"], 2, 100) && are_accepted(given["favours"]) &&
         (!given.has("layout") || is_layout(given["layout"])) && is_point(given["at"], hallways);
}

bool is_accepted(const Step& step) {
  if (step.op == "favours") return is_within(step.args[0], 0, last_seed);
  return is_within(step.args[0], 0, last_storey) && is_within(step.args[1], 0, last_seed);
}

}  // namespace tycho::conformance::floors
