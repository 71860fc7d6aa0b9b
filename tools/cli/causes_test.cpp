// What `check` and `prove` say of a bug, and the loop of mending one.
#include <algorithm>

#include "conformance/runner/load/departures.hpp"
#include "conformance/runner/suite.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Causes : public InFolder {
 protected:
  Ran suite(const std::string& command, const Words& words) const {
    return tycho(Words{command, "--json", "report.json"} + words);
  }
  Value causes() const { return report()["causes"]; }
  static bool has(const char* module) { return conformance::shipped_suite().module(module) != nullptr; }

  const std::string narrow_get = spoiling("get", "type(result) is int and result > 255", "result & 255");
  const std::string short_box =
      spoiling("takeDirty", "type(result) is list", "[{**b, 'x1': b['x1'] - 1} for b in result]");
};

TEST_F(Causes, OneBugIsOneBlockAndAllPrintsEach) {
  const Words words = Words{"--module", "grid"} + with_bugs(short_box);
  const Ran ran = suite("check", words);
  ASSERT_EQ(causes().size(), 1U);
  const std::size_t failed = report()["summary"].integer("failed");
  EXPECT_EQ(causes()[0]["cases"].size(), failed);
  EXPECT_EQ(causes()[0]["rules"][0], Value("grid.dirty.bounds"));
  EXPECT_TRUE(holds(ran.out, "common only .x1, always too low by 1\n"));
  EXPECT_TRUE(holds(ran.out, "with   " + std::to_string(failed - 1) + " other cases"));
  EXPECT_LT(std::ranges::count(ran.out, '\n'), 30);
  EXPECT_EQ(paste(ran.out, "again  ").exit_code, 1);
  EXPECT_GT(std::ranges::count(suite("check", Words{"--all"} + words).out, '\n'), 5 * failed);
}

TEST_F(Causes, TwoBugsAreTwoBlocks) {
  suite("check", Words{"--module", "grid"} + with_bugs(short_box + "; " + narrow_get));
  ASSERT_EQ(causes().size(), 2U);
  EXPECT_GE(causes()[0]["cases"].size(), causes()[1]["cases"].size());
  EXPECT_NE(causes()[0]["failure"].text("call").substr(0, 3), causes()[1]["failure"].text("call").substr(0, 3));
}

TEST_F(Causes, SingleFloatIsNamedByCheckAndByProve) {
  if (!has("move")) GTEST_SKIP() << "the move module is not built";
  const Words bug = with_bugs(
      spoiling("step", "'vy' in result", "{**result, 'vy': __import__('ctypes').c_float(result['vy']).value}"));
  EXPECT_TRUE(
      holds(suite("check", Words{"--module", "move"} + bug).out, "only .vy, always by a single float's rounding"));
  EXPECT_EQ(causes().size(), 1U);
  EXPECT_EQ(causes()[0]["rules"][0], Value("arithmetic.doubles"));
  suite("prove", Words{"--only", "move/against-the-reference", "--runs", "20", "--shrink-time", "0"} + bug);
  EXPECT_EQ(causes()[0]["rules"][0], Value("arithmetic.doubles"));
}

TEST_F(Causes, DarkPicturesAreSaidToBeSo) {
  if (!has("render")) GTEST_SKIP() << "the render module is not built";
  const std::string darken =
      "import base64; [image.update(rgba=base64.b64encode(bytes(tone if at % 4 == 3 else round(tone * 0.98) for at, "
      "tone in enumerate(base64.b64decode(image['rgba'])))).decode()) for image in [each['$image'] for each in "
      "results if type(each) is dict and '$image' in each]]";
  const Ran ran = suite("check", Words{"--only", "render/blend-*", "--only", "render/image-*"} + with_bugs(darken));
  EXPECT_EQ(causes().size(), 1U);
  EXPECT_TRUE(holds(ran.out, "every picture is 2% dark"));
}

TEST_F(Causes, FixedCaseIsShrunkAndGetsTheRuleThatItDoesNotName) {
  std::string steps;
  for (int x = 0; x < 20; ++x) steps += R"({"op": "set", "args": [0, )" + std::to_string(x) + ", 1, 7]}, ";
  cases = folder.write("long.json", case_file(R"({"id": "mine", "module": "grid",
    "given": {"w": 40, "h": 4, "flat": true, "layers": [{"name": "a"}, {"name": "b"}]}, "steps": [)" +
                                              steps + R"({"op": "takeDirty"}]})"));
  ASSERT_EQ(tycho({"record", cases}).exit_code, 0);
  check(with_bugs(short_box));
  const Value cause = causes()[0];
  EXPECT_EQ(cause["rules"][0], Value("grid.dirty.bounds"));
  EXPECT_EQ(cause["cases"], conformance::list({"mine"}));
  EXPECT_EQ(report()["cases"][0].integer("step"), 21);

  const std::string saved = folder / cause["failure"].text("saved");
  const Value shrunk = parse_json(read_file(saved))["cases"][0];
  EXPECT_EQ(shrunk["steps"].size(), 2U);
  EXPECT_EQ(shrunk["given"], parse_json(R"({"w": 40, "h": 4, "layers": [{"name": "b"}]})"));
  EXPECT_EQ(tycho({"check", "--cases", saved}).exit_code, 0);
  EXPECT_EQ(tycho(Words{"check", "--cases", saved} + with_bugs(short_box)).exit_code, 1);

  // With no time for experiments, the verdict is the same. And what was shrunk is no case of the folder.
  cases = folder.path();
  EXPECT_EQ(check(Words{"--cause-time", "0", "--only", "mine*"} + with_bugs(short_box)).exit_code, 1);
  EXPECT_EQ(statuses(), "failed");
  EXPECT_EQ(causes()[0]["failure"].integer("step"), 21);
}

TEST_F(Causes, CrashAndHangGetTheirStep) {
  for (const auto& [fault, headline] : {std::pair{"crash", "CRASH"}, {"hang", "TIMEOUT"}}) {
    const Ran ran = check(Words{"--timeout", "2", "--jobs", "3"} + broken(fault, R"("op":"get")"));
    EXPECT_TRUE(holds(ran.out, std::string(headline) + " t/a, step 2 of 2: get(0, 1, 2)"));
    EXPECT_EQ(causes().size(), 1U);
  }
}

TEST_F(Causes, LeakIsNamedBesideAnotherBug) {
  const Ran ran = check(Words{"--jobs", "1", "--all"} + broken("on=results[:] = [count == 1, 0]", "t/"));
  EXPECT_TRUE(holds(ran.out, "state leaks between cases"));
}

TEST_F(Causes, MendedEntriesAreOneBlock) {
  check(Words{"--expect", "known.json", "--update-expect"} + broken("wrong", "t/"));
  const Ran ran = check({"--expect", "known.json"});
  EXPECT_TRUE(holds(ran.out, "UNEXPECTED PASS t/a") && holds(ran.out, "with   2 other cases: t/b and t/c"));
}

TEST_F(Causes, DepartureOfTheOriginalIsSaidToBeOne) {
  const std::string next_row =
      "results[:] = [True if step['op'] == 'has' and result is False and request['id'].endswith('-outside') "
      "else result for step, result in zip(steps, results)]";
  EXPECT_TRUE(holds(suite("check", Words{"--module", "grid"} + with_bugs(next_row)).out,
                    "known  the original departs from its docs in the same cases (spec/grid.md): Takes a column"));
  EXPECT_EQ(suite("check", Words{"--module", "grid"} + with_bugs(short_box)).out.find("known "), std::string::npos);
}

TEST_F(Causes, EachDepartureNamesCasesAndRulesThatExist) {
  const auto departures = conformance::read_departures(conformance::shipped_folder("spec"));
  EXPECT_GT(departures.size(), 20U);
  Words words{"check", "--lockstep", "--print-request"};
  for (const conformance::Departure& departure : departures) {
    EXPECT_FALSE(departure.behaviour.empty() || departure.rules.empty()) << departure.cases[0];
    for (const std::string& rule : departure.rules) EXPECT_TRUE(conformance::shipped_suite().rule(rule)) << rule;
    for (const std::string& id : departure.cases) {
      if (has(id.substr(0, id.find('/')).c_str())) words.insert(words.end(), {"--only", id});
    }
  }
  EXPECT_EQ(tycho(words).err, "");
}

using Loop = Causes;

TEST_F(Loop, FailFastStopsAtTheFirstFailureForAnyJobs) {
  for (const char* jobs : {"1", "3"}) {
    const Ran ran =
        check(Words{"--fail-fast", "--jobs", jobs} + broken("on=results[1] += request['id'] > 't/a'", "t/"));
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_TRUE(holds(ran.out, "1 passed, 1 failed, 1 not run"));
  }
  EXPECT_TRUE(holds(suite("prove", Words{"--fail-fast", "--module", "grid"} + with_bugs(short_box)).out, " not run"));
  EXPECT_EQ(report()["summary"].integer("failed"), 1);
}

TEST_F(Loop, LastFailedKeepsACaseUntilItPasses) {
  EXPECT_TRUE(holds(check({"--last-failed"}).out, "knows of no failure, so every case is run"));
  EXPECT_FALSE(std::filesystem::exists(folder / "tycho-out"));
  check(broken("on=results[1] += request['id'] > 't/a'", "t/"));
  check({"--only", "t/b"});
  EXPECT_EQ(check(Words{"--last-failed"} + broken("wrong", "t/")).exit_code, 1);
  EXPECT_EQ(report()["cases"].size(), 1U);
  EXPECT_EQ(report()["cases"][0].text("id"), "t/c");
  EXPECT_TRUE(holds(check({"--last-failed"}).out, "--last-failed leaves out 2 cases"));
  check({"--last-failed"});
  EXPECT_EQ(statuses(), "passed passed passed");
}

TEST_F(Loop, LastFailedPropertyKeepsItsSeed) {
  const Words few{"--only", "grid/against-the-reference", "--shrink-time", "0", "--cause-time", "0"};
  suite("prove", few + Words{"--seed", "77", "--runs", "20"} + with_bugs(short_box));
  suite("prove", few + Words{"--seed", "3", "--runs", "20"});
  EXPECT_EQ(suite("prove", Words{"--last-failed"}).exit_code, 0);
  EXPECT_EQ(report()["suite"].integer("seed"), 77);
  EXPECT_EQ(report()["cases"].size(), 1U);
}

TEST_F(Loop, LogShowsProgressWhileOneCaseIsSlow) {
  const std::string script = R"("$@" 2> log & until grep -qs cases log; do sleep 0.1; done; kill -TERM $!; wait $!)";
  testing::run_program(Words{"sh", "-c", script, "sh", testing::tycho_program(), "check", "--cases", cases, "--jobs",
                             "1", "--timeout", "600"} +
                           broken("hang"),
                       "", folder.path());
  EXPECT_TRUE(holds(read_file(folder / "log"), "0 s: 1 of 3 cases\n"));
}

}  // namespace
}  // namespace tycho::cli
