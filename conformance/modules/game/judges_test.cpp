#include <gtest/gtest.h>
#include <zlib.h>

#include <algorithm>

#include "conformance/modules/game/saves.hpp"
#include "conformance/runner/judge/judging.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// A game as the reference plays it. Each test changes the last answer, which alone is judged.
class Play {
 public:
  explicit Play(std::vector<std::string> map) : Play(object({{"map", map}})) {}
  explicit Play(const Value& given) : test_{.id = "game/test", .module = "game", .given = given} {}

  Play& then(const char* op, const char* args = "[]", int times = 1) {
    for (int time = 0; time < times; ++time) test_.add(op).args = parse_json(args);
    return *this;
  }
  Play& waits(int times) { return then("wait", "[]", times); }
  Value answer() const { return testing::reference_results(test_).back(); }

  // The rule that is blamed, or "accepted".
  std::string judged(const Value& last, const char* judge = R"({"play": {}})") const {
    Case test = test_;
    test.steps.back().judge = parse_json(judge);
    std::vector<Value> results = testing::reference_results(test);
    results.back() = last;
    const auto fault = testing::fault_in(test, results);
    return !fault ? "accepted" : fault->rules.empty() ? "rejected" : fault->rules[0];
  }
  std::string with(const char* field, const char* json) const { return judged(answer().set(field, parse_json(json))); }
  // The game's one gormlak is there, with that goal.
  std::string with_gormlak(const char* at, const char* goal = "null") const {
    Value gormlak = answer()["gormlaks"][0];
    gormlak.set("at", parse_json(at)).set("goal", parse_json(goal));
    return judged(answer().set("gormlaks", list({gormlak})));
  }

 private:
  Case test_;
};

using Rows = std::vector<std::string>;

TEST(PlayJudge, AcceptsAnyStepNearerTheCharacterAndNoOther) {
  const Play chase = Play(Rows{".....", "@..g.", "....."}).waits(8);
  for (const char* at : {"[2,0]", "[2,1]", "[2,2]"}) EXPECT_EQ(chase.with_gormlak(at), "accepted") << at;
  EXPECT_EQ(chase.with_gormlak("[3,0]"), "game.gormlak.chase");
  EXPECT_EQ(chase.with_gormlak("[2,1]", "[5,1]"), "game.gormlak.chase");
  EXPECT_EQ(chase.with_gormlak("[3,1]"), "game.gormlak.never-sticks");
  EXPECT_EQ(chase.with_gormlak("[1,1]"), "game.gormlak.never-sticks");
  EXPECT_EQ(Play(Rows{"@#g."}).waits(8).with_gormlak("[1,0]"), "game.gormlak.never-sticks");
}

TEST(PlayJudge, AcceptsAnyFurthestWallAndNoOther) {
  const Play wander = Play(Rows{"@#.g..."}).waits(8);
  for (const char* goal : {"[7,-1]", "[7,1]"}) EXPECT_EQ(wander.with_gormlak("[4,0]", goal), "accepted") << goal;
  for (const char* goal : {"[7,0]", "[4,4]", "null"})
    EXPECT_EQ(wander.with_gormlak("[4,0]", goal), "game.gormlak.goal") << goal;
  EXPECT_EQ(wander.with_gormlak("[2,0]", "[7,1]"), "game.gormlak.wander");
  EXPECT_EQ(Play(wander).waits(8).with_gormlak("[3,0]", "[1,1]"), "game.gormlak.goal");
}

TEST(PlayJudge, LetsABoxedInGormlakPickAGoalOrNot) {
  const Play boxed = Play(Rows{"@+g"}).waits(8);
  for (const char* goal : {"null", "[1,-1]", "[3,1]"}) EXPECT_EQ(boxed.with_gormlak("[2,0]", goal), "accepted") << goal;
  EXPECT_EQ(boxed.with_gormlak("[2,0]", "[3,0]"), "game.gormlak.boxed-in");
}

TEST(PlayJudge, RejectsWellShapedNonsense) {
  EXPECT_EQ(Play(Rows{"@..g"}).waits(8).with_gormlak("[2147483647,0]"), "rejected");
  const Play generated = Play(parse_json(R"({"options": {"w": 9, "h": 9, "rooms": [1,1]}})")).then("world");
  EXPECT_EQ(generated.with("entities", R"({"all": [{"id": 0, "kind": "wall", "at": [9,0]}], "next": 1})"),
            "game.start.level");
  EXPECT_EQ(generated.with("entities", R"({"all": [], "next": 0})"), "game.start.level");
}

TEST(PlayJudge, RejectsAGormlakOutOfTurnOrOutOfReach) {
  EXPECT_EQ(Play(Rows{"@..g"}).waits(7).with_gormlak("[2,0]"), "game.gormlak.speed");
  EXPECT_EQ(Play(Rows{"@g"}).waits(7).with("hitpoints", "9"), "game.gormlak.speed");
  EXPECT_EQ(Play(Rows{"@.g"}).waits(8).with("hitpoints", "9"), "game.gormlak.reach");
  EXPECT_EQ(Play(Rows{"@g"}).waits(8).with("hitpoints", "10"), "game.gormlak.attack");
  EXPECT_EQ(Play(Rows{"@g."}).waits(8).with_gormlak("[2,0]"), "game.gormlak.attack");
  EXPECT_EQ(Play(Rows{"@g"}).then("move", "[1,0]", 4).with("gormlaks", "[]"), "game.gormlak.death");
  EXPECT_EQ(Play(Rows{"g@g"}).waits(40).with("status", R"("playing")"), "game.end.death");
}

TEST(PlayJudge, RejectsAWrongCommand) {
  EXPECT_EQ(Play(Rows{"@"}).waits(1).with("turn", "2"), "game.turn.count");
  EXPECT_EQ(Play(Rows{"@."}).then("move", "[1,0]").with("at", "[0,0]"), "game.move.step");
  EXPECT_EQ(Play(Rows{"@+"}).then("move", "[1,0]").with("at", "[1,0]"), "game.move.blocked");
  EXPECT_EQ(Play(Rows{"@g"}).then("move", "[1,0]").with("said", "[]"), "game.move.attack");
  EXPECT_EQ(Play(Rows{"@"}).then("open").with("prompt", R"("close")"), "game.prompt.ask");
  EXPECT_EQ(Play(Rows{"@"}).then("open").then("cancel").with("turn", "1"), "game.prompt.cancel");
  EXPECT_EQ(Play(Rows{"@+"}).then("open").then("direction", "[1,0]").with("open", "[]"), "game.doors.open");
  EXPECT_EQ(Play(Rows{"@'"}).then("close").then("direction", "[1,0]").with("open", "[[1,0]]"), "game.doors.close");
  EXPECT_EQ(Play(Rows{"@'"}).then("open").then("direction", "[1,0]").with("turn", "1"), "game.doors.futile");
  EXPECT_EQ(Play(Rows{"@'g"}).waits(8).then("close").then("direction", "[1,0]").with("open", "[]"),
            "game.doors.occupied");
  EXPECT_EQ(Play(Rows{"@"}).then("quit").with("status", R"("dead")"), "game.end.quit");
}

TEST(PlayJudge, RejectsAnAnswerWhereARefusalIsDue) {
  const Value report = Play(Rows{"@"}).then("look").answer();
  EXPECT_EQ(Play(Rows{"@"}).then("move", "[0,0]").judged(report), "game.move.ways");
  EXPECT_EQ(Play(Rows{"@"}).then("cancel").judged(report), "game.prompt.exclusive");
  EXPECT_EQ(Play(Rows{"@"}).then("quit").waits(1).judged(report), "game.end.over");
  EXPECT_EQ(Play(Rows{"@"}).then("save", R"(["a"])").then("load", R"(["a", 1])").judged(report), "game.load.damaged");
}

TEST(PlayJudge, RejectsAWrongViewOrLog) {
  const Play play = Play(Rows{"@"}).then("move", "[1,0]");
  EXPECT_EQ(Play(play).then("visible").judged(list()), "game.sight.visible");
  EXPECT_EQ(Play(play).then("revealed").judged(list()), "game.sight.revealed");
  EXPECT_EQ(Play(play).then("messages").judged(list()), "game.messages.log");
  EXPECT_EQ(Play(play).then("world").with("w", "2"), "game.start.map");
}

TEST(PlayJudge, RejectsAnotherFutureAfterALoad) {
  Play play = Play(Rows{".....", "@..g.", "....."}).waits(7).then("save", R"(["a"])").waits(1).then("load", R"(["a"])");
  EXPECT_EQ(play.with("turn", "8"), "game.save.resume");
  Value report = play.waits(1).answer(), gormlak = report["gormlaks"][0];
  const char* same = R"({"play": {"sameAs": 9}})";
  EXPECT_EQ(play.judged(report, same), "accepted");
  report.set("gormlaks", list({gormlak.set("at", list({2, 0}))}));
  EXPECT_EQ(play.judged(report), "accepted");
  EXPECT_EQ(play.judged(report, same), "game.save.resume");
}

// Offers a drawn world, whose middle row is given, as a generated one.
std::string start_verdict(const char* middle) {
  const char* side = "#...#...#";
  const Value world = Play(Rows{"#########", side, middle, side, "#########"}).then("world").answer();
  return Play(parse_json(R"({"options": {"w": 9, "h": 5, "rooms": [2,2], "doors": [1,1]}})"))
      .then("world")
      .judged(world);
}

TEST(PlayJudge, RejectsAWrongGeneratedStart) {
  EXPECT_EQ(start_verdict("#..@+.gg#"), "accepted");
  EXPECT_EQ(start_verdict("#..@..gg#"), "game.start.level");
  EXPECT_EQ(start_verdict("#..@'.gg#"), "game.start.level");
  EXPECT_EQ(start_verdict("#..@#.gg#"), "game.start.level");
  EXPECT_EQ(start_verdict("#+.@+.gg#"), "game.start.level");
  EXPECT_EQ(start_verdict("...@+.gg#"), "game.start.level");
  EXPECT_EQ(start_verdict("#..@+g.g#"), "game.start.gormlaks");
  EXPECT_EQ(start_verdict("#..@+..g#"), "game.start.gormlaks");
  EXPECT_EQ(start_verdict("#@..+ggg#"), "game.start.gormlaks");
}

TEST(PlayJudge, CountsTheRoomsOfAStartWhereItCan) {
  const auto judged = [](const char* middle, const char* rooms) {
    const char* side = "#......#";
    const Value world = Play(Rows{"########", side, middle, side, "########"}).then("world").answer();
    const Value options = parse_json(R"({"w": 8, "h": 5, "side": [3,6]})").set("rooms", parse_json(rooms));
    return Play(object({{"options", options}})).then("world").judged(world);
  };
  EXPECT_EQ(judged("#@...g.#", "[1,2]"), "accepted");
  EXPECT_EQ(judged("#@...gg#", "[1,2]"), "game.start.gormlaks");
  EXPECT_EQ(judged("#@...g##", "[1,1]"), "game.start.level");
}

Value packed(const std::string& text) {
  std::vector<Bytef> bytes(compressBound(text.size()));
  uLongf size = bytes.size();
  EXPECT_EQ(compress(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()), Z_OK);
  bytes.resize(size);
  return bytes;
}

TEST(SaveJudge, AcceptsAnyFormatInOneZlibStreamAndNothingElse) {
  const Play play = Play(Rows{"@"}).then("save", R"(["a"])");
  const char* any = R"({"save": {}})";
  const Value own = packed(R"({"format": 7, "own": 1})");
  EXPECT_EQ(play.judged(own, any), "accepted");
  const Value cut = std::vector(own.items().begin(), own.items().end() - 1);
  for (const Value& bytes : {cut, Value(own).push(0), Value(cut).push(256), list(), list({123, 125}), packed("{"),
                             packed("{}"), packed(R"({"format": 0})")}) {
    EXPECT_EQ(play.judged(bytes, any), "game.save.bytes") << to_json(bytes);
  }
  EXPECT_EQ(play.judged(own, R"({"save": {"holds": {"own": 1, "format": 7}}})"), "accepted");
  EXPECT_EQ(play.judged(own, R"({"save": {"holds": {"own": 2, "format": 7}}})"), "game.format.fields");
}

TEST(SaveAlterations, EachSpoilsASaveThatLoads) {
  Case test{.id = "game/test", .module = "game", .given = object({{"map", list({"@"})}})};
  test.add("save", {"a"});
  const Value save = testing::reference_results(test)[0];
  const auto loads = [&](const Value& bytes) {
    test.add("loadBytes", {bytes});
    return !is_refusal(testing::reference_results(test).back());
  };
  EXPECT_TRUE(loads(save));
  for (const Alteration& spoilt : tiles::save_alterations()) EXPECT_FALSE(loads(spoilt.apply(save))) << spoilt.name;
}

TEST(Recording, JudgesEvenARefusalOnceGormlaksHaveActed) {
  Case test{.id = "game/test", .module = "game", .given = object({{"map", Rows{"@.", "..", "gg"}}})};
  test.add("cancel");
  for (int turn = 0; turn < 60; ++turn) test.add("wait");
  const std::vector<Value> results = testing::reference_results(test);
  ASSERT_TRUE(is_refusal(results.back()));
  for (std::size_t step = 0; step < results.size(); ++step) {
    expect_result(*shipped_suite().module("game"), test, step, results);
    EXPECT_EQ(test.steps[step].judge, step < 8 ? Value() : judge_named("play")) << step;
  }
}

// Each game is the reference's from `seed_for(seed)`, but is offered as that of the seed itself.
std::string games_verdict(const char* given, const char* op, int steps, int seeds, int (*seed_for)(int)) {
  Case offered{.id = "game/test", .module = "game"}, played = offered;
  for (int at = 0; at < seeds * steps; ++at) {
    offered.add(op);
    played.add(op);
    if (at % steps != 0) continue;
    offered.steps.back().given = parse_json(given).set("seed", at / steps);
    played.steps.back().given = parse_json(given).set("seed", seed_for(at / steps));
  }
  offered.steps.back().judge = judge_named("games");
  const auto fault = testing::fault_in(offered, testing::reference_results(played));
  return fault ? fault->rules.at(0) : "accepted";
}

TEST(GamesJudge, RejectsSeedsThatAreIgnoredOrCollide) {
  const auto own = [](int seed) { return seed; };
  const auto none = [](int) { return 0; };
  const char* room = R"({"options": {"w": 11, "h": 11, "rooms": [1,1], "side": [9,9]}, "gormlaks": 2})";
  EXPECT_EQ(games_verdict(room, "world", 1, 80, own), "accepted");
  EXPECT_EQ(games_verdict(room, "world", 1, 80, none), "game.start.spread");

  const char* cells = R"({"map": ["@#g.#g.#g.#g.#g.#g.#g.#g."]})";
  EXPECT_EQ(games_verdict(cells, "wait", 48, 3, own), "accepted");
  EXPECT_EQ(games_verdict(cells, "wait", 48, 3, [](int seed) { return seed | 1; }), "game.seed.distinct");
  // One tie, always settled alike, is a fixed rule. Nearly always is a bias.
  EXPECT_EQ(games_verdict(R"({"map": ["@#g."]})", "wait", 8, 200, none), "accepted");
  EXPECT_EQ(games_verdict(R"({"map": ["@#g."]})", "wait", 8, 200, [](int seed) { return seed < 9 ? seed : 0; }),
            "game.gormlak.ties");
}

// The objection to games of the reference that are offered as those of seeds 0, 1, 2 and so on. Only games whose last
// answer is kept are offered, as a biased implementation might have played them.
template <typename Keep>
std::string objection_keeping(Value given, const char* op, int steps, int games, Keep keep) {
  Case offered{.id = "game/test", .module = "game"};
  std::vector<Value> results;
  for (int seed = 0, kept = 0; kept < games; ++seed) {
    Case played{.id = "game/test", .module = "game", .given = given.set("seed", seed)};
    for (int step = 0; step < steps; ++step) played.add(op);
    const std::vector<Value> answers = testing::reference_results(played);
    if (!keep(answers.back())) continue;
    results.insert(results.end(), answers.begin(), answers.end());
    offered.add(op).given = given.set("seed", kept++);
    for (int step = 1; step < steps; ++step) offered.add(op);
  }
  offered.steps.back().judge = judge_named("games");
  const auto fault = testing::fault_in(offered, results);
  return fault ? fault->rules.at(0) + ": " + fault->lines.at(0) : "accepted";
}

// A gormlak that sees nothing takes one step, of eight.
std::string objection_to_steps(int games, bool (*keep)(int dx, int dy)) {
  Rows rows(25, std::string(25, '.'));
  rows[0][0] = '@';
  rows[12][12] = 'g';
  return objection_keeping(object({{"map", rows}}), "wait", 8, games, [&](const Value& report) {
    const Value& at = report["gormlaks"][0]["at"];
    return keep(at.integer(0) - 12, at.integer(1) - 12);
  });
}

TEST(GamesJudge, RejectsADrawThatSkipsOneOfEightOptions) {
  EXPECT_EQ(objection_to_steps(450, [](int, int) { return true; }), "accepted");
  EXPECT_EQ(objection_to_steps(450, [](int dx, int dy) { return dx != 0 || dy != 1; }),
            "game.gormlak.ties: over this case's seeds, a step with no goal is number 7 of its 8 options in 0 of 450 "
            "trials:");
}

TEST(GamesJudge, RejectsStepsAlongOneDiagonal) {
  EXPECT_EQ(objection_to_steps(80, [](int dx, int dy) { return dx == dy; }),
            "game.gormlak.ties: over this case's seeds, a slanting step with no goal has a dx and a dy of one sign in "
            "80 of 80 trials:");
}

TEST(GamesJudge, RejectsGormlaksThatStartAlongOneDiagonal) {
  const Value given = parse_json(R"({"options": {"w": 14, "h": 14, "rooms": [1,1], "side": [12,12]}, "gormlaks": 1})");
  EXPECT_EQ(objection_keeping(given, "world", 1, 200, [](const Value&) { return true; }), "accepted");
  const std::string said = objection_keeping(given, "world", 1, 200, [](const Value& world) {
    return std::ranges::any_of(world["entities"].list("all"), [](const Value& entity) {
      return entity["kind"] == Value("gormlak") && entity["at"][0] == entity["at"][1];
    });
  });
  EXPECT_TRUE(said.starts_with("game.start.independent")) << said;
}

}  // namespace
}  // namespace tycho::conformance
