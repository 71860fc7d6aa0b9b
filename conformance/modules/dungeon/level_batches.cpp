// What holds only over many seeds.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "conformance/modules/dungeon/level.hpp"

namespace tycho::conformance::tiles {
namespace {

// One for each seed.
std::vector<Value> levels_like(Trial& trial, std::size_t last) {
  std::map<double, Value> by_seed;
  for (std::size_t step = 0; step <= last; ++step) {
    if (trial.op(step) != "generate" || trial.args(step)[1] != trial.args(last)[1]) continue;
    if (!trial.test.steps[step].is_checked()) judge_level(trial, step, object());
    by_seed.emplace(trial.args(step).number(0), trial.result(step));
  }
  std::vector<Value> levels;
  for (const auto& [seed, level] : by_seed) levels.push_back(level);
  return levels;
}

// Hoeffding's bound: each level's rounding is off by less than 1, and 2·exp(−2 · 3.3²) < 10⁻⁹.
void require_average(Bench bench, const Asked& asked, const std::vector<Value>& levels) {
  int spare = 0, put_back = 0;
  for (const Value& level : levels) {
    const int tree = static_cast<int>(level["rooms"].size()) - 1;
    spare += triangulation_size(centres_of(chambers_from(level))) - tree;
    put_back += static_cast<int>(level["edges"].size()) - tree;
  }
  const double slack = 3.3 * std::sqrt(levels.size());
  const double least = std::ceil(asked.loops[0] * spare - slack), most = std::floor(asked.loops[1] * spare + slack);
  if (put_back < least || put_back > most) {
    bench.fail("dungeon.loops.average", fmt::format("of {} spare edges in {} levels, want {} to {} put back, got {}",
                                                    spare, levels.size(), std::max(least, 0.0), most, put_back));
  }
}

void require_variety(Bench bench, const Asked& asked, const std::vector<Value>& levels) {
  std::set<double> counts, widths, heights;
  std::set<std::string> layouts;
  for (const Value& level : levels) {
    layouts.insert(to_json(level["rooms"]));
    counts.insert(level["rooms"].size());
    for (const Chamber& room : chambers_from(level)) {
      widths.insert(room.w());
      heights.insert(room.h());
    }
  }
  const auto require_ends = [&](const char* what, const std::set<double>& seen, const std::vector<double>& ends) {
    for (const double end : ends) {
      if (!seen.contains(end))
        bench.fail("dungeon.seed.vary", fmt::format("in {} levels, {} is never {}", levels.size(), what, end));
    }
  };
  require_ends("the number of rooms", counts, asked.rooms);
  require_ends("a room's w", widths, asked.side);
  require_ends("a room's h", heights, asked.side);
  const double places = (asked.w - 1 - asked.side[0]) * (asked.h - 1 - asked.side[0]);
  if (2 * layouts.size() < std::min<double>(levels.size(), places)) {
    bench.fail("dungeon.seed.vary",
               fmt::format("{} seeds give only {} layouts of rooms", levels.size(), layouts.size()));
  }
}

}  // namespace

void judge_levels(Trial& trial, std::size_t step, const Value& parameters) {
  judge_level(trial, step, parameters);
  const Asked asked(trial.args(step)[1]);
  const std::vector<Value> levels = levels_like(trial, step);
  require_average({trial, step}, asked, levels);
  require_variety({trial, step}, asked, levels);
  require_spread({trial, step}, asked, levels);
}

}  // namespace tycho::conformance::tiles
