#include <gtest/gtest.h>

#include "conformance/runner/judge/judging.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

// The rule that the judge on the last step blames, or "accepted". Steps are [[op, args...], ...].
std::string verdict(const std::string& given, const std::string& steps, const std::string& judge,
                    const std::vector<Value>& last_results) {
  Case test{.id = "floor/test", .module = "floor", .given = parse_json(given)};
  const Value calls = parse_json(steps);
  for (const Value& call : calls.items())
    test.add(call.text(0)).args = std::vector(call.items().begin() + 1, call.items().end());
  test.steps.back().judge = parse_json(judge);
  std::vector<Value> results = testing::reference_results(test);
  std::ranges::copy_backward(last_results, results.end());
  const auto fault = testing::fault_in(test, results);
  return !fault ? "accepted" : fault->rules.empty() ? "rejected" : fault->rules[0];
}

std::string numbers(int first, int last) {
  return std::to_string(first) + (first == last ? "" : ", " + numbers(first + 1, last));
}

// A valid plan that the reference would never make: other turns, other orders, and rooms far from their hubs.
Value foreign_plan(const Edits& edits = {}) {
  std::string text = R"({"hallways": 3,
    "attachments": [{"way": "intersection", "from": [2, 5], "to": [1, 6]}, {"way": "split", "from": [0, 20], "to": [2, 9]}],
    "endings": [{"fate": "loop", "from": [2, 20], "to": [2, 0]}, {"fate": "deadEnd", "to": null, "from": [1, 0]},
                {"fate": "deadEnd", "to": null, "from": [1, 20]}, {"fate": "deadEnd", "to": null, "from": [0, 0]}],
    "junctions": [{"points": [[2, 20], [2, 0]], "label": "loop", "hub": null},
                  {"points": [[0, 20], [2, 9]], "label": "split", "hub": {"staircases": 0, "elevators": 1, "rooms": [0]}},
                  {"points": [[2, 5], [1, 6]], "label": "intersection", "hub": {"staircases": 1, "elevators": 0, "rooms": [79]}}],
    "rooms": [[)" + numbers(1, 39) +
                     "], [" + numbers(40, 78) + "], [" + numbers(80, 119) + "]]}";
  for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
  return parse_json(text);
}

std::string plan_verdict(const Edits& edits, const std::string& more_given = "") {
  return verdict(R"({"hallways": 3)" + more_given + "}", R"([["plan"]])", R"({"plan": {}})", {foreign_plan(edits)});
}

std::string favours_verdict(const std::string& favours, const Edits& edits = {}) {
  return plan_verdict(edits, R"(, "favours": )" + favours);
}

TEST(FloorJudge, AcceptsAnotherGeneratorsPlan) { EXPECT_EQ(plan_verdict({}), "accepted"); }

TEST(FloorJudge, RejectsWrongAttachments) {
  EXPECT_EQ(plan_verdict({{R"("hallways": 3)", R"("hallways": 4)"}}), "floor.hallway.count");
  EXPECT_EQ(plan_verdict({{"[2, 9]}", "[2, 21]}"}}), "floor.hallway.rooms");
  EXPECT_EQ(plan_verdict({{R"(, {"way": "split", "from": [0, 20], "to": [2, 9]})", ""}}), "floor.attach.connected");
  EXPECT_EQ(plan_verdict({{"[0, 20]", "[1, 20]"}}), "floor.attach.connected");
  EXPECT_EQ(plan_verdict({{R"([0, 20], "to": [2, 9])", R"([2, 20], "to": [0, 9])"}}), "floor.attach.turns");
  EXPECT_EQ(plan_verdict({{"[0, 20]", "[1, 6]"}}), "floor.point.once");
  EXPECT_EQ(plan_verdict({{"[2, 9]}", "[2, 5]}"}}), "floor.attach.ways");
  EXPECT_EQ(plan_verdict({{"[1, 6]", "[1, 0]"}}), "floor.attach.ways");
}

TEST(FloorJudge, RejectsWrongEndingsAndJunctions) {
  EXPECT_EQ(plan_verdict({{R"(, {"fate": "deadEnd", "to": null, "from": [0, 0]})", ""}}), "floor.end.settled");
  EXPECT_EQ(plan_verdict({{"[1, 20]}", "[1, 0]}"}}), "floor.point.once");
  EXPECT_EQ(plan_verdict({{R"(null, "from": [1, 20])", R"([1, 0], "from": [1, 20])"}}), "floor.point.once");
  EXPECT_EQ(plan_verdict({{"[1, 20]}", "[1, 19]}"}}), "floor.end.fates");
  EXPECT_EQ(plan_verdict({{"[2, 0]}", "[2, 1]}"}}), "floor.end.fates");
  EXPECT_EQ(plan_verdict({{"[2, 0]}", "[0, 0]}"}}), "floor.end.fates");
  EXPECT_EQ(plan_verdict({{R"({"points": [[2, 20], [2, 0]], "label": "loop", "hub": null},)", ""}}),
            "floor.junction.joins");
  EXPECT_EQ(plan_verdict({{"[2, 0]]", "[2, 0], [2, 0]]"}}), "floor.junction.joins");
  EXPECT_EQ(plan_verdict({{R"("label": "loop")", R"("label": "lengthening")"}}), "floor.junction.label");
}

TEST(FloorJudge, RejectsWrongHubsAndRooms) {
  const auto loop_hub = [](const std::string& staircases) {
    return Edits{{"[80, ", "["},
                 {R"("hub": null)", R"("hub": {"rooms": [80], "elevators": 0, "staircases": )" + staircases + "}"}};
  };
  Edits moved = loop_hub("1");
  moved.push_back({R"("staircases": 1, "elevators": 0)", R"("staircases": 0, "elevators": 0)"});
  EXPECT_EQ(plan_verdict(moved), "floor.hub.congested");
  EXPECT_EQ(plan_verdict(loop_hub("1")), "floor.hub.promised");
  EXPECT_EQ(plan_verdict({{R"("staircases": 1)", R"("staircases": 2)"}}, R"(, "staircases": 2)"), "floor.hub.promised");
  EXPECT_EQ(favours_verdict(R"({"hubChance": 1})", loop_hub("0")), "accepted");
  EXPECT_EQ(favours_verdict(R"({"hubChance": 0})", loop_hub("0")), "floor.hub.chance");
  EXPECT_EQ(plan_verdict({{"[79]", "[]"}}), "floor.hub.rooms");
  EXPECT_EQ(plan_verdict({{"[0]", "[0, 79]"}}), "floor.hub.rooms");
  EXPECT_EQ(plan_verdict({{"[79]", "[79, 78]"}}), "floor.room.conserved");
  EXPECT_EQ(plan_verdict({{", 119", ""}}), "floor.room.conserved");
  EXPECT_EQ(plan_verdict({{", 119", ", 119, 120"}}), "floor.hallway.rooms");
}

TEST(FloorJudge, HoldsAPlanToItsFavours) {
  EXPECT_EQ(favours_verdict(R"({"ways": {"intersection": 1}})"), "floor.favours.never");
  EXPECT_EQ(favours_verdict(R"({"ways": {"split": 1}})"), "floor.favours.never");
  EXPECT_EQ(favours_verdict(R"({"unattached": 0, "ways": {"split": 1, "intersection": 1}})"), "accepted");
  const Edits four{{R"("hallways": 3)", R"("hallways": 4)"}};
  EXPECT_EQ(verdict(R"({"hallways": 4, "favours": {"unattached": 100, "ways": {"split": 1, "intersection": 1}}})",
                    R"([["plan"]])", R"({"plan": {}})", {foreign_plan(four)}),
            "floor.favours.unattached");
  EXPECT_EQ(favours_verdict(R"({"fates": {"deadEnd": 1}})"), "floor.favours.never");
  EXPECT_EQ(favours_verdict(R"({"fates": {"loop": 1}})"), "floor.favours.never");
}

TEST(FloorJudge, RejectsWrongFavoursChangingPlansAndWrongCounts) {
  Value favours = testing::reference_results({.module = "floor", .steps = {{"favours"}}}).at(0);
  const char* judge = R"({"favours": {}})";
  EXPECT_EQ(verdict("{}", R"([["favours"]])", judge, {favours.set("hubChance", 51)}), "floor.favours.seeded");
  EXPECT_EQ(verdict("{}", R"([["favours"]])", judge, {favours.set("hubChance", 50)}), "accepted");
  EXPECT_EQ(verdict(R"({"favours": {"ways": {}}})", R"([["favours"]])", judge, {favours}), "floor.favours.given");
  EXPECT_EQ(verdict(R"({"hallways": 3})", R"([["plan"], ["plan", 0]])", R"({"plan": {}})", {foreign_plan()}),
            "floor.plan.repeatable");
  const auto census = [](const std::string& bound) {
    return verdict(R"({"hallways": 3})", R"([["plan", 0], ["plan", 1]])", R"({"census": {"bounds": [)" + bound + "]}}",
                   {foreign_plan(), foreign_plan()});
  };
  EXPECT_EQ(census(R"({"of": "ways.split", "per": "attachments", "least": 0.5, "most": 0.5})"), "accepted");
  EXPECT_EQ(census(R"({"of": "fates.loop", "most": 1})"), "rejected");
  EXPECT_EQ(census(R"({"of": "differentPlans", "least": 2})"), "rejected");
}

// From [0, 9] towards an intersection at [0, 10].
std::string ride_verdict(const std::string& constraints, const std::string& arms) {
  return verdict(
      R"({"at": [0, 9], "unlocked": ["tube"], "layout": {"hallways": 2, "junctions": [{"points": [[0, 10], [1, 10]]}]}})",
      R"([["constrain", )" + constraints + R"(], ["board", 1], ["ride", 2]])", R"({"visit": {}})", {parse_json(arms)});
}

TEST(FloorJudge, AcceptsEachBranchThatTheTubeMayTakeAndNoOther) {
  for (const std::string arm : {"[0, 10, 1]", "[1, 10, -1]", "[1, 10, 1]"})
    EXPECT_EQ(ride_verdict("{}", "[[0, 9, 1], " + arm + "]"), "accepted");
  EXPECT_EQ(ride_verdict("{}", "[[0, 9, 1], [0, 10, -1]]"), "floor.tube.onward");
  EXPECT_EQ(ride_verdict("{}", "[[0, 9, -1], [0, 8, -1]]"), "floor.tube.board");
  EXPECT_EQ(ride_verdict("{}", "[[0, 9, 1]]"), "floor.tube.ride");
  EXPECT_EQ(ride_verdict("{}", "[[0, 9, 1], [0, 10, 1], [0, 11, 1]]"), "floor.tube.ride");
  EXPECT_EQ(ride_verdict(R"({"avoid": [1]})", "[[0, 9, 1], [1, 10, 1]]"), "floor.tube.avoid");
  EXPECT_EQ(ride_verdict(R"({"stopAt": "junction"})", "[[0, 9, 1], [0, 10, 1]]"), "floor.tube.stop-at");
  EXPECT_EQ(ride_verdict(R"({"stopAt": "hub"})", "[[0, 9, 1]]"), "floor.tube.ride");
}

TEST(FloorJudge, FollowsAVisitorOnTheImplementationsOwnPlan) {
  const auto last = [](const std::string& call, const std::string& result) {
    return verdict(R"({"hallways": 3, "at": [2, 9]})", R"([["plan"], )" + call + "]", R"({"visit": {}})",
                   {foreign_plan(), parse_json(result)});
  };
  const std::string state = R"({"at": [0, 19], "junction": null, "riding": false, "clock": 8})";
  EXPECT_EQ(last(R"(["walk", 0])", state), "accepted");
  EXPECT_EQ(last(R"(["walk", 1])", state), "floor.walk.bay");
  EXPECT_EQ(last(R"(["board", 0])", state), "floor.tube.locked");
  EXPECT_EQ(last(R"(["transport", 2])", state), "floor.transport.locked");
  EXPECT_EQ(last(R"(["destinations"])", "[2]"), "accepted");
  EXPECT_EQ(last(R"(["destinations"])", "[1, 2]"), "floor.transport.network");
}

TEST(FloorJudge, LeavesOpenWhetherABayWithinAJunctionIsTakenAgain) {
  const auto after_the_bay = [](const std::string& arm) {
    return verdict(R"({"unlocked": ["tube"], "layout": {"hallways": 2, "junctions": [{"points": [[0, 0], [0, 1]]}]}})",
                   R"([["board", 0], ["constrain", {"avoid": [1]}], ["ride", 2]])", R"({"visit": {}})",
                   {parse_json("[[0, 0, 1], " + arm + "]")});
  };
  EXPECT_EQ(after_the_bay("[0, 0, 1]"), "accepted");
  EXPECT_EQ(after_the_bay("[0, 1, 1]"), "accepted");
  EXPECT_EQ(after_the_bay("[0, 1, -1]"), "floor.tube.onward");
}

// The judge that `tycho record` gives the last step, or "want".
std::string recorded(const std::string& given, const std::vector<Step>& steps) {
  Case test{.id = "floor/test", .module = "floor", .given = parse_json(given), .steps = steps};
  expect_result(*shipped_suite().module("floor"), test, steps.size() - 1, testing::reference_results(test));
  return test.steps.back().want ? "want" : test.steps.back().judge.members().at(0).key;
}

TEST(FloorJudge, ARefusalThatHangsOnAFreeChoiceIsRecordedAsAJudge) {
  const Step far_exit{"walk", list({9})};
  const std::string on_a_layout = R"({"unlocked": ["tube"], "layout": {"hallways": 2, "junctions": []}})";
  EXPECT_EQ(recorded("{}", {{"plan"}, far_exit}), "visit");
  EXPECT_EQ(recorded(on_a_layout, {{"board", list({0})}, {"ride", list({9})}, {"stop"}, far_exit}), "visit");
  EXPECT_EQ(recorded(R"({"at": [34, 0]})", {{"plan"}}), "plan");
  EXPECT_EQ(recorded(on_a_layout, {far_exit}), "want");
  EXPECT_EQ(recorded(R"({"at": [35, 0]})", {far_exit}), "want");
  EXPECT_EQ(recorded("{}", {{"plan", list({1000})}}), "want");
  EXPECT_THROW(recorded("{}", {far_exit}), CannotRun);
}

TEST(FloorJudge, AStartIsRefusedJustWhereTheFloorMayLackIt) {
  const auto starting_on = [](int hallway, const Value& result) {
    return verdict(R"({"at": [)" + std::to_string(hallway) + ", 0]}", R"([["plan"]])", R"({"plan": {}})", {result});
  };
  const Value plan = testing::reference_results({.module = "floor", .steps = {{"plan"}}}).at(0);
  EXPECT_EQ(starting_on(15, any_refusal()), "accepted");
  EXPECT_EQ(starting_on(14, any_refusal()), "rejected");
  EXPECT_EQ(starting_on(plan.integer("hallways") - 1, plan), "accepted");
  EXPECT_EQ(starting_on(plan.integer("hallways"), plan), "floor.visit.start");
}

}  // namespace
}  // namespace tycho::conformance
