#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Expect : public InFolder {
 protected:
  void list(const std::string& entries) const { folder.write("known.json", case_file(entries)); }
  Ran expecting(const Words& words) const { return check(Words{"--expect", "known.json"} + words); }
  Ran updating(const Words& words) const { return expecting(Words{"--update-expect"} + words); }
  // Less their pins and files.
  Value listed() const {
    std::vector<Value> entries = parse_json(read_file(folder / "known.json")).list("cases");
    for (Value& entry : entries) entry.erase("pin").erase("file");
    return entries;
  }
};

TEST_F(Expect, UpdateWritesTheListThatMakesTheRunPass) {
  EXPECT_EQ(expecting(broken("wrong")).exit_code, 2);
  EXPECT_EQ(expecting(Words{"--update-expect"} + broken("wrong")).exit_code, 0);
  EXPECT_EQ(listed(), parse_json(R"([{"id": "t/b", "status": "failed", "step": 2}])"));
  EXPECT_EQ(expecting(broken("wrong")).exit_code, 0);
  EXPECT_EQ(statuses(), "passed expected passed");
}

TEST_F(Expect, UnexpectedPassFailsAndPrintsTheCommandThatMendsIt) {
  list(R"({"id": "t/b"})");
  const Ran ran = expecting({});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_EQ(statuses(), "passed unexpected-pass passed");
  EXPECT_EQ(paste(ran.out, "mend them:\n").exit_code, 0);
  EXPECT_EQ(listed().size(), 0U);
}

TEST_F(Expect, AnotherStepOrAnotherStatusFails) {
  for (const char* entry : {R"({"id": "t/b", "step": 1})", R"({"id": "t/b", "status": "unsupported"})"}) {
    list(entry);
    const Ran ran = expecting(broken("wrong"));
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_TRUE(holds(ran.out, "and is now failed at step 2"));
    EXPECT_TRUE(holds(ran.out, "--update-expect"));
  }
}

TEST_F(Expect, EntryForACaseThatIsGoneFails) {
  updating(broken("wrong"));
  folder.write("my cases.json", case_file(small_case("t/a")));
  const Ran ran = expecting({});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, "GONE t/b"));
  EXPECT_TRUE(holds(paste(ran.out, "mend them:\n").out, "removed t/b: failed at step 2"));
}

TEST_F(Expect, EntryOfTheSuitesFormIsGoneOnlyIfItWouldHaveRun) {
  list(R"({"id": "grid/no-such-case"})");
  EXPECT_EQ(tycho({"check", "--expect", "known.json", "--module", "grid"}).exit_code, 1);
  EXPECT_EQ(tycho({"check", "--expect", "known.json", "--only", "grid/dirty-*"}).exit_code, 0);
}

TEST_F(Expect, EntryOfALockstepCaseWaitsForItsFlag) {
  cases = folder.write("two.json",
                       case_file(small_case("t/a") + R"(, {"level": "lockstep", )" + small_case("t/b").substr(1)));
  list(R"({"id": "t/b"})");
  EXPECT_EQ(expecting({}).exit_code, 0);
  updating({});
  EXPECT_EQ(listed().size(), 1U);
}

TEST_F(Expect, EntryExcusesNoOtherAnswerAndNoLaterStep) {
  updating(broken("on=results[0] = {'$error': 'no'}"));
  EXPECT_EQ(expecting(broken("on=results[0] = {'$error': 'in other words'}")).exit_code, 0);
  const Ran other = expecting(broken("on=results[0] = False"));
  EXPECT_EQ(other.exit_code, 1);
  EXPECT_TRUE(holds(other.out, "another wrong answer there"));
  const Ran later = expecting(broken("on=results[:] = {'$error': 'no'}, 8"));
  EXPECT_EQ(later.exit_code, 1);
  EXPECT_TRUE(holds(later.out, "also   step 2, get(0, 1, 2): result want 9, got 8"));
}

TEST_F(Expect, MissingCallGivesItsReasonAndHidesNoLaterStep) {
  updating(broken("on=results[0] = {'$unsupported': 'not yet'}"));
  EXPECT_EQ(listed()[0]["reason"], Value("not yet"));
  EXPECT_EQ(expecting(broken("on=results[:] = {'$unsupported': 'not yet'}, 8")).exit_code, 1);
}

TEST_F(Expect, NewBreakdownNeedsAFlagOfItsOwn) {
  for (const char* fault : {"crash", "not-json"}) {
    const Ran ran = updating(broken(fault));
    EXPECT_EQ(ran.exit_code, 1);
    const Ran accepted = paste(ran.out, "mend them:\n");
    EXPECT_EQ(accepted.exit_code, 0);
    EXPECT_TRUE(holds(accepted.out, std::string(" t/b: ") + (fault[0] == 'c' ? "crashed" : "protocol")));
    EXPECT_EQ(updating(broken(fault)).exit_code, 0);
  }
}

TEST_F(Expect, VerdictSaysHowMuchReallyPasses) {
  const Ran ran = updating(Words{"--junit", "junit.xml", "--html", "page"} + broken("wrong"));
  EXPECT_EQ(report()["verified"], parse_json(R"({"passed": 2, "of": 3})"));
  for (const std::string& text : {ran.out, read_file(folder / "junit.xml"), read_file(folder / "page/index.html")})
    EXPECT_TRUE(holds(text, "2 of 3 cases (66%)"));
}

TEST_F(Expect, ModuleWithEntriesCannotDropOut) {
  const std::string route =
      R"({"id": "r", "module": "path", "steps": [{"op": "route", "args": ["a", "b"], "want": null}]})";
  cases = folder.write("two.json", case_file(small_case("t/b") + "," + route));
  list(R"({"id": "t/b"})");
  for (const Ran& ran : {expecting(broken("only-path", "hello")), updating(broken("only-path", "hello"))}) {
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_TRUE(holds(ran.out, "no longer lists grid"));
  }
  EXPECT_EQ(listed().size(), 1U);
}

TEST_F(Expect, EntriesOfAnotherFileAreLeftAlone) {
  list(R"({"id": "t/old", "reason": "of a file that is not run"})");
  updating(broken("wrong"));
  cases = folder.write("other.json", case_file(small_case("t/d")));
  EXPECT_EQ(expecting({}).exit_code, 0);
  updating({});
  tycho({"check", "--module", "grid", "--expect", "known.json", "--update-expect"});
  EXPECT_EQ(listed().size(), 2U);
}

TEST_F(Expect, UpdatesMadeAtOnceAllLand) {
  const std::string script =
      R"(for i in 1 2 3; do "$0" check --cases "$1" --only t/$(echo abc | cut -c$i) --expect known.json \
    --update-expect -- "$2" "$0" 'on=time.sleep(1); results[1] = 0' t/ & done; wait)";
  testing::run_program({"sh", "-c", script, testing::tycho_program(), cases, broken("")[1]}, "", folder.path());
  EXPECT_EQ(listed().size(), 3U);
}

TEST_F(Expect, ReasonTypedDuringARunIsKept) {
  list(R"({"id": "t/b"})");
  folder.write("typed", case_file(R"({"id": "t/b", "reason": "typed meanwhile"})"));
  updating(broken("on=os.rename('typed', 'known.json'); results[1] = 0"));
  EXPECT_EQ(listed(), parse_json(R"([{"id": "t/b", "status": "failed", "step": 2, "reason": "typed meanwhile"}])"));
}

TEST_F(Expect, UpdateKeepsReasonsAndEntriesThatDidNotRun) {
  list(R"({"id": "t/b", "step": 1, "reason": "später \"ja\""}, {"id": "t/c", "reason": "not run"})");
  EXPECT_EQ(expecting(Words{"--update-expect", "--only", "t/b"} + broken("wrong")).exit_code, 0);
  EXPECT_EQ(listed(), parse_json(R"([{"id": "t/b", "status": "failed", "step": 2, "reason": "später \"ja\""},
                                     {"id": "t/c", "reason": "not run"}])"));
}

TEST_F(Expect, FileFromWindowsReadsTheSame) {
  folder.write("known.json", "\xEF\xBB\xBF{\"format\": 1,\r\n\"cases\": [{\"id\": \"t/b\"}]}\r\n");
  EXPECT_EQ(expecting(broken("unsupported")).exit_code, 0);
}

TEST_F(Expect, BadFileIsRefusedAndLeftAsItWas) {
  for (const std::string& text :
       {case_file(R"({"id": "t/b", "raeson": "x"})"), case_file(R"({"id": "a"}, {"id": "a"})"),
        std::string(R"({"format": 3})"), std::string("{")}) {
    folder.write("known.json", text);
    const Ran ran = expecting({"--update-expect"});
    EXPECT_EQ(ran.exit_code, 2) << text;
    EXPECT_TRUE(holds(ran.err, "known.json"));
    EXPECT_EQ(read_file(folder / "known.json"), text);
  }
}

}  // namespace
}  // namespace tycho::cli
