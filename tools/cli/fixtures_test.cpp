// What users stored with 1.0.0 still opens. fixtures/README.md says how each file was made.
#include <set>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/report/text.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Format1 : public InFolder {
 protected:
  Format1() {
    std::filesystem::copy(testing::source_dir() / "tools/cli/fixtures", folder.path(),
                          std::filesystem::copy_options::recursive);
    cases = "recorded.json";
  }
};

TEST_F(Format1, RecordedCasesRunAndTheirSlipsArePointedOut) {
  const Ran ran = check({});
  EXPECT_EQ(statuses(), "passed passed");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(
      holds(ran.out, R"(NOTE a malformed call: recorded.json, case t/slips, given: layers[0]: unknown key "bitz")"));
}

TEST_F(Format1, SavedFailuresReplay) {
  cases = "saved";
  EXPECT_EQ(check({}).exit_code, 0);
  check(broken("wrong", "steps"));
  EXPECT_EQ(statuses(), "failed failed");
}

TEST_F(Format1, ExpectationsKeepTheirMeaningUntilTheyAreUpdated) {
  const Words expecting{"--expect", "known.json"}, prove{"prove", "--only", "grid/against-the-reference"};
  for (const char* fault : {"wrong", "refuse"}) {
    EXPECT_EQ(check(expecting + broken(fault)).exit_code, 0);
    EXPECT_EQ(tycho(prove + expecting + broken(fault, "steps")).exit_code, 0);
  }
  EXPECT_EQ(check(expecting + broken("crash")).exit_code, 1);
  EXPECT_EQ(tycho(prove + expecting + broken("crash", "steps")).exit_code, 1);
  check(expecting + Words{"--update-expect"} + broken("wrong"));
  EXPECT_EQ(check(expecting + broken("refuse")).exit_code, 1);
  EXPECT_TRUE(holds(read_file(folder / "known.json"), "reads are off") &&
              holds(read_file(folder / "known.json"), "against-the-reference"));
}

TEST_F(Format1, GoldensHold) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  EXPECT_EQ(tycho({"golden", "check", "golden", "--backend", "software"}).exit_code, 0);
}

// So an entry of a user's expectations never names a case that is gone.
TEST_F(Format1, EveryIdIsKeptOrRetiredAndThenFailsNoRun) {
  const conformance::Suite& suite = conformance::shipped_suite();
  std::set<std::string> ids, tried;
  for (const auto& test : load_cases(suite, {}, conformance::WantedPictures::unread).cases) ids.insert(test.id);
  for (const auto& property : suite.properties) ids.insert(property.id);
  for (const std::string& id : retired_ids(suite)) {
    EXPECT_TRUE(ids.insert(id).second) << id << " is retired, and in use";
    folder.write("retired.json", case_file(R"({"id": ")" + id + "\"}"));
    const std::string module = id.substr(0, id.find('/'));
    if (!tried.insert(module).second) continue;
    EXPECT_EQ(tycho({"check", "--module", module, "--shard", "1/8", "--expect", "retired.json", "--timeout", "300"})
                  .exit_code,
              0);
  }
  for (const std::string& id : conformance::split_lines(read_file(folder / "ids.txt")))
    EXPECT_TRUE(ids.contains(id) || !suite.module(id.substr(0, id.find('/'))))
        << id << " is gone, and not in retired.txt";
}

}  // namespace
}  // namespace tycho::cli
