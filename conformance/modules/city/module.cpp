#include "conformance/runner/module.hpp"
#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/model.hpp"

namespace tycho::conformance {
namespace city_judges {
namespace {

// Rides come in any order and journeys tie, at every level. What a seed decides is free until lockstep.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  if (is_refusal(results[step])) return {};
  const std::string& op = test.steps[step].op;
  const auto judge = [](const char* name) { return object({{name, object()}}); };
  if (op == "locate" && test.level == Level::must) return judge("address");
  if (is_refusal(results[step]) || results[step].is_null()) return {};
  if (op == "rides") return judge("rides");
  if (op == "plan") return object({{"journey", object({{"time", results[step]["time"]}})}});
  if (test.level == Level::lockstep) return {};
  if (op == "start" || op == "offices" || op == "wildcards") return judge("sites");
  return op == "streets" || op == "address" || op == "building" || op == "citySeed" ? judge(op.c_str()) : Value();
}

// The block that a move or a crossing starts in, with six lots of each neighbour.
std::optional<TileSketch> sketch(const Case& test, const Finding& finding, const Value& got) {
  const Step& step = test.steps[finding.step];
  if (step.op != "move" && step.op != "cross") return {};
  const city_model::Town town(test.given);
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
                     {"streets", {}, {"horizontal", "vertical"}, city_judges::streets},
                     {"address", {}, {}, city_judges::address},
                     {"building", {}, {}, city_judges::building},
                     {"citySeed", {}, {}, city_judges::city_seed},
                     {"sites", {}, {}, city_judges::sites}},
          .judge_for = city_judges::judge_for,
          .sketch = city_judges::sketch};
}

}  // namespace tycho::conformance
