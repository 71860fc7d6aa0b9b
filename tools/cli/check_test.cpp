#include <algorithm>
#include <set>
#include <sstream>

#include "conformance/runner/suite.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class ShippedCases : public ::testing::TestWithParam<std::string> {};

TEST_P(ShippedCases, PassOverTheWire) {
  const Ran ran = testing::run_tycho({"check", "--lockstep", "--module", GetParam(), "--timeout", "300"});
  EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
}

INSTANTIATE_TEST_SUITE_P(Reference, ShippedCases, ::testing::ValuesIn(conformance::shipped_suite().module_names()),
                         [](const auto& each) { return each.param; });

using Check = InFolder;

TEST_F(Check, PassesAreQuiet) {
  const Ran ran = check({});
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(ran.out.ends_with("PASSED\n  3 passed, 0 failed\n")) << ran.out;
  EXPECT_EQ(std::count(ran.out.begin(), ran.out.end(), '\n'), 2);
  EXPECT_EQ(ran.err, "");
}

TEST_F(Check, FailureSaysWhereWhatWhichRuleAndHowToSeeItAgain) {
  const Ran ran = check(broken("wrong"));
  for (const char* part : {"FAIL t/b, step 2 of 2: get(0, 1, 2)\n", "after  set(0, 1, 2, 9)\n",
                           "result want 9, got 12345\n", "rule   grid.get.inside (spec/grid.md): Inside the grid"})
    EXPECT_TRUE(holds(ran.out, part));
  const Ran again = paste(ran.out, "again  ");
  EXPECT_EQ(again.exit_code, 1);
  EXPECT_TRUE(holds(again.out, "0 passed, 1 failed"));
}

TEST_F(Check, LeakOfStateIsNamedAndItsCommandFailsAgain) {
  const Ran ran = check(Words{"--jobs", "1"} + broken("on=results[-1] += count - 1", "t/"));
  EXPECT_TRUE(holds(ran.out, "state leaks between cases: it passes alone in a fresh adapter, and fails after t/a"));
  const Ran again = paste(ran.out, "again  ");
  EXPECT_EQ(again.exit_code, 1);
  EXPECT_TRUE(holds(again.out, "FAIL t/b"));
}

TEST_F(Check, CommandOfATimeoutCarriesItsFlag) {
  EXPECT_TRUE(
      holds(paste(check(Words{"--timeout", "0.5"} + broken("on=time.sleep(5)")).out, "again  ").out, "TIMEOUT t/b"));
}

TEST_F(Check, ResultOfTheWrongShapeIsSaidSoEvenWhereNothingIsWanted) {
  cases = folder.write(
      "one.json", case_file(R"({"id": "t/b", "module": "grid", "given": {"w": 4, "h": 4, "layers": [{"name": "a"}]},
    "steps": [{"op": "set", "args": [0, 1, 2, 9], "want": true}, {"op": "takeDirty"}]})"));
  const Ran ran = check(broken("on=results[1][0]['x1'] = '2'"));
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, R"(result has the wrong shape: [0].x1: want a whole number, got "2")"));
}

TEST_F(Check, CaseThatWantsNothingIsNotRecordedYet) {
  const auto with = [&](const std::string& step) {
    cases = folder.write(
        "one.json",
        case_file(R"({"id": "x", "module": "grid", "given": {"w": 4, "h": 4, "layers": [{"name": "a"}]}, "steps": [)" +
                  step + "]}"));
  };
  with(R"({"op": "seal", "judge": {"notRefused": {}}})");
  EXPECT_EQ(check({}).exit_code, 0);
  with(R"({"op": "seal"})");
  const Ran ran = check({"--expect", "known.json", "--update-expect"});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_EQ(statuses(), "unrecorded");
  EXPECT_EQ(paste(ran.out, "  record ").exit_code, 0);
  EXPECT_EQ(check({}).exit_code, 0);
}

TEST_F(Check, PictureThatNothingLooksAtIsNotRecordedYet) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  cases = folder.write("one.json", case_file(R"({"id": "x", "module": "render", "given": {"view": [2, 2]},
    "steps": [{"op": "frameBegin", "want": null}, {"op": "read", "args": ["scene"]}]})"));
  EXPECT_TRUE(holds(check({}).out, "UNRECORDED x, step 2 of 2"));
}

TEST_F(Check, FolderHasItsLinksAndCapitalsAndNotTheReports) {
  folder.write("all/MORE.JSON", case_file(small_case("t/d")));
  folder.write("elsewhere/linked.json", case_file(small_case("t/e")));
  std::filesystem::create_directory_symlink("../elsewhere", folder / "all/link");
  std::filesystem::create_directory_symlink("..", folder / "all/loop");
  cases = folder / "all";
  EXPECT_EQ(check({}).exit_code, 0);
  EXPECT_EQ(report()["cases"].size(), 5U);
}

TEST_F(Check, DigestIsOfAllTheSuitesCasesWhateverIsChosen) {
  const auto digest_of = [&](const Words& words) {
    EXPECT_EQ(tycho(Words{"check", "--json", "report.json"} + words).exit_code, 0);
    return report()["suite"].text("digest");
  };
  EXPECT_EQ(digest_of({"--only", "grid/dirty-*"}), digest_of({"--module", "grid"}));
}

TEST_F(Check, PrintedRequestsAreThoseOfTheShard) {
  const std::string both =
      check({"--print-request", "--shard", "1/2"}).out + check({"--print-request", "--shard", "2/2"}).out;
  EXPECT_EQ(std::ranges::count(both, '\n'), 3);
}

TEST_F(Check, OutputDoesNotDependOnJobs) {
  EXPECT_EQ(check(Words{"--jobs", "1"} + broken("wrong", "t/")).out,
            check(Words{"--jobs", "3"} + broken("wrong", "t/")).out);
}

TEST_F(Check, RunOfNothingIsAnError) {
  for (const Words& words :
       {Words{"--only", "nothing"}, Words{"--only", "t/a", "--only", "typo"}, Words{"--module", "gird"},
        Words{"--rule", "grid.nope"}, Words{"--shard", "0/2"}, Words{"--shard", "3/2"}, Words{"--jobs", "0"},
        Words{"--update-expect"}, Words{"--"}, broken("only-path", "hello")}) {
    const Ran ran = check(words);
    EXPECT_EQ(ran.exit_code, 2) << words[0];
    EXPECT_NE(ran.err, "");
  }
}

TEST_F(Check, RuleTakesAGlobThatMustMatch) {
  EXPECT_EQ(check({"--rule", "grid.get.*"}).exit_code, 0);
  EXPECT_EQ(statuses(), "passed passed passed");
  EXPECT_TRUE(holds(check({"--rule", "grid.dirty.*"}).err, "no case matches --rule 'grid.dirty.*'"));
  EXPECT_TRUE(holds(check({"--rule", "grid.get.*", "--rule", "gird.*"}).err, "no rule matches --rule 'gird.*'"));
}

TEST_F(Check, OpRunsOnlyWhatNeedsNothingElse) {
  const std::string reads = R"({"id": "t/r", "module": "grid", "given": {"w": 1, "h": 1, "layers": [{"name": "a"}]},
    "steps": [{"op": "get", "args": [0, 0, 0], "want": 0}]})";
  cases = folder.write("two.json", case_file(small_case("t/b") + "," + reads));
  const Ran ran = check(Words{"--op", "grid.get"} + broken("wrong"));
  EXPECT_EQ(statuses(), "passed");
  EXPECT_TRUE(holds(ran.out, "PASSED\n  left out, as they need other ops too: 1 case"));
  EXPECT_EQ(report()["leftOut"].integer("ops"), 1);
  EXPECT_EQ(check(Words{"--op", "grid.[gs]et"} + broken("wrong")).exit_code, 1);
  EXPECT_TRUE(holds(check({"--op", "grid.set"}).err, "the fewest to add, for 1 case: --op grid.get"));
  EXPECT_TRUE(holds(check({"--op", "grid.get", "--op", "grid.has"}).err, "no case to run for --op grid.has"));
  EXPECT_TRUE(holds(check({"--op", "grid.gett"}).err, "did you mean \"grid.get\"?"));
  EXPECT_TRUE(holds(check(Words{"--op", "grid.get"} + broken("only-path", "hello")).err, "is required"));
}

TEST_F(Check, OpOnSeveralTargetsIsNamedEitherWay) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  cases = folder.write("saves.json", case_file(R"({"id": "t/s", "module": "render", "given": {"view": [1, 1]},
    "steps": [{"op": "col.save", "want": null}, {"op": "glow.save", "want": null}]})"));
  EXPECT_EQ(check({"--print-request", "--op", "render.save"}).exit_code, 0);
  EXPECT_TRUE(holds(check({"--op", "render.col.save"}).err, "for 1 case: --op render.glow.save"));
}

TEST_F(Check, UnlistedModuleIsLeftOutUnlessItIsNamed) {
  const std::string route =
      R"({"id": "r", "module": "path", "steps": [{"op": "route", "args": ["a", "b"], "want": null}]})";
  cases = folder.write("two.json", case_file(small_case("t/a") + "," + route));
  const Ran ran = check(broken("only-path", "hello"));
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(holds(ran.out, "does not list them: grid (1 case)"));
  EXPECT_EQ(check(Words{"--module", "grid", "--module", "path"} + broken("only-path", "hello")).exit_code, 2);
}

TEST_F(Check, LockstepCasesRunOnlyWhenAsked) {
  cases = folder.write("two.json",
                       case_file(small_case("t/a") + R"(, {"level": "lockstep", )" + small_case("t/b").substr(1)));
  const Ran ran = check(broken("wrong"));
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(holds(ran.out, "left out without --lockstep: 1 case"));
  EXPECT_EQ(check(Words{"--lockstep"} + broken("wrong")).exit_code, 1);
}

TEST_F(Check, ShardsPartitionTheCases) {
  std::string many = small_case("t/0");
  for (int i = 1; i < 40; ++i) many += "," + small_case("t/" + std::to_string(i));
  cases = folder.write("many.json", case_file(many));
  std::multiset<std::string> ids;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    ASSERT_EQ(check({"--shard", shard}).exit_code, 0);
    const Value part = report();
    for (const Value& entry : part.list("cases")) ids.insert(entry.text("id"));
  }
  EXPECT_EQ(ids.size(), 40U);
  EXPECT_EQ(std::set<std::string>(ids.begin(), ids.end()).size(), 40U);
}

TEST_F(Check, PrintedRequestFeedsAnAdapter) {
  const std::string request = check({"--only", "t/b", "--print-request"}).out;
  EXPECT_EQ(parse_json(testing::run_tycho({"serve"}, request).out),
            parse_json(R"({"id": "t/b", "results": [true, 9]})"));
}

TEST_F(Check, BadFileIsExitTwo) {
  cases =
      folder.write("bad.json", case_file(R"({"id": "x", "module": "grid", "steps": [{"op": "seal", "wants": 1}]})"));
  const Ran ran = check({});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "bad.json, case x, step 1: unknown key \"wants\"; did you mean \"want\"?"));
}

TEST(Serve, AnswersEveryBadLineAndGoesOn) {
  const Ran ran = testing::run_tycho(
      {"serve"}, "nonsense\n[]\n" + std::string(100000, '[') + "\n" +
                     R"({"id": 1, "module": "grid", "given": {"w": 2, "h": 2, "layers": [{"name": "a"}]}, )"
                     R"("steps": [{"op": "get", "args": ["x"]}, 7, {"op": "get", "args": [0, 1, 1]}]})");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_EQ(std::count(ran.out.begin(), ran.out.end(), '\n'), 4);
  const Value results = parse_json(ran.out.substr(ran.out.rfind('\n', ran.out.size() - 2)))["results"];
  EXPECT_TRUE(conformance::is_refusal(results[0]) && conformance::is_refusal(results[1]));
  EXPECT_EQ(results[2], Value(0));
}

TEST(Serve, RefusesTheStepsThatWouldTakeItsReplyPastTheLimit) {
  struct State {
    explicit State(const Value&) {}
  };
  const protocol::OpTable<State> ops{{"large", [](State&, const Value&) { return std::string(50 << 20, 'x'); }},
                                     {"small", [](State&, const Value&) { return 7; }}};
  std::istringstream in(
      R"({"id": 1, "module": "m", "steps": [{"op": "large"}, {"op": "large"}, {"op": "large"}, {"op": "small"}]})");
  std::ostringstream out;
  protocol::serve({"", "", {protocol::bind("m", ops)}}, in, out);
  EXPECT_LE(out.view().size(), protocol::max_line_bytes);
  EXPECT_TRUE(out.view().ends_with("x\",{\"$error\":\"the reply is past the limit of 128 MiB\"},7]}\n"));
}

TEST(Spec, EveryRuleHasACaseAndACitation) {
  const Ran ran = testing::run_tycho({"spec", "--coverage"});
  EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
}

TEST(Spec, PrintsARuleWithItsCasesAndCode) {
  const Ran ran = testing::run_tycho({"spec", "grid.dirty.bounds"});
  for (const char* part : {"smallest box", "Example: changing (40, 9)", "case     grid/", "code     reference/grid/"})
    EXPECT_TRUE(holds(ran.out, part));
  EXPECT_TRUE(holds(testing::run_tycho({"spec", "grid.dirty.bound"}).err, "did you mean \"grid.dirty.bounds\""));
}

// Runs each command of the guide in order. A comment gives an exit code other than 0. Its Python goes over the stub.
TEST(Guide, WorksAsWritten) {
  const testing::ScratchDir folder;
  std::istringstream guide(read_file(testing::source_dir() / "conformance/adapters/starter/README.md"));
  int commands = 0;
  bool in_shell = false;
  for (std::string line; std::getline(guide, line);) {
    if (line == "```python") {
      std::string method;
      std::getline(guide, method, '`');
      std::string stubs = read_file(folder / "port/grid.py");
      const std::size_t start = stubs.find(method.substr(0, method.find('\n')));
      ASSERT_NE(start, std::string::npos) << method;
      folder.write("port/grid.py", stubs.replace(start, stubs.find("\n\n", start) + 1 - start, method));
    }
    if (line.starts_with("```")) in_shell = line == "```sh";
    if (!in_shell || line.starts_with("```")) continue;
    const Ran ran = testing::run_program({"sh", "-c", "TYCHO=$1 PATH=$2:$PATH; " + line, "sh", testing::source_dir(),
                                          testing::tycho_program().parent_path()},
                                         "", folder.path());
    EXPECT_EQ(ran.exit_code, line.ends_with("# exits 1") ? 1 : 0) << line << "\n" << ran.out << ran.err;
    ++commands;
  }
  EXPECT_GE(commands, 8);
  EXPECT_GT(parse_json(read_file(folder / "known.json"))["cases"].size(), 50U);
  EXPECT_TRUE(holds(read_file(folder / "tycho.xml"), "<testsuites"));
}

}  // namespace
}  // namespace tycho::cli
