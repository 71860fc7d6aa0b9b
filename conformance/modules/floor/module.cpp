#include "conformance/modules/floor/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace floors {

Point point_from(const Value& pair) {
  if (pair.items().size() != 2) throw BadValue("a point is [hallway, along], not " + to_brief_json(pair, 80));
  return {pair.integer(0), pair.integer(1)};
}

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

std::pair<std::int64_t, int> plan_asked(const Trial& trial, std::size_t step) {
  const Value& given = trial.test.given;
  return {trial.args(step).whole(1, given.whole("seed", 0)), trial.args(step).integer(0, given.integer("storey", 0))};
}

}  // namespace floors
namespace {

using floors::Tally;

void judge_favours(Trial& trial, std::size_t step, const Value&) { floors::check_favours(trial, step); }

void judge_plan(Trial& trial, std::size_t step, const Value&) {
  Tally unused;
  floors::check_plan(trial, step, unused);
}

void judge_visit(Trial& trial, std::size_t step, const Value&) {
  Tally unused;
  floors::check_visit(trial, step, unused);
}

bool is_visitors(const std::string& op) { return op != "plan" && op != "favours"; }

Tally census_of(Trial& trial, std::size_t last_step) {
  Tally tally;
  for (std::size_t step = 0; step <= last_step; ++step) {
    const std::string& op = trial.op(step);
    if (is_visitors(op) || (step < last_step && is_refusal(trial.raw_result(step)))) continue;
    op == "plan" ? floors::check_plan(trial, step, tally) : floors::check_favours(trial, step);
    bool is_new = true;
    for (std::size_t earlier = 0; earlier < step; ++earlier) is_new &= trial.raw_result(earlier) != trial.result(step);
    tally[op == "plan" ? "differentPlans" : "differentFavours"] += is_new;
  }
  if (is_visitors(trial.op(last_step))) floors::check_visit(trial, last_step, tally);
  return tally;
}

// Judges every step so far, then holds counts over them, or their ratios, within bounds.
void judge_census(Trial& trial, std::size_t step, const Value& parameters) {
  Tally tally = census_of(trial, step);
  for (const Value& bound : parameters.list("bounds")) {
    const std::string& counted = bound.text("of");
    const int count = tally[counted], total = bound.has("per") ? tally[bound.text("per")] : 1;
    const double least = bound.number("least", 0);
    const bool too_many = bound.has("most") && count > bound.number("most") * total;
    if (total > 0 && count >= least * total && !too_many) continue;
    const std::string among = bound.has("per") ? fmt::format(" to {} of {}", total, bound.text("per")) : "";
    const std::string ceiling = bound.has("most") ? fmt::format(" and at most {}", bound.number("most")) : "";
    trial.fail(step, "",
               fmt::format("the steps so far count {} of {}{}; want {}at least {}{}", count, counted, among,
                           bound.has("per") ? "a ratio of " : "", least, ceiling));
  }
}

// On a given layout, all is certain until the tube has run.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  if (is_refusal(results[step])) return {};
  if (test.level == Level::lockstep) return {};
  const std::string& op = test.steps[step].op;
  if (!is_visitors(op)) return object({{op, object()}});
  const auto is_ride = [](const Step& each) { return each.op == "ride"; };
  const bool is_certain = test.given.has("layout") && std::none_of(&test.steps[0], &test.steps[step] + 1, is_ride);
  return is_certain ? Value() : object({{"visit", object()}});
}

}  // namespace

Module floor_module() {
  return {.name = "floor",
          .judges = {{"favours", {}, {}, judge_favours},
                     {"plan", {}, {}, judge_plan},
                     {"visit", {}, {}, judge_visit},
                     {"census", {"bounds"}, {}, judge_census}},
          .judge_for = judge_for};
}

}  // namespace tycho::conformance
