#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/game/game_batches.hpp"
#include "conformance/modules/game/referee.hpp"
#include "conformance/modules/game/saves.hpp"
#include "conformance/modules/game/start.hpp"
#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

void require_unlike(Trial& trial, std::size_t step, std::size_t earlier) {
  if (first_model(trial, earlier).barriers.cells != first_model(trial, step).barriers.cells) return;
  const auto seed_at = [&](std::size_t at) { return given_at(trial.test, at).number("seed", 0); };
  trial.fail(step, "game.seed.distinct",
             fmt::format("seed {} gives the same walls and doors as seed {} did at step {}", seed_at(step),
                         seed_at(earlier), earlier + 1));
}

void judge_play(Trial& trial, std::size_t step, const Value& parameters) {
  referee(trial, step);
  if (parameters.has("unlike")) require_unlike(trial, step, parameters.integer("unlike") - 1);
  if (!parameters.has("sameAs")) return;
  const Value earlier = trial.raw_result(parameters.integer("sameAs") - 1);
  trial.want(step, is_refusal(earlier) ? any_refusal() : earlier, "game.save.resume");
}

void judge_save(Trial& trial, std::size_t step, const Value& parameters) {
  const Value contents = save_contents({trial, step}, trial.result(step));
  if (!parameters.has("holds")) return;
  std::string message;
  for (const std::string& line : differences(parameters["holds"], contents, {})) message += "\n" + line;
  if (!message.empty()) trial.fail(step, "game.format.fields", "in the inflated save:" + message);
}

// On a drawn map, no rule leaves a choice until gormlaks act.
bool a_choice_was_free(const Case& test, std::size_t last, const std::vector<Value>& results) {
  for (std::size_t step = 0; step <= last; ++step) {
    const Value& result = results[step];
    if (!given_at(test, step).has("map") || (result["gormlaks"].size() > 0 && result.number("turn") >= 8)) return true;
  }
  return false;
}

// A case that loads bytes of its own making is tied to one format, and the referee cannot tell what they hold.
bool loads_a_fixture(const Case& test, std::size_t last, const std::vector<Value>& results) {
  for (std::size_t step = 0; step <= last; ++step) {
    const Step& call = test.steps[step];
    if (call.op == "loadBytes" && !call.reuse && !is_refusal(results[step])) return true;
  }
  return false;
}

// Then the `given` was refused, or nothing has happened yet.
bool refuses_all_so_far(const Case& test, std::size_t last, const std::vector<Value>& results) {
  return std::all_of(results.begin() + start_of_request(test, last), results.begin() + last + 1, is_refusal);
}

Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  if (refuses_all_so_far(test, step, results)) return {};
  const std::string& op = test.steps[step].op;
  const bool lockstep = test.level == Level::lockstep;
  if (op == "save") {
    Trial trial(test, results);
    return judge_named("save",
                       lockstep ? object({{"holds", save_contents({trial, step}, trial.result(step))}}) : object());
  }
  if (lockstep || op.starts_with("entities.") || loads_a_fixture(test, step, results)) return {};
  return a_choice_was_free(test, step, results) ? judge_named("play") : Value();
}

// The given map, with the creatures and doors where the answer puts them.
std::optional<TileSketch> sketch_report(const Case& test, const Finding& finding, const Value& got) {
  const Value& rows = given_at(test, finding.step)["map"];
  if (rows.size() == 0) return std::nullopt;
  const Tile character = tile_from(got["at"]);
  const Tiles open = tiles_from(got["open"]);
  Tiles gormlaks;
  for (const Value& gormlak : got.list("gormlaks")) gormlaks.insert(tile_from(gormlak["at"]));
  const Tile last{static_cast<int>(rows.text(0).size()) - 1, static_cast<int>(rows.size()) - 1};
  return sketch_of({0, 0}, last, "as answered: @ character, g gormlak, + shut door, ' open door", [&](Tile tile) {
    const std::string& row = rows.text(tile.y);
    const char drawn = tile.x < std::ssize(row) ? row[tile.x] : '#';
    if (tile == character) return '@';
    if (gormlaks.contains(tile)) return 'g';
    if (open.contains(tile)) return '\'';
    return drawn == '#' ? '#' : drawn == '+' || drawn == '\'' ? '+' : '.';
  });
}

}  // namespace

Module game_module() {
  return {.name = "game",
          .judges = {{"play", {}, {"sameAs", "unlike"}, judge_play},
                     {"games", {}, {}, judge_games},
                     {"save", {}, {"holds"}, judge_save}},
          .judge_for = judge_for,
          .sketch = sketch_report,
          .alterations = save_alterations()};
}

}  // namespace tycho::conformance
