// The runner against adapters that misbehave.
#include <csignal>
#include <sstream>

#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

struct Fault {
  const char *name, *status, *says;
};

class BrokenAdapter : public InFolder, public ::testing::WithParamInterface<Fault> {};

TEST_P(BrokenAdapter, CostsOneCase) {
  const Fault& fault = GetParam();
  const char* timeout = std::string(fault.status) == "timeout" ? "2" : "60";
  // The cap shows that no flood fills the runner's memory. A sanitizer's shadow memory does not fit under any cap.
  const Words capped = testing::sanitized ? Words() : Words{"prlimit", "--data=1000000000"};
  const Words command{testing::tycho_program(), "check", "--cases", cases, "--json", "report.json", "--jobs", "1"};
  const Ran ran =
      testing::run_program(capped + command + Words{"--timeout", timeout} + broken(fault.name), "", folder.path());
  EXPECT_EQ(ran.exit_code, 1) << ran.err;
  EXPECT_EQ(statuses(), std::string("passed ") + fault.status + " passed");
  EXPECT_TRUE(holds(ran.out, fault.says));
  EXPECT_LT(ran.out.size(), 5000U);
}

INSTANTIATE_TEST_SUITE_P(
    Each, BrokenAdapter,
    ::testing::Values(Fault{"wrong", "failed", "want 9, got 12345"},
                      Fault{"refuse", "failed", "got a refusal: \"no thanks\""},
                      Fault{"unsupported", "unsupported", "UNSUPPORTED grid get in 1 case"},
                      Fault{"crash", "crashed", "SIGSEGV"}, Fault{"exit", "crashed", "exited with code 0"},
                      Fault{"hang", "timeout", "no answer within 2 s"}, Fault{"flood-log", "timeout", "stderr …xxx"},
                      Fault{"flood-output", "protocol", "past the limit"}, Fault{"not-json", "protocol", "debug: here"},
                      Fault{"nan", "protocol", "NaN and Infinity are not JSON"},
                      Fault{"wrong-id", "protocol", "want \"t/b\", got \"another\""},
                      Fault{"too-few", "protocol", "1 result for 2 steps"}),
    [](const auto& each) {
      std::string name = each.param.name;
      std::erase(name, '-');
      return name;
    });

class Adapter : public InFolder {
 protected:
  void expect_all_dead() const {
    std::istringstream pids(read_file(folder / "pids"));
    int count = 0;
    for (int pid = 0; pids >> pid; ++count) EXPECT_NE(kill(pid, 0), 0) << "process " << pid << " outlived the run";
    EXPECT_GE(count, 2);
  }
};

TEST_F(Adapter, CrashShowsTheEndOfItsLog) { EXPECT_TRUE(holds(check(broken("crash")).out, "stderr about to fall")); }

TEST_F(Adapter, MayEndItsLinesAsWindowsDoes) { EXPECT_EQ(check(broken("windows", "hello")).exit_code, 0); }

TEST_F(Adapter, ThatCannotStartIsReportedOnce) {
  const Ran ran = check({"--jobs", "4", "--", "./no such adapter"});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "cannot start the adapter './no such adapter'"));
  EXPECT_EQ(ran.err.find("cannot start"), ran.err.rfind("cannot start"));
}

TEST_F(Adapter, ThatNeverSaysHelloIsToldToFlush) {
  const Ran ran = check(Words{"--start-timeout", "0.1"} + broken("hang", "hello"));
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "flush standard output"));
}

TEST_F(Adapter, HasItsOwnTimeToStart) {
  EXPECT_EQ(check(Words{"--timeout", "1"} + broken("start=time.sleep(2)")).exit_code, 0);
}

TEST_F(Adapter, WithABannerIsToldToSilenceIt) {
  EXPECT_TRUE(holds(check(broken("start=print('> my-engine@1.0 start')")).err, "npm start --silent"));
}

TEST_F(Adapter, ThatCannotStartAgainStillGetsItsReports) {
  const Words once{"--", "sh", "-c", R"(mkdir lock && exec "$@")", "sh"}, crashing = broken("crash");
  EXPECT_EQ(check(Words{"--jobs", "1"} + once + Words(crashing.begin() + 1, crashing.end())).exit_code, 2);
  EXPECT_EQ(statuses(), "passed crashed");
  EXPECT_EQ(report()["verified"], parse_json(R"({"passed": 1, "of": 3})"));
  EXPECT_FALSE(report().boolean("finished"));
}

TEST_F(Adapter, ThatRunsOnlyOnceAtATimeIsNoFault) {
  EXPECT_EQ(check(Words{"--jobs", "3"} + broken("start=os.mkdir('lock')")).exit_code, 0);
  EXPECT_EQ(statuses(), "passed passed passed");
}

TEST_F(Adapter, ThatEndsBadlyFailsTheRunAndShowsItsLog) {
  for (const char* ending :
       {"end=sys.exit('a leak')", "end=print('a leak', file=sys.stderr, flush=True); time.sleep(600)"}) {
    const Ran ran = check(Words{"--timeout", "3"} + broken(ending));
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(statuses(), "passed passed passed");
    EXPECT_TRUE(holds(ran.out, "FAIL adapter/ending") && holds(ran.out, "stderr a leak"));
    EXPECT_FALSE(report().boolean("conforms"));
  }
}

TEST_F(Adapter, HasTimeForItsWorkAtExit) {
  EXPECT_EQ(check(broken("end=time.sleep(1.5); open('coverage', 'w')")).exit_code, 0);
  EXPECT_TRUE(std::filesystem::exists(folder / "coverage"));
}

TEST_F(Adapter, ThatMisspellsAModuleCannotRun) {
  const Ran ran = check(broken("on=reply['modules'] = ['Grid']", "hello"));
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, R"(unknown module "Grid"; did you mean "grid"?)"));
  EXPECT_EQ(check(broken("on=reply['modules'] = ['grid', 'networking']", "hello")).exit_code, 0);
}

TEST_F(Adapter, IsStartedAnewForAFreshStepAndSentItsOwnResult) {
  cases = folder.write(
      "two.json", case_file(R"({"id": "t/b", "module": "grid", "given": {"w": 4, "h": 4, "layers": [{"name": "a"}]},
    "steps": [{"op": "seal"}, {"op": "set", "args": [0, 1, 2, 9]}, {"op": "changes"}, {"op": "get", "args": [0, 1, 2]},
              {"op": "apply", "fresh": true, "reuse": {"step": 3}}, {"op": "get", "args": [0, 1, 2], "judge": {"sameAs": {"step": 4}}}]})"));
  EXPECT_EQ(check({"--wire-log", "wire.log"}).exit_code, 0);
  EXPECT_TRUE(holds(read_file(folder / "wire.log"), R"(2 > {"id":"t/b")") &&
              holds(read_file(folder / "wire.log"), R"("args":[{"a":[1,2,9]}])"));
  const Ran ran = check(Words{"--all"} + broken("on=results[-1] = os.getpid()"));
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, "the same as that of step 4, which another process of the adapter gave"));
}

TEST_F(Adapter, OfAnotherProtocolCannotRun) {
  const Ran ran = check(broken("new-protocol", "hello"));
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "\"protocol\" must be 1, not 2"));
}

TEST_F(Adapter, ThatNeverReadsTimesOutOnARequestLargerThanAPipe) {
  cases =
      folder.write("large.json", case_file(R"({"id": "large", "module": "grid", "steps": [{"op": "layer", "args": [")" +
                                           std::string(1 << 20, 'x') + R"("]}]})"));
  EXPECT_EQ(check(Words{"--timeout", "0.5"} + broken("deaf")).exit_code, 1);
  EXPECT_EQ(statuses(), "timeout");
}

TEST_F(Adapter, LeavesNoChildBehind) {
  EXPECT_EQ(check(broken("litter") + Words{"pids"}).exit_code, 0);
  expect_all_dead();
}

TEST_F(Adapter, DiesWithItsChildrenOnCtrlC) {
  const std::string script = R"("$@" & until [ -s pids ]; do sleep 0.02; done; kill -INT $!; wait $!)";
  const Words command{"sh", "-c", script, "sh", testing::tycho_program(), "check", "--cases", cases};
  EXPECT_EQ(testing::run_program(command + broken("hang") + Words{"pids"}, "", folder.path()).exit_code, 128 + SIGINT);
  expect_all_dead();
}

TEST_F(Adapter, IsSentOnlyAscii) {
  cases = folder.write("wide.json", case_file(small_case("t/é\u2028")));
  EXPECT_EQ(check({"--wire-log", "wire.log"}).exit_code, 0);
  EXPECT_TRUE(holds(read_file(folder / "wire.log"), R"(> {"id":"t/\u00e9\u2028")"));
}

TEST_F(Adapter, WithoutTheDashesGetsAHint) {
  const Ran ran = check({"./adapter.py"});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "./adapter.py") && holds(ran.err, "command goes after --"));
}

TEST_F(Adapter, WireLogHasEveryLine) {
  check(Words{"--jobs", "1", "--wire-log", "wire.log"} + broken("crash"));
  const std::string log = read_file(folder / "wire.log");
  for (const char* part : {"1 > {\"hello\"", "1 < {\"id\": \"t/a\"", "1 ! about to fall", "2 > {\"hello\""})
    EXPECT_TRUE(holds(log, part));
  EXPECT_FALSE(holds(log, "want"));
  EXPECT_FALSE(holds(log, "rules"));
}

}  // namespace
}  // namespace tycho::cli
