#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Expect : public InFolder {
 protected:
  void list(const std::string& entries) const { folder.write("known.json", case_file(entries)); }
  Ran expecting(const Words& words) const { return check(Words{"--expect", "known.json"} + words); }
  Value listed() const { return parse_json(read_file(folder / "known.json"))["cases"]; }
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
  list(R"({"id": "t/gone"})");
  const Ran ran = expecting({});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, "GONE t/gone"));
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
        std::string(R"({"format": 2})"), std::string("{")}) {
    folder.write("known.json", text);
    const Ran ran = expecting({"--update-expect"});
    EXPECT_EQ(ran.exit_code, 2) << text;
    EXPECT_TRUE(holds(ran.err, "known.json"));
    EXPECT_EQ(read_file(folder / "known.json"), text);
  }
}

}  // namespace
}  // namespace tycho::cli
