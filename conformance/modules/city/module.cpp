#include "conformance/runner/module.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/model.hpp"
#include "conformance/modules/city/streets.hpp"

namespace tycho::conformance {
namespace city_judges {
namespace {

void judge_step(Trial& trial, std::size_t step, const Value& /*parameters*/) { follow(trial, step, step); }

void judge_census(Trial& trial, std::size_t step, const Value& /*parameters*/) { census(trial, step); }

void judge_streets(Trial& trial, std::size_t step, const Value& parameters) {
  follow(trial, step, step);
  for (const char* way : way_names) {
    if (!parameters.has(way)) continue;
    const std::string allowed = " " + parameters.text(way) + " ";
    for (const Value& name : trial.result(step).list(way)) {
      if (allowed.find(" " + name.as_text().substr(0, name.as_text().find(' ') + 1)) != std::string::npos) continue;
      trial.fail(step, "city.streets.names", fmt::format("{} is not among the {} words allowed", to_json(name), way));
    }
  }
}

// Whether the traveller has had to do with a site, by this step.
bool hangs_on_sites(const Case& test, std::size_t last_step) {
  const auto concerns_a_site = [](const Step& step) {
    return step.op == "collect" || step.op == "buy" || (step.op == "travel" && step.args[0].is_object());
  };
  return !given_at(test, last_step).has("at") ||
         std::any_of(&test.steps[start_of_request(test, last_step)], &test.steps[last_step] + 1, concerns_a_site);
}

// Rides come in any order and journeys tie, at every level. What a seed decides is free until lockstep, and so is
// whether a call that hangs on it is refused.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  const std::string& op = test.steps[step].op;
  const Value& result = results[step];
  if (op == "rides" && !is_refusal(result)) return judge_named("rides");
  if (op == "plan" && result.has("time")) return judge_named("journey", object({{"time", result["time"]}}));
  if (test.level == Level::lockstep || !city_model::is_accepted(given_at(test, step))) return {};
  if (op == "locate") return judge_named("address");
  for (const char* own : {"traveller", "walk", "ride", "travel", "depart", "collect", "buy"}) {
    if (op == own && hangs_on_sites(test, step)) return judge_named("traveller");
  }
  if (is_refusal(result)) return {};
  if (op == "start" || op == "offices" || op == "wildcards") return judge_named("sites");
  return op == "streets" || op == "address" || op == "building" || op == "citySeed" ? judge_named(op) : Value();
}

// The block that a move or a crossing starts in, with six lots of each neighbour.
std::optional<TileSketch> sketch(const Case& test, const Finding& finding, const Value& got) {
  const Step& step = test.steps[finding.step];
  if (step.op != "move" && step.op != "cross") return {};
  const city_model::Town town(given_at(test, finding.step));
  const city_model::Place from = city_model::place_of(step.args[0]);
  if (!town.has(from)) return {};

  constexpr int margin = 6, side = city_model::block_lots + 2 * margin;
  TileSketch drawn{.x0 = from.x * city_model::block_lots - margin,
                   .y0 = from.y * city_model::block_lots - margin,
                   .rows = std::vector<std::string>(side, std::string(side, '.')),
                   .legend = "# a building (26 to a block's side), S start, W want, G got"};
  const auto mark = [&](const city_model::Place& spot, char symbol) {
    if (spot.kind != city_model::Place::building || !town.has(spot)) return;
    const int column = lot_of(spot).x - drawn.x0, row = lot_of(spot).y - drawn.y0;
    if (column >= 0 && row >= 0 && column < side && row < side) drawn.rows[row][column] = symbol;
  };
  for (int block = 0; block < 9; ++block) {
    for (const auto& spot : town.places_in(from.x + block % 3 - 1, from.y + block / 3 - 1)) mark(spot, '#');
  }
  mark(from, 'S');
  if (finding.want && finding.want->is_list()) mark(city_model::place_of(*finding.want), 'W');
  if (got.is_list()) mark(city_model::place_of(got), 'G');
  return drawn;
}

}  // namespace
}  // namespace city_judges

Module city_module() {
  return {.name = "city",
          .judges = {{"rides", {}, {}, city_judges::rides},
                     {"journey", {"time"}, {}, city_judges::journey},
                     {"streets", {}, {"horizontal", "vertical"}, city_judges::judge_streets},
                     {"address", {}, {}, city_judges::judge_step},
                     {"building", {}, {}, city_judges::judge_step},
                     {"citySeed", {}, {}, city_judges::judge_step},
                     {"sites", {}, {}, city_judges::judge_step},
                     {"traveller", {}, {}, city_judges::judge_step},
                     {"census", {}, {}, city_judges::judge_census}},
          .judge_for = city_judges::judge_for,
          .sketch = city_judges::sketch};
}

}  // namespace tycho::conformance
