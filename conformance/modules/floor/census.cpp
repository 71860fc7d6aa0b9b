#include "conformance/modules/floor/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "conformance/modules/common/independence.hpp"

namespace tycho::conformance::floors {
namespace {

using chance::at_least;
using chance::at_most;
using chance::exactly;
using chance::Independence;
using chance::Survey;

void count_forks(Survey& survey, const std::vector<Fork>& forks) {
  const char* rule = "floor.tube.random";
  std::map<std::pair<std::size_t, std::vector<int>>, int> last_taken;
  std::vector<int> history(4, -1);
  for (const Fork& fork : forks) {
    const chance::Odds even = exactly(1.0 / fork.choices);
    // Among many, any one is taken too seldom to be missed, so they are counted in runs.
    const int runs = std::min(fork.choices, 16);
    for (int run = 0; run < runs; ++run) {
      const int first = run * fork.choices / runs, end = (run + 1) * fork.choices / runs;
      survey
          .count(rule, fmt::format("times that the tube had {} choices{}, it took choice {}{}", fork.choices,
                                   fork.is_constrained ? " besides an avoided one" : "", first + 1,
                                   end > first + 1 ? fmt::format(" to {}", end) : ""))
          .add(exactly(1.0 * (end - first) / fork.choices), fork.taken >= first && fork.taken < end);
    }
    // A source that starts over, or that is no source, chooses alike whenever one of these is alike.
    const auto& [here, from] = fork.way_back;
    const std::pair<const char*, std::vector<int>> circumstances[] = {
        {"", {}},
        {" so many forks into a `ride` call", {fork.forks_since_call}},
        {" so many bays into a `ride` call", {fork.bays_since_call}},
        {" so many forks after boarding", {fork.forks_since_boarding}},
        {" on coming by that bay", {here.hallway, here.along, from.along}},
        {" after the same choice", {history.back()}},
        {" after the same four choices", {history.end() - 4, history.end()}}};
    for (std::size_t kind = 0; kind < std::size(circumstances); ++kind) {
      auto [when, key] = circumstances[kind];
      key.push_back(fork.choices);
      const auto [last, is_new] = last_taken.try_emplace({kind, key}, fork.taken);
      if (is_new) continue;
      survey.count(rule, fmt::format("times, the tube chose as it last did among as many exits{}", when))
          .add(even, std::exchange(last->second, fork.taken) == fork.taken);
    }
    history.push_back(fork.taken);
  }
}

void count_favours(Survey& survey, const Value& given, const Value& before, const Value& after,
                   const std::string& change) {
  const char* rule = "floor.favours.seeded";
  for (const char* key : {"unattached", "ways", "fates", "hubChance"}) {
    if (given.has(key)) continue;
    survey.count(rule, fmt::format("buildings have the `{}` of the one before", key))
        .add(at_most(0.5), before[key] == after[key]);
  }
  if (given.size() > 0) return;
  for (const std::string& which : {std::string(), ", which differs in " + change})
    survey.count(rule, "buildings have all the favours of the one before" + which).add(at_most(0.1), before == after);
}

Independence::Choices choices_in(const Value& favours) {
  Independence::Choices choices{{"`unattached`", favours.whole("unattached"), 0},
                                {"`hubChance`", favours.whole("hubChance"), 1}};
  for (const std::string& way : way_names)
    choices.push_back({"`ways." + way + "`", favours["ways"].integer(way, 0), 2});
  for (const std::string& fate : fate_names)
    choices.push_back({"`fates." + fate + "`", favours["fates"].integer(fate, 0), 3});
  return choices;
}

void count_hallways(Survey& survey, const Value& before, const Value& plan, const char* change) {
  const char* rule = "floor.hallway.count";
  const int hallways = plan.integer("hallways");
  survey.count(rule, "floors have 15 to 19 hallways").add(at_least(1.0 / 9), hallways < 20);
  survey.count(rule, "floors have 31 to 35 hallways").add(at_least(1.0 / 9), hallways > 30);
  if (before.is_null()) return;
  survey.count(rule, fmt::format("floors have as many hallways as the one before, which differs in {}", change))
      .add(at_most(0.25), before["hallways"] == plan["hallways"]);
}

// Whether each junction with no staircase or elevator is a hub. They are in the order made, since an implementation may
// list them by what became of them.
std::vector<bool> spare_hubs(const Value& plan) {
  std::map<Point, const Value*> junctions;
  for (const Value& junction : plan.list("junctions")) {
    for (const Point point : points_of(junction)) junctions[point] = &junction;
  }
  std::set<const Value*> made;
  std::vector<bool> hubs;
  for (const char* phase : {"attachments", "endings"}) {
    for (const Value& join : plan.list(phase)) {
      const Value* junction = join.has("to") ? junctions.at(point_from(join["to"])) : nullptr;
      if (junction != nullptr && made.insert(junction).second && !is_served(*junction))
        hubs.push_back(junction->has("hub"));
    }
  }
  return hubs;
}

void count_hubs(Survey& survey, const std::vector<bool>& before, const std::vector<bool>& hubs, double share) {
  const auto counter = [&](const char* which) -> Survey::Count& {
    return survey.count("floor.hub.chance", fmt::format("junctions with no staircase or elevator{} are hubs", which));
  };
  Survey::Count &all = counter(""), &after_one = counter(", made next after one that is a hub,"),
                &below_one = counter(", made in the same turn as a hub of the floor before,");
  for (std::size_t index = 0; index < hubs.size(); ++index) {
    all.add(exactly(share), hubs[index]);
    if (index > 0 && hubs[index - 1]) after_one.add(exactly(share), hubs[index]);
    if (index < before.size() && before[index]) below_one.add(exactly(share), hubs[index]);
  }
}

// Each free middle is one of 16 or more, so eight of them make a repeat by accident rare enough.
bool draws_many_middles(const Value& plan) {
  int middles = 0;
  for (const Value& attachment : plan.list("attachments")) {
    const std::string& way = attachment.text("way");
    middles += way == "intersection" ? 2 : way == "split" || way == "complexIntersection" ? 1 : 0;
  }
  return middles >= 8;
}

class Census {
 public:
  explicit Census(Trial& trial) : trial_(trial) {}

  void add_favours(std::size_t step) {
    check_favours(trial_, step);
    const std::int64_t seed = favours_seed(trial_.test, step);
    const Value& favours = trial_.result(step);
    tally["differentFavours"] += results_.insert(to_json(favours)).second;
    if (!seeds_.insert(seed).second) return;
    if (given_at(trial_.test, step)["favours"].size() == 0) buildings_.add(choices_in(favours));
    if (!last_favours_.is_null())
      count_favours(survey, given_at(trial_.test, step)["favours"], last_favours_, favours,
                    chance::seed_change(last_seed_, seed));
    last_favours_ = favours;
    last_seed_ = seed;
  }

  void add_plan(std::size_t step) {
    check_plan(trial_, step, tally);
    const PlanKey key = plan_asked(trial_.test, step);
    if (!keys_.insert(key).second) return;
    const Value& plan = trial_.result(step);
    tally["differentPlans"] += std::ranges::count(plans_, plan) == 0;
    const Value before = plans_.empty() ? Value() : plans_.back();
    if (draws_many_middles(plan))
      survey.count_repeats("floor.plan.varied", "floors' lists of attachments", plan["attachments"], step);
    if (!given_at(trial_.test, step).has("hallways")) {
      const char* change = key.seed == last_key_.seed       ? "its storey"
                           : key.storey == last_key_.storey ? "its seed"
                                                            : "both keys";
      count_hallways(survey, before, plan, change);
    }
    const Value favours = known_favours(trial_, step, key.seed);
    count_joins(survey, before, plan, favours);
    const std::vector<bool> hubs_before = std::exchange(last_hubs_, spare_hubs(plan));
    if (favours.has("hubChance")) count_hubs(survey, hubs_before, last_hubs_, favours.number("hubChance") / 100);
    plans_.push_back(plan);
    last_key_ = key;
  }

  // The request that ends at this step. One that repeats a seed and a storey may repeat their choices, and is not
  // counted.
  void add_visit(std::size_t step) {
    const std::vector<Fork> forks = check_visit(trial_, step, tally);
    if (!visited_.insert(visited_plan(given_at(trial_.test, step))).second) return;
    count_forks(survey, forks);
    constexpr std::size_t compared = 32;
    if (forks.size() < compared) return;
    std::string choices;
    for (std::size_t index = 0; index < compared; ++index) choices += std::to_string(forks[index].taken) + " ";
    survey.count_repeats("floor.tube.seeded", "visits' first 32 choices", choices, step);
  }

  Tally tally;
  Survey survey;

 private:
  Trial& trial_;
  Independence buildings_{survey, "floor.favours.independent", "buildings"};
  std::set<std::string> results_;
  std::set<std::int64_t> seeds_;
  std::set<PlanKey> keys_, visited_;
  std::vector<Value> plans_;
  std::vector<bool> last_hubs_;
  Value last_favours_;
  std::int64_t last_seed_ = 0;
  PlanKey last_key_{};
};

}  // namespace

Tally take_census(Trial& trial, std::size_t last_step) {
  Census census(trial);
  bool has_visitor = false;
  for (std::size_t step = 0; step <= last_step; ++step) {
    const std::string& op = trial.op(step);
    if (step == last_step || !is_refusal(trial.raw_result(step))) {
      if (op == "plan") census.add_plan(step);
      if (op == "favours") census.add_favours(step);
      has_visitor |= op != "plan" && op != "favours";
    }
    const bool ends_request = step == last_step || trial.test.steps[step + 1].starts_again();
    if (ends_request && std::exchange(has_visitor, false)) census.add_visit(step);
  }
  census.survey.judge(trial, last_step);
  return census.tally;
}

}  // namespace tycho::conformance::floors
