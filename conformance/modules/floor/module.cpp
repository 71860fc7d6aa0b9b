#include "conformance/runner/module.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/floor/census.hpp"

namespace tycho::conformance {
namespace {

using floors::Tally;

constexpr int fewest_hallways = 15, most_hallways = 35;

// A start on a hallway that only some floors have is refused, with every call, by an implementation whose floor lacks
// it.
bool is_start_rightly_refused(Trial& trial, std::size_t last_step) {
  const std::size_t first = start_of_request(trial.test, last_step);
  for (std::size_t step = first; step < trial.size() && (step == first || !trial.test.steps[step].starts_again());
       ++step) {
    if (!is_refusal(trial.raw_result(step))) return false;
  }
  return !floors::is_accepted(given_at(trial.test, last_step), fewest_hallways);
}

void judge_favours(Trial& trial, std::size_t step, const Value&) {
  if (!is_start_rightly_refused(trial, step)) floors::check_favours(trial, step);
}

void judge_plan(Trial& trial, std::size_t step, const Value&) {
  Tally unused;
  if (!is_start_rightly_refused(trial, step)) floors::check_plan(trial, step, unused);
}

void judge_visit(Trial& trial, std::size_t step, const Value&) {
  Tally unused;
  if (!is_start_rightly_refused(trial, step)) floors::check_visit(trial, step, unused);
}

// Judges every step so far and tests their choices, then holds counts over them, or their ratios, within bounds.
void judge_census(Trial& trial, std::size_t step, const Value& parameters) {
  Tally tally = floors::take_census(trial, step);
  if (!parameters.has("bounds")) return;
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

// On a given layout, all is certain until the tube has run. After that, even a refusal hangs on its choices.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& /*results*/) {
  const Value& given = given_at(test, step);
  if (test.level == Level::lockstep || !floors::is_accepted(given, most_hallways)) return {};
  const std::string& op = test.steps[step].op;
  if (op == "plan" || op == "favours") return floors::is_accepted(test.steps[step]) ? judge_named(op) : Value();
  if (!given.has("layout")) {
    floors::visited_plan_step(test, step);
    return judge_named("visit");
  }
  const auto is_ride = [](const Step& each) { return each.op == "ride"; };
  return std::any_of(&test.steps[start_of_request(test, step)], &test.steps[step] + 1, is_ride) ? judge_named("visit")
                                                                                                : Value();
}

}  // namespace

Module floor_module() {
  return {.name = "floor",
          .judges = {{"favours", {}, {}, judge_favours},
                     {"plan", {}, {}, judge_plan},
                     {"visit", {}, {}, judge_visit},
                     {"census", {}, {"bounds"}, judge_census}},
          .judge_for = judge_for};
}

}  // namespace tycho::conformance
