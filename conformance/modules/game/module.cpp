#include <algorithm>

#include "conformance/modules/game/referee.hpp"
#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

void judge_play(Trial& trial, std::size_t step, const Value& parameters) {
  referee(trial, step);
  if (!parameters.has("sameAs")) return;
  const Value earlier = trial.raw_result(parameters.integer("sameAs") - 1);
  trial.want(step, earlier, "game.save.resume");
}

void judge_save(Trial& trial, std::size_t step, const Value& parameters) {
  const Value contents = save_contents({trial, step}, trial.result(step));
  if (!parameters.has("holds")) return;
  std::string message;
  for (const std::string& line : differences(parameters["holds"], contents, {})) message += "\n" + line;
  if (!message.empty()) trial.fail(step, "game.format.fields", "in the inflated save:" + message);
}

// Until a gormlak has stepped, no rule has left a choice.
bool choices_were_made(const Case& test, std::size_t last, const std::vector<Value>& results) {
  if (!test.given.has("map")) return true;
  Trial trial(test, results);
  const Model start = first_model(trial);
  for (std::size_t step = 0; step <= last; ++step) {
    if (!results[step].has("gormlaks")) continue;
    for (const Value& got : results[step].list("gormlaks")) {
      const auto gormlak = std::ranges::find(start.gormlaks, got.integer("id"), &Gormlak::id);
      if (gormlak == start.gormlaks.end() || gormlak->at != tile_from(got["at"])) return true;
    }
  }
  return false;
}

Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  if (is_refusal(results[step])) return {};
  const std::string& op = test.steps[step].op;
  const bool lockstep = test.level == Level::lockstep;
  if (op == "save") {
    Trial trial(test, results);
    return object({{"save", lockstep ? object({{"holds", save_contents({trial, step}, results[step])}}) : object()}});
  }
  if (lockstep || op.starts_with("entities.") || !choices_were_made(test, step, results)) return {};
  return object({{"play", object()}});
}

// The given map, with the creatures and doors where the answer puts them.
std::optional<TileSketch> sketch_report(const Case& test, const Finding&, const Value& got) {
  const Value& rows = test.given["map"];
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
          .judges = {{"play", {}, {"sameAs"}, judge_play}, {"save", {}, {"holds"}, judge_save}},
          .judge_for = judge_for,
          .sketch = sketch_report};
}

}  // namespace tycho::conformance
