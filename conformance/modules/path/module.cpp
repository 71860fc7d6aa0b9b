#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/path/route_judge.hpp"
#include "conformance/modules/path/scenario.hpp"
#include "conformance/modules/path/terrain.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace path {
namespace {

// Answers the walk's cost.
double require_legal(Trial& trial, std::size_t step, Tile from, Tile to) {
  const Terrain terrain(given_at(trial.test, step));
  const std::vector<Value>& tiles = trial.result(step).items();
  if (tiles.empty()) trial.fail(step, "path.find.walk", "result want a walk that ends on " + to.text() + ", got []");
  if (tile_in(tiles[0]) == from) {
    trial.fail(step, "path.find.walk", fmt::format("[0]    is the start, {}, which a walk leaves out", from.text()));
  }

  double cost = 0;
  Tile at = from;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const Tile next = tile_in(tiles[index]);
    if (const auto fault = terrain.step_fault(at, next)) {
      const bool snapped = index == 0 && from != tile_in(trial.args(step), 0);
      trial.fail(step, snapped && fault->rule == "path.find.walk" ? "path.find.snap" : fault->rule,
                 fmt::format("{:<6} the step from {}{} to {} {}", fmt::format("[{}]", index),
                             snapped ? "the snapped start " : "", at.text(), next.text(), fault->message));
    }
    cost += terrain.step_cost(at, next);
    at = next;
  }
  if (at != to) {
    trial.fail(step, to != tile_in(trial.args(step), 2) ? "path.find.snap" : "path.find.walk",
               fmt::format("end    want {}, got {}", to.text(), at.text()));
  }
  return cost;
}

void require_cheapest(Trial& trial, std::size_t step, double cost, const Value& parameters) {
  const double least = parameters.number("cost");
  if (std::abs(cost - least) <= least * parameters.number("within", cost_tolerance)) return;
  const Tile from = tile_in(parameters["from"]);
  const std::string hint =
      from == tile_in(trial.args(step), 0) ? "" : "\nhint   the start snaps to " + from.text() + "; does yours?";
  trial.fail(
      step, "path.find.cheapest",
      fmt::format("cost   want {:.10g}, got {:.10g}: the walk is legal, but {}{}", least, cost,
                  cost > least ? "not a cheapest one" : "cheaper than the case allows, so the case is wrong", hint));
}

void require_repeatable(Trial& trial, std::size_t step) {
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != trial.op(step) || trial.args(earlier) != trial.args(step)) continue;
    if (&given_at(trial.test, earlier) != &given_at(trial.test, step)) continue;
    const Value& before = trial.raw_result(earlier);
    const Value& now = trial.raw_result(step);
    if (before == now) return;
    trial.fail(step, "path.find.repeatable",
               fmt::format("result differs from that of the same call at step {}\nthen   {}\nnow    {}", earlier + 1,
                           to_brief_json(before, 200), to_brief_json(now, 200)));
  }
}

bool overflows_16_bits(const Case& test, std::size_t step) {
  const Value& args = test.steps[step].args;
  if (args[3] != Value() && args[3] != 16) return false;
  const std::vector<int> steps = steps_to_each_tile(Terrain(given_at(test, step)), tile_in(args), args[2]);
  return std::ranges::any_of(steps, [](int count) { return count > 32767; });
}

// No answer of this module changes a later one, so only an overflow makes a refusal one of several right answers.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  const std::string& op = test.steps[step].op;
  const bool is_must = test.level == Level::must;
  if (is_refusal(results[step])) {
    try {
      return is_must && op == "distances" && overflows_16_bits(test, step) ? judge_named("distances") : Value();
    } catch (const BadValue&) {
      return {};  // The map or the call is what was refused.
    }
  }
  if (op == "find") return findable(given_at(test, step), test.steps[step].args, test.level).judge();
  return is_must && op == "route" && hangs_on_rounding(test, step) ? judge_named("route") : Value();
}

}  // namespace

void judge_walk(Trial& trial, std::size_t step, const Value& parameters) {
  const Tile from = tile_in(parameters["from"]), to = tile_in(parameters["to"]);
  if (from == to) return trial.want(step, list({to.value()}), "path.find.same-tile");
  if (!trial.result(step).is_null()) {
    require_cheapest(trial, step, require_legal(trial, step, from, to), parameters);
  } else if (!parameters.boolean("orNull", false)) {
    const Value& args = trial.args(step);
    const bool capped = given_at(trial.test, step).number("cap", 0) != 0,
               snapped = from != tile_in(args, 0) || to != tile_in(args, 2);
    const char* const uncapped_rule = snapped ? "path.find.snap" : "path.find.none";
    trial.fail(step, capped ? cap_rule(trial.test.level) : uncapped_rule,
               fmt::format("result want a walk from {} to {} that costs {:.10g}, got null", from.text(), to.text(),
                           parameters.number("cost")));
  }
  require_repeatable(trial, step);
}

void judge_distances(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const Value& args = trial.args(step);
  const bool overflows = overflows_16_bits(trial.test, step);
  if (overflows && is_refusal(trial.raw_result(step))) return;
  trial.want(step, steps_to_each_tile(Terrain(given_at(trial.test, step)), tile_in(args), args[2]),
             overflows ? "path.distances.bits" : "");
}

}  // namespace path

Module path_module() {
  return {.name = "path",
          .judges = {{"path", {"from", "to", "cost"}, {"within", "orNull"}, path::judge_walk},
                     {"distances", {}, {}, path::judge_distances},
                     {"route", {}, {}, path::judge_route}},
          .judge_for = path::judge_for,
          .sketch = path::sketch,
          .importer = Importer{".scen", load_scenarios}};
}

}  // namespace tycho::conformance
