// Holding one implementation to another's very answers.
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/suite.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Against : public InFolder {
 protected:
  // `adapter` begins with "--".
  static Words against(const Words& adapter) {
    return {"--against", conformance::shell_command(Words(adapter.begin() + 1, adapter.end()))};
  }
  Ran prove(const Words& words) const {
    return tycho(Words{"prove", "--only", "grid/agrees-with-a-plain-array", "--runs", "20", "--json", "report.json"} +
                 words);
  }

  const Words reference{"--", testing::tycho_program(), "serve"};
  const Words quirky = with_bugs(spoiling("get", "result == 9", "8"));
};

TEST_F(Against, QuirkIsDemandedAndTheSpecIsNot) {
  const Ran same = check(against(quirky) + quirky);
  EXPECT_EQ(same.exit_code, 0);
  EXPECT_TRUE(holds(same.out, "against tycho-reference 1."));
  EXPECT_TRUE(report()["against"].has("name"));

  const Ran mended = check(against(quirky) + reference);
  EXPECT_EQ(statuses(), "failed failed failed");
  EXPECT_EQ(report()["causes"].size(), 1U);
  EXPECT_TRUE(holds(mended.out, "result want 8, got 9"));
  EXPECT_TRUE(holds(paste(mended.out, "again  ").out, "result want 8, got 9"));
}

TEST_F(Against, DifferenceIsShrunkAndSavedWithTheOldAnswers) {
  const Words old = with_bugs(spoiling("set", "result is True", "False"));
  EXPECT_EQ(prove(against(old) + old).exit_code, 0);
  EXPECT_EQ(prove(against(old) + reference).exit_code, 1);
  cases = folder / report()["causes"][0]["failure"].text("saved");
  EXPECT_LE(parse_json(read_file(cases))["cases"][0]["steps"].size(), 2U);
  EXPECT_EQ(check(old).exit_code, 0);
  EXPECT_EQ(check(reference).exit_code, 1);
}

TEST_F(Against, BreakdownAndMissingCallAreChargedToTheirSide) {
  for (const auto& [fault, status] : {std::pair{"crash", "crashed"}, {"unsupported", "unsupported"}}) {
    const Ran old = check(against(broken(fault)) + reference);
    EXPECT_EQ(statuses(), std::string("passed ") + status + " passed");
    EXPECT_EQ(report()["cases"][1].text("side"), "against");
    EXPECT_TRUE(holds(old.out, "the --against adapter: "));

    EXPECT_EQ(check(against(reference) + broken(fault)).out.find("--against adapter:"), std::string::npos);
    EXPECT_EQ(statuses(), std::string("passed ") + status + " passed");
    EXPECT_EQ(report()["cases"][1].text("side"), "subject");
  }
  EXPECT_TRUE(
      holds(check(against(broken("hostile")) + reference).out, "--against adapter: its result has the wrong shape"));
  EXPECT_TRUE(holds(check(against(broken("end=sys.exit(3)")) + reference).out, "the --against adapter: "));
}

TEST_F(Against, CommandIsSplitWithNoShell) {
  const std::string tycho_word = conformance::shell_command({testing::tycho_program()});
  EXPECT_EQ(check({"--against", tycho_word + R"( s"er"\ve  --backend='software')"}).exit_code, 0);
  for (const auto& [command, complaint] : {std::pair<std::string, const char*>{"", "it is empty"},
                                           {"'open", "inside quotes"},
                                           {"$(touch made); touch made", "--against: cannot start"}}) {
    const Ran ran = check({"--against", command});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_TRUE(holds(ran.err, complaint));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "made"));
  EXPECT_TRUE(holds(check(against(broken("only-path", "hello")) + reference).err, "the two adapters share only path"));
}

TEST_F(Against, PicturesAgreeWithinTheirLeeway) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  cases =
      folder.write("turned.json", case_file(R"({"id": "x", "module": "render", "given": {"view": [32, 32]}, "steps": [
    {"op": "frameBegin"}, {"op": "col.set", "args": ["fillStyle", "#c08040"]}, {"op": "col.rotate", "args": [0.04]},
    {"op": "col.fillRect", "args": [10, 0, 16, 8]}, {"op": "read", "args": ["scene"]}]})"));
  EXPECT_EQ(check(against(reference + Words{"--backend", "gl"}) + reference).exit_code, 0);
  const Words dimmer{"--", "sh", "-c", R"(sed -u s/c08040/b88040/ | "$0" serve)", testing::tycho_program()};
  EXPECT_EQ(check(against(dimmer) + reference).exit_code, 1);
}

using Recording = Against;

TEST_F(Recording, ExactWritesTheWalkAndAgainKeepsItExact) {
  if (!conformance::shipped_suite().module("path")) GTEST_SKIP() << "the path module is not built";
  const auto write_with = [&](const std::string& step) {
    cases = folder.write("walk.json", case_file(R"({"id": "mine", "module": "path",
      "given": {"w": 3, "h": 3, "cells": [0, 0, 0, 0, 1, 0, 0, 0, 0], "solid": [0, 1]},
      "steps": [{"op": "find", "args": [0, 1, 2, 1])" +
                                                step + "}]}"));
  };
  const auto recorded = [&](const Words& flags) {
    EXPECT_EQ(tycho(Words{"record", cases} + flags).exit_code, 0);
    return parse_json(read_file(cases))["cases"][0]["steps"][0];
  };
  write_with("");
  EXPECT_TRUE(recorded({}).has("judge"));
  EXPECT_TRUE(recorded({"--exact"}).has("judge"));
  const Value exact = recorded({"--exact", "--again"});
  EXPECT_EQ(exact["want"].size(), 4U);
  EXPECT_FALSE(exact.has("judge"));
  write_with(R"(, "want": [])");
  EXPECT_EQ(recorded({"--again"}), exact);
}

TEST_F(Recording, AgainListsWhatChangedAndLeavesTheRest) {
  const std::string before = read_file(cases);
  EXPECT_TRUE(holds(tycho({"record", "--again", cases}).out, "changed 0"));
  EXPECT_EQ(tycho(Words{"record", "--again", cases} + broken("crash", "t/")).exit_code, 1);
  EXPECT_EQ(read_file(cases), before);
  const Ran ran = tycho(Words{"record", "--again", cases} + broken("wrong"));
  EXPECT_TRUE(holds(ran.out, "CHANGED t/b, step 2: get\n  was    9\n  now    12345\n") && holds(ran.out, "changed 1"));
  EXPECT_EQ(check(broken("wrong")).exit_code, 0);
}

TEST_F(Recording, AgainListsAPictureThatChangedByOneTone) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  cases = folder.write("one.json", case_file(R"({"id": "x", "module": "render", "given": {"view": [2, 2]}, "steps": [
    {"op": "frameBegin"}, {"op": "col.set", "args": ["fillStyle", "#808080"]}, {"op": "col.fillRect", "args": [0, 0, 2, 1]},
    {"op": "read", "args": ["scene"]}]})"));
  tycho({"record", cases});
  std::string text = read_file(cases);
  folder.write("one.json", text.replace(text.find("808080"), 6, "818080"));
  const Ran ran = tycho({"record", "--again", cases});
  EXPECT_TRUE(holds(ran.out, "CHANGED x, step 4: read\n  was    want/x.") && holds(ran.out, "2 of 4 pixels"));
  EXPECT_EQ(conformance::files_under(folder / "want", {".png"}).size(), 2U);
}

TEST_F(Recording, AgainRefusesACopyOfTheSuitesCases) {
  cases = folder.write("copy.json", case_file(small_case("grid/has-outside")));
  const Ran ran = tycho({"record", "--again", cases});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "it is the suite's own"));
}

}  // namespace
}  // namespace tycho::cli
