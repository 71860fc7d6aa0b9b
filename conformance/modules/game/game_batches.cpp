#include "conformance/modules/game/game_batches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "conformance/modules/dungeon/level.hpp"
#include "conformance/modules/dungeon/tallies.hpp"
#include "conformance/modules/game/referee.hpp"
#include "conformance/modules/game/start.hpp"

namespace tycho::conformance::tiles {
namespace {

constexpr const char* ties_rule = "game.gormlak.ties";
constexpr std::size_t lairs_to_spare = 40, most_options_counted = 8;
constexpr double least_outcomes = 0x1p40;

double seed_of(const Trial& trial, const Game& game) { return given_at(trial.test, game.first_step).number("seed", 0); }

void count_lairs(Tallies& tallies, const Model& start, const Asked& asked) {
  const std::string rule = "game.start.spread";
  const std::vector<Tile> lairs = lairs_in(start);
  Tiles taken;
  for (const Gormlak& gormlak : start.gormlaks) taken.insert(gormlak.at);
  tallies.count_places(rule, "the gormlaks' tiles lean", lairs, taken);
  if (lairs.size() < lairs_to_spare) return;
  if (asked.rooms[1] == 1) {  // Several rooms may themselves lie along a diagonal.
    tallies.count_pairs("game.start.independent", {{"the gormlaks lie left", lies_before(lairs, taken, &Tile::x)},
                                                   {"the gormlaks lie high", lies_before(lairs, taken, &Tile::y)}});
  }
  if (taken.size() != 2) return;
  tallies.count(rule, "two gormlaks start as neighbours", {0, 1.0 / 3},
                taken.begin()->squared_distance(*taken.rbegin()) <= 2);
}

// Whether one tie, met twice, was settled in two ways.
bool uses_chance(const std::vector<Ties>& games) {
  std::map<std::tuple<Tile, std::optional<Tile>, std::vector<Tile>>, std::size_t> settled;
  for (const Ties& ties : games) {
    for (const Tie& tie : ties) {
      if (settled.try_emplace({tie.before.at, tie.before.goal, tie.options}, tie.taken).first->second != tie.taken)
        return true;
    }
  }
  return false;
}

std::optional<bool> is_early(const Tie& tie) { return is_in_first_half(tie.taken, tie.options.size()); }

// Whether the choice has a dx and a dy of one sign, where as many options have as have opposite signs.
std::optional<bool> is_falling(const Tie& tie) {
  const auto slant = [&](Tile tile) {
    const std::int64_t product = std::int64_t{tile.x - tie.before.at.x} * (tile.y - tie.before.at.y);
    return product == 0 ? std::nullopt : std::optional(product > 0);
  };
  if (std::ranges::count(tie.options, std::optional(true), slant) !=
      std::ranges::count(tie.options, std::optional(false), slant))
    return {};
  return slant(tie.options.at(tie.taken));
}

void count_ties(Tallies& tallies, const std::string& choice, const Ties& ties) {
  std::map<int, Ties> by_gormlak;
  for (const Tie& tie : ties) {
    by_gormlak[tie.before.id].push_back(tie);
    tallies.count(ties_rule, "a " + choice + " is in the first half of its options", about_half, is_early(tie));
    tallies.count(ties_rule, "a slanting " + choice + " has a dx and a dy of one sign", about_half, is_falling(tie));
    if (tie.options.size() > most_options_counted) continue;
    const std::size_t count = tie.options.size();
    for (std::size_t place = 0; place < count; ++place) {
      tallies.count(ties_rule, fmt::format("a {} is number {} of its {} options", choice, place + 1, count),
                    {0.5 / static_cast<double>(count), 1}, tie.taken == place);
    }
  }
  const auto count_pairs = [&](const std::string& whose, const Ties& run) {
    for (std::size_t second = 1; second < run.size(); second += 2) {
      tallies.count(ties_rule, fmt::format("{} {} and its next are in the same half of their options", whose, choice),
                    about_half, are_alike(is_early(run[second - 1]), is_early(run[second])));
    }
  };
  count_pairs("a game's", ties);
  for (const auto& [id, own] : by_gormlak) count_pairs("a gormlak's", own);
}

void require_distinct(Bench bench, const std::string& choice, const std::vector<Game>& games,
                      const std::vector<Ties>& ties) {
  std::map<std::vector<Tile>, double> seeds;  // By what was chosen.
  for (std::size_t game = 0; game < games.size(); ++game) {
    std::vector<Tile> chosen;
    double outcomes = 1;
    for (const Tie& tie : ties[game]) {
      chosen.push_back(tie.options.at(tie.taken));
      outcomes *= static_cast<double>(tie.options.size());
    }
    const double seed = seed_of(bench.trial, games[game]);
    if (outcomes < least_outcomes || seeds.emplace(chosen, seed).second) continue;
    bench.fail("game.seed.distinct",
               fmt::format("each {} is settled by chance, yet seeds {} and {} settle all {} alike", choice,
                           seeds[chosen], seed, chosen.size()));
  }
}

}  // namespace

void judge_games(Trial& trial, std::size_t step, const Value&) {
  const Bench bench{trial, step};
  std::vector<Game> games;
  std::set<double> seeds;  // A second game from one seed is no new trial.
  for (Game& game : referee_all(trial, step)) {
    if (seeds.insert(seed_of(trial, game)).second) games.push_back(std::move(game));
  }

  Tallies tallies;
  for (const Game& game : games) {
    const Value& given = given_at(trial.test, game.first_step);
    if (!given.has("map")) count_lairs(tallies, game.start, Asked(given["options"]));
  }
  for (const bool of_goal : {true, false}) {
    std::vector<Ties> ties;
    for (const Game& game : games)
      std::erase_if(ties.emplace_back(game.ties), [&](const Tie& tie) { return tie.of_goal != of_goal; });
    if (!uses_chance(ties)) continue;
    const std::string choice = of_goal ? "new goal" : "step with no goal";
    require_distinct(bench, choice, games, ties);
    for (const Ties& each : ties) count_ties(tallies, choice, each);
  }
  tallies.require_believable(bench);
}

}  // namespace tycho::conformance::tiles
