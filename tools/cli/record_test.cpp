#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Record : public InFolder {
 protected:
  Record() { folder.write("my cases.json", draft); }
  Value steps() const { return parse_json(read_file(cases))["cases"][0]["steps"]; }

  std::string draft = R"({"format": 1, "note": "mine", "cases": [{"id": "t/b", "module": "grid", "note": "größer",
    "given": {"w": 4, "h": 4, "layers": [{"name": "a"}]},
    "steps": [{"op": "set", "args": [0, 1, 2, 9], "want": true}, {"op": "layer", "args": ["b"]},
              {"op": "get", "args": [0, 1, 2], "note": "why"}]}]})";
};

TEST_F(Record, FillsInWhatIsLackingAndKeepsTheRest) {
  ASSERT_EQ(tycho({"record", cases}).exit_code, 0);
  EXPECT_EQ(steps()[1]["want"], conformance::any_refusal());
  EXPECT_EQ(steps()[2], parse_json(R"({"op": "get", "args": [0, 1, 2], "note": "why", "want": 9})"));
  const std::string recorded = read_file(cases);
  EXPECT_TRUE(holds(recorded, "größer") && holds(recorded, "mine"));
  EXPECT_EQ(check({}).exit_code, 0);
  EXPECT_EQ(tycho(Words{"record", cases} + broken("wrong")).exit_code, 0);
  EXPECT_EQ(read_file(cases), recorded);
}

TEST_F(Record, LeavesTheFileAloneWhenTheAdapterBreaksDown) {
  for (const char* fault : {"crash", "unsupported", "too-few"}) {
    EXPECT_EQ(tycho(Words{"record", cases} + broken(fault)).exit_code, 1) << fault;
    EXPECT_EQ(read_file(cases), draft);
  }
}

TEST_F(Record, NeverReplacesAWantThatTheAdapterContradicts) {
  draft.replace(draft.find("true"), 4, "false");
  folder.write("my cases.json", draft);
  const Ran ran = tycho({"record", cases});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_TRUE(holds(ran.out, "want false, got true"));
  EXPECT_EQ(read_file(cases), draft);
}

TEST_F(Record, NamesEachMalformedCallAndWritesNothing) {
  draft =
      case_file(R"({"id": "t/b", "module": "grid", "given": {"w": 4, "h": 4.5, "layers": [{"name": "a", "bitz": 16}]},
    "steps": [{"op": "set", "args": [0, 1, 2]}, {"op": "get", "args": [0, 1, 2, 3]}, {"op": "layer", "args": [7]}]})");
  folder.write("my cases.json", draft);
  const Ran ran = tycho({"record", cases});
  EXPECT_EQ(ran.exit_code, 2);
  for (const char* part :
       {"case t/b, given: h: want a whole number, got 4.5", R"(layers[0]: unknown key "bitz"; did you mean "bits"?)",
        "step 1, set: it takes (l, x, y, v), but has 3 arguments", "step 2, get: it takes (l, x, y), but has 4",
        "step 3, layer: name: want a string, got 7"})
    EXPECT_TRUE(holds(ran.err, part));
  EXPECT_EQ(read_file(cases), draft);
}

TEST_F(Record, KeepsNoAnswerOfTheWrongShapeOrOfAnAdapterThatEndsBadly) {
  for (const char* fault : {"on=results[-1] = 'nine'", "end=sys.exit(1)"}) {
    EXPECT_EQ(tycho(Words{"record", cases} + broken(fault)).exit_code, 1) << fault;
    EXPECT_EQ(read_file(cases), draft);
  }
}

TEST_F(Record, LosesNoEditMadeMeanwhile) {
  folder.write("edited", draft + "\n");
  const Ran ran = tycho(Words{"record", cases} + broken("on=os.rename('edited', 'my cases.json')"));
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_TRUE(holds(ran.err, "has changed since it was read"));
  EXPECT_EQ(read_file(cases), draft + "\n");
}

TEST_F(Record, RespectsAReadOnlyFile) {
  std::filesystem::permissions(cases, std::filesystem::perms::owner_read);
  EXPECT_TRUE(holds(tycho({"record", cases}).err, "it is read-only"));
  EXPECT_EQ(read_file(cases), draft);
}

TEST_F(Record, WritesAJudgeWhereSeveralAnswersAreRight) {
  folder.write("my cases.json", case_file(R"({"id": "walk", "module": "path",
    "given": {"w": 3, "h": 2, "cells": [0, 0, 0, 0, 0, 0], "solid": [0]}, "steps": [{"op": "find", "args": [0, 0, 2, 1]}]})"));
  ASSERT_EQ(tycho({"record", cases}).exit_code, 0);
  EXPECT_TRUE(steps()[0]["judge"].has("path"));
  EXPECT_EQ(check({}).exit_code, 0);
}

}  // namespace
}  // namespace tycho::cli
