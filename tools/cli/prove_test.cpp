#include <map>
#include <set>

#include "conformance/runner/load/outputs.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Prove : public InFolder {
 protected:
  Ran prove(const Words& words) const {
    return tycho(Words{"prove", "--only", "grid/against-the-reference", "--json", "report.json"} + words);
  }
  Ran expecting(const Words& words) const { return prove(Words{"--expect", "known.json"} + words); }
  std::size_t saved_count() const { return conformance::files_under(folder / "tycho-out", {".json"}).size(); }

  const std::string rare_bug = spoiling("get", "result == 255", "77"),
                    second_bug = spoiling("has", "result is True", "False");
  const std::string on_seal = R"("op":"seal")";
};

TEST_F(Prove, ReferenceHoldsAndShowsItsBranches) {
  const Ran ran = prove({"--runs", "40", "--branches"});
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(holds(ran.out, "40 runs of 1 property") && holds(ran.out, "%  "));
}

TEST_F(Prove, FailureIsShrunkSavedAndReplayed) {
  for (const auto& [fault, status] : {std::pair{"wrong", "failed"}, {"crash", "crashed"}, {"hang", "timeout"}}) {
    const Ran ran = prove(Words{"--timeout", "1", "--runs", "4", "--shrink-time", "120", "--save", "kept"} +
                          broken(fault, on_seal));
    EXPECT_EQ(statuses(), status);
    EXPECT_TRUE(holds(ran.out, "with --seed 1"));
    cases = folder / report()["cases"][0].text("saved");
    // The seal, and for a wrong result the script's closing read, which is the one that is spoilt.
    EXPECT_EQ(parse_json(read_file(cases))["cases"][0]["steps"].size(), status == std::string("failed") ? 2U : 1U);
    check(Words{"--timeout", "1"} + broken(fault, on_seal));
    EXPECT_EQ(statuses(), status);
    EXPECT_EQ(check({}).exit_code, 0);
  }
}

TEST_F(Prove, SameSeedGivesTheSameRunForAnyJobs) {
  const auto with = [&](const char* seed, const char* jobs) {
    return prove(Words{"--seed", seed, "--jobs", jobs} + broken("wrong", on_seal)).out;
  };
  EXPECT_EQ(with("7", "1"), with("7", "3"));
}

TEST_F(Prove, RunsThatWereSupportedAreJudgedAndCounted) {
  const Ran ran = prove(Words{"--runs", "40"} + broken("unsupported", on_seal));
  const int judged = report()["cases"][0].integer("runsJudged");
  EXPECT_TRUE(judged > 0 && judged < 40);
  EXPECT_EQ(report()["cases"][0].integer("runsUnsupported"), 40 - judged);
  EXPECT_TRUE(holds(ran.out, "JUDGED grid/against-the-reference in " + std::to_string(judged) + " of 40 runs"));
}

TEST_F(Prove, OpLeavesOutRunsAndWitnessesThatCallOthers) {
  const Words all_but_seal{"--runs", "60", "--op", "grid.[!s]*", "--op", "grid.set"};
  expecting(Words{"--runs", "20", "--update-expect"} + broken("wrong", on_seal));
  const std::string listed = read_file(folder / "known.json");
  EXPECT_TRUE(holds(listed, "seal"));
  EXPECT_EQ(expecting(all_but_seal + Words{"--update-expect"} + broken("crash", on_seal)).exit_code, 0);
  EXPECT_EQ(statuses(), "passed");
  EXPECT_GT(report()["cases"][0].integer("runsJudged"), 0);
  EXPECT_GT(report()["cases"][0].integer("runsLeftOut"), 0);
  EXPECT_EQ(read_file(folder / "known.json"), listed);
  EXPECT_EQ(prove(all_but_seal + broken("wrong", "steps")).exit_code, 1);
}

TEST_F(Prove, MissingCallIsUnsupportedAndCanBeExpected) {
  EXPECT_EQ(prove(Words{"--runs", "40"} + broken("unsupported", on_seal)).exit_code, 1);
  EXPECT_EQ(statuses(), "unsupported");
  prove(Words{"--runs", "40", "--expect", "known.json", "--update-expect"} + broken("unsupported", on_seal));
  EXPECT_EQ(prove(Words{"--runs", "40", "--expect", "known.json"} + broken("unsupported", on_seal)).exit_code, 0);
}

TEST_F(Prove, GoesOnPastAFailureAndShrinksEachCause) {
  prove(with_bugs(rare_bug + "; " + second_bug));
  const Value failures = report()["cases"][0]["failures"];
  std::set<std::string> calls;
  for (const Value& failure : failures.items()) {
    calls.insert(failure.text("call").substr(0, 3));
    EXPECT_LE(failure.integer("steps"), 2);
  }
  EXPECT_EQ(calls, (std::set<std::string>{"get", "has"}));
}

TEST_F(Prove, ListedCauseExcusesOnlyItself) {
  ASSERT_EQ(expecting(Words{"--update-expect"} + with_bugs(rare_bug)).exit_code, 0);
  for (const Words& words : {Words(), Words{"--seed", "5"}, Words{"--runs", "1"}})
    EXPECT_EQ(expecting(words + with_bugs(rare_bug)).exit_code, 0);
  const Ran ran = expecting(Words{"--runs", "100"} + with_bugs(rare_bug + "; " + second_bug));
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, "not with this cause: failed, has"));
  EXPECT_TRUE(holds(expecting(Words{"--runs", "1"} + with_bugs(spoiling("get", "result == 255", "78"))).out,
                    "another wrong answer"));
}

TEST_F(Prove, ListedCauseHidesNoFaultThatAlwaysFollowsIt) {
  const std::string first = spoiling("set", "result is True", "False");
  const std::string behind =
      "was_set = [step['op'] == 'set' and result is True for step, result in zip(steps, results)]; "
      "results[:] = [not result if step['op'] == 'has' and any(was_set[:index]) else result "
      "for index, (step, result) in enumerate(zip(steps, results))]; ";
  ASSERT_EQ(expecting(Words{"--runs", "60", "--update-expect"} + with_bugs(first)).exit_code, 0);
  EXPECT_TRUE(
      holds(expecting(Words{"--runs", "60"} + with_bugs(behind + first)).out, "not with this cause: failed, has"));
}

TEST_F(Prove, ListedCauseIsMendedOnlyWhenItsWitnessPasses) {
  expecting(Words{"--update-expect"} + with_bugs(rare_bug));
  const std::string listed = read_file(folder / "known.json");
  expecting(Words{"--update-expect", "--runs", "1"} + with_bugs(rare_bug));
  EXPECT_EQ(read_file(folder / "known.json"), listed);
  const Ran ran = expecting({"--runs", "1"});
  EXPECT_EQ(statuses(), "unexpected-pass");
  EXPECT_EQ(paste(ran.out, "mend them:\n").exit_code, 0);
  EXPECT_EQ(parse_json(read_file(folder / "known.json"))["properties"].size(), 0U);
}

TEST_F(Prove, EntryWithNoWitnessIsMendedOnlyByTheUsualRuns) {
  folder.write("known.json",
               R"({"format": 1, "properties": [{"id": "grid/against-the-reference", "reason": "mine"}]})");
  EXPECT_EQ(expecting({"--runs", "5"}).exit_code, 0);
  expecting({"--runs", "5", "--update-expect"});
  EXPECT_EQ(expecting({}).exit_code, 1);
  expecting(Words{"--update-expect"} + with_bugs(rare_bug));
  EXPECT_TRUE(holds(read_file(folder / "known.json"), R"("reason":"mine","causes":[)"));
}

TEST_F(Prove, ListedCrashExcusesNoCrashInAnotherCall) {
  const auto crashing_in = [](const std::string& ops) {
    return with_bugs("any(step['op'] in '" + ops + "'.split() for step in steps) and os.abort()");
  };
  const Words few{"--runs", "8", "--shrink-time", "0"};
  EXPECT_EQ(expecting(few + Words{"--update-expect"} + crashing_in("seal")).exit_code, 1);
  EXPECT_EQ(expecting(few + Words{"--update-expect", "--accept-crashes"} + crashing_in("seal")).exit_code, 0);
  EXPECT_TRUE(holds(expecting(few + crashing_in("seal set")).out, "not with this cause: crashed, set"));
}

TEST_F(Prove, SavedCaseIsNeitherReplacedNorCopied) {
  prove(with_bugs(rare_bug));
  const std::string first = folder / report()["cases"][0].text("saved"), edited = read_file(first) + "\n\n";
  conformance::write_file(first, edited);
  for (const char* seed : {"1", "2"}) prove(Words{"--seed", seed, "--shrink-time", "0"} + with_bugs(rare_bug));
  EXPECT_EQ(saved_count(), 1U);
  prove(Words{"--runs", "100"} + with_bugs(second_bug));
  EXPECT_EQ(saved_count(), 2U);
  EXPECT_EQ(read_file(first), edited);
}

TEST_F(Prove, InterruptedSoakHasPrintedItsSeedAndSavedItsFailure) {
  const std::string script = R"("$@" > out & until grep -q again out; do sleep 0.05; done; kill -TERM $!; wait $!)";
  const Words command{"sh",
                      "-c",
                      script,
                      "sh",
                      testing::tycho_program(),
                      "prove",
                      "--only",
                      "grid/against-the-reference",
                      "--for",
                      "3600",
                      "--json",
                      "report.json"};
  testing::run_program(command + with_bugs(second_bug), "", folder.path());
  EXPECT_TRUE(read_file(folder / "out").starts_with("seed "));
  EXPECT_EQ(paste(read_file(folder / "out"), "again  ").exit_code, 1);
  EXPECT_FALSE(report().boolean("conforms"));
}

TEST_F(Prove, LeakOfStateGetsACommandThatFails) {
  const Ran ran =
      prove(Words{"--runs", "30", "--jobs", "1"} + with_bugs(spoiling("has", "count > 3 and result is False", "True")));
  EXPECT_TRUE(holds(ran.out, "state leaks between cases"));
  EXPECT_EQ(paste(ran.out, "again  ").exit_code, 1);
}

TEST_F(Prove, ShrinkingStopsWhenItsTimeIsUp) {
  EXPECT_TRUE(holds(prove(Words{"--shrink-time", "0"} + broken("wrong", on_seal)).out, "before --shrink-time ran out"));
}

TEST_F(Prove, SoakKeepsEachPropertysShareOfTheRuns) {
  // The time is up long before the second turn. The usual runs are 2 and 300.
  tycho({"prove", "--module", "district", "--module", "sight", "--for", "0.001", "--json", "report.json"});
  const Value soaked = report();
  std::map<std::string, int> runs;
  for (const Value& property : soaked["cases"].items()) runs[property.text("id")] = property.integer("runs");
  EXPECT_EQ(runs["district/every-bit-of-the-seed-matters"], 1);
  EXPECT_EQ(runs["sight/lines-are-nearest-both-ways"], 25);
}

TEST_F(Prove, SoakNamesItsSeed) {
  EXPECT_EQ(prove({"--for", "0.2"}).exit_code, 0);
  EXPECT_TRUE(report()["suite"].has("seed"));
  EXPECT_GT(report()["cases"][0].integer("runs"), 0);
}

}  // namespace
}  // namespace tycho::cli
