#include <gtest/gtest.h>

#include "conformance/modules/path/scenario.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

const std::string small_map = "type octile\nheight 2\nwidth 4\nmap\n.G@.\nS.T.\n";
const std::string one_scenario = "version 1\n0\ta.map\t4\t2\t0\t0\t1\t1\t1.41421\n";

// The error, without the scratch folder's name.
std::string error_for(const std::string& scenarios, const std::string& map = small_map) {
  const testing::ScratchDir folder;
  folder.write("a.map", map);
  try {
    load_scenarios(folder.write("a.scen", scenarios));
  } catch (const CannotRun& error) {
    return std::string(error.what()).substr(folder.path().string().size() + 1);
  }
  return "no error";
}

TEST(Scenarios, BecomeCasesOfAHundred) {
  const testing::ScratchDir folder;
  folder.write("a.map", small_map);
  std::string text = "version 1\n";
  for (int line = 0; line < 101; ++line) text += "0\tmaps/dao/a.map\t4\t2\t0\t0\t1\t1\t1.41421\n";
  const std::vector<Case> cases = load_scenarios(folder.write("a.map.scen", text));
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].id, "path/a.map/1-100");
  EXPECT_EQ(cases[1].id, "path/a.map/101-101");
  EXPECT_EQ(cases[1].given,
            parse_json(R"({"w": 4, "h": 2, "cells": [0,0,1,0, 0,0,1,0], "solid": [0,1], "diag": 1.4142135623730951})"));
  EXPECT_EQ(cases[1].steps.at(0).judge,
            parse_json(R"({"path": {"from": [0,0], "to": [1,1], "cost": 1.41421, "within": 1e-5}})"));
}

TEST(Scenarios, PassWithAMarkCrlfAndSpacesInAName) {
  const testing::ScratchDir folder;
  folder.write("my map.map", "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n..@.\r\n..@.");
  const std::string file = folder.write("a.scen",
                                        "\xEF\xBB\xBFversion 1.0\r\n0 my map.map 4 2 0 0 1 1 1.41421\r\n"
                                        "0 my map.map 4 2 1 1 1 1 0\r\n0 my map.map 4 2 0 0 3 0 0\r\n\r\n");
  const testing::Ran ran = testing::run_tycho({"check", "--cases", file});
  EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
}

TEST(Scenarios, AWrongLengthFails) {
  const testing::ScratchDir folder;
  folder.write("a.map", small_map);
  const std::string file = folder.write("a.scen", "version 1\n0 a.map 4 2 0 0 1 1 1.414\n");
  EXPECT_EQ(testing::run_tycho({"check", "--cases", file}).exit_code, 1);
}

TEST(Scenarios, ABadScenarioIsNamedByItsLine) {
  EXPECT_EQ(error_for(""), R"(a.scen, line 1: a scenario file begins with "version 1", not "")");
  EXPECT_EQ(error_for("version 1\n"), "a.scen, line 1: there is no scenario");
  const std::map<std::string, std::string> bad{
      {"0 b.map 4 2 0 0 1 1 1", R"(there is no map "b.map" beside this file)"},
      {"0 a.map 5 2 0 0 1 1 1", R"("a.map" is 4 × 2, not 5 × 2)"},
      {"0 a.map 4 2 4 0 1 1 1", "the start (4, 0) is outside the map"},
      {"0 a.map 4 2 0 0 2 1 1", "the goal (2, 1) is in a wall"},
      {"0 a.map 4 2 0 0.5 1 1 1", R"(the start's y must be a whole number of 0 or more, not "0.5")"},
      {"0 a.map 4 2 0 0 1 1 nan", R"(the length must be a number of 0 or more, not "nan")"}};
  for (const auto& [line, why] : bad) EXPECT_EQ(error_for(one_scenario + line), "a.scen, line 3: " + why);
  EXPECT_TRUE(error_for(one_scenario + "0 a.map 4").starts_with("a.scen, line 3: a scenario is a bucket, a map"));
}

TEST(Scenarios, ABadMapIsNamedByItsLine) {
  const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";
  const std::map<std::string, std::string> bad{
      {header + "....\n", "line 5: the map ends after 1 of its 2 rows"},
      {header + "....\n...\n", "line 6: the row has 3 tiles, not 4"},
      {header + "....\n.x..\n", R"(line 6: column 2 has "x", which is none of .GS@OTW)"},
      {header + "....\n....\n....\n", "line 7: the map has more than its 2 rows"},
      {"type octile\nheight 2\nmap\n", "line 3: the map needs a width and a height of 1 or more"},
      {"height 99999\nwidth 99999\nmap\n",
       "line 3: 99999 × 99999 tiles are past the limit of 8388608 for the maps of one scenario file"}};
  for (const auto& [map, why] : bad) EXPECT_EQ(error_for(one_scenario, map), "a.map, " + why);
  EXPECT_TRUE(error_for(one_scenario, "").starts_with("a.map, line 1: a map begins with"));
}

// Every file is read whole, but only each case's last scenario is searched: all of them take a minute or more.
TEST(Scenarios, MovingAiLengthsAreFound) {
  const auto folder = testing::outside_data("movingai");
  if (!folder) GTEST_SKIP() << "the Moving AI maps are not here";
  std::size_t searched = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() != ".scen") continue;
    const std::vector<Case> cases = load_scenarios(entry.path());
    Case sample{.id = cases.at(0).id, .module = "path", .given = cases[0].given};
    for (const Case& test : cases) {
      if (test.given == sample.given) sample.steps.push_back(test.steps.back());
    }
    const auto fault = testing::fault_in(sample, testing::reference_results(sample));
    EXPECT_FALSE(fault) << entry.path() << ": " << fault->lines.at(0);
    searched += sample.steps.size();
  }
  EXPECT_GT(searched, 0);
}

}  // namespace
}  // namespace tycho::conformance
