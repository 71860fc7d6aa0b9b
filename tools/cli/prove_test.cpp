#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

class Prove : public InFolder {
 protected:
  Ran prove(const Words& words) const {
    return tycho(Words{"prove", "--only", "grid/against-the-reference", "--json", "report.json"} + words);
  }
  const std::string on_seal = R"("op":"seal")";
};

TEST_F(Prove, ReferenceHoldsAndShowsItsBranches) {
  const Ran ran = prove({"--runs", "40", "--branches"});
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(holds(ran.out, "40 runs of 1 property") && holds(ran.out, "%  "));
}

TEST_F(Prove, FailureIsShrunkSavedAndReplayed) {
  for (const auto& [fault, status] : {std::pair{"wrong", "failed"}, {"crash", "crashed"}, {"hang", "timeout"}}) {
    const Ran ran = prove(Words{"--timeout", "1", "--shrink-time", "120", "--save", "kept"} + broken(fault, on_seal));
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

TEST_F(Prove, MissingCallIsUnsupportedAndCanBeExpected) {
  EXPECT_EQ(prove(Words{"--runs", "40"} + broken("unsupported", on_seal)).exit_code, 1);
  EXPECT_EQ(statuses(), "unsupported");
  prove(Words{"--runs", "40", "--expect", "known.json", "--update-expect"} + broken("unsupported", on_seal));
  EXPECT_EQ(prove(Words{"--runs", "40", "--expect", "known.json"} + broken("unsupported", on_seal)).exit_code, 0);
}

TEST_F(Prove, ShrinkingStopsWhenItsTimeIsUp) {
  EXPECT_TRUE(holds(prove(Words{"--shrink-time", "0"} + broken("wrong", on_seal)).out, "before --shrink-time ran out"));
}

TEST_F(Prove, SoakNamesItsSeed) {
  EXPECT_EQ(prove({"--for", "0.2"}).exit_code, 0);
  EXPECT_TRUE(report()["suite"].has("seed"));
  EXPECT_GT(report()["cases"][0].integer("runs"), 0);
}

}  // namespace
}  // namespace tycho::cli
