#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "conformance/modules/path/jump_search.hpp"
#include "conformance/modules/path/scenario.hpp"
#include "conformance/modules/path/terrain.hpp"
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

Imported imported(const std::string& scenarios, const std::string& map = small_map) {
  const testing::ScratchDir folder;
  folder.write("a.map", map);
  Imported read = load_scenarios(folder.write("a.scen", "version 1\n" + scenarios));
  for (std::string& fault : read.faults) fault.erase(0, folder.path().string().size() + 1);
  return read;
}

void expect_reference_passes(const Case& test) {
  const auto fault = testing::fault_in(test, testing::reference_results(test));
  EXPECT_FALSE(fault) << test.id << ": " << fault->lines.at(0);
}

TEST(JumpSearch, AgreesWithDijkstra) {
  std::mt19937 random(1);
  for (int run = 0; run < 400; ++run) {
    const int w = 1 + random() % 24, h = 1 + random() % 24, walls = random() % 45;
    std::string symbols;
    std::vector<int> cells;
    for (int at = 0; at < w * h; ++at) symbols += ".@"[cells.emplace_back(static_cast<int>(random() % 100) < walls)];
    const Value given =
        object({{"w", w}, {"h", h}, {"cells", cells}, {"solid", list({0, 1})}, {"diag", std::numbers::sqrt2}});
    const path::Terrain terrain(given);
    path::JumpSearch search(w, h, symbols, ".");
    for (int ask = 0; ask < 8; ++ask) {
      const tiles::Tile start = terrain.tile(random() % (w * h)), goal = terrain.tile(random() % (w * h));
      if (!terrain.walkable(start) || !terrain.walkable(goal)) continue;
      ASSERT_NEAR(search.length(start, goal).value_or(-1), path::Survey(terrain, start, goal).cost().value_or(-1), 1e-9)
          << to_json(given) << start.text() << goal.text();
    }
  }
}

TEST(Scenarios, BecomeCasesOfAHundred) {
  const testing::ScratchDir folder;
  folder.write("a.map", small_map);
  std::string text = "version 1\n";
  for (int line = 0; line < 101; ++line) text += "0\tmaps/dao/a.map\t4\t2\t0\t0\t1\t1\t1.41421\n";
  const std::vector<Case> cases = load_scenarios(folder.write("a.map.scen", text)).cases;
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].id, "path/a.map/1-100");
  EXPECT_EQ(cases[1].id, "path/a.map/101-101");
  EXPECT_EQ(cases[1].given,
            parse_json(R"({"w": 4, "h": 2, "cells": [0,0,1,0, 0,0,1,0], "solid": [0,1], "diag": 1.4142135623730951})"));
  EXPECT_EQ(cases[1].steps.at(0).judge,
            parse_json(R"({"path": {"from": [0,0], "to": [1,1], "cost": 1.4142135623730951}})"));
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

TEST(Scenarios, AHeavyHundredIsCutIntoParts) {
  std::string map = "type octile\nheight 600\nwidth 600\nmap\n", scenarios;
  for (int y = 0; y < 600; ++y) map += std::string(600, '.') + "\n";
  for (int line = 0; line < 12; ++line) scenarios += "0 a.map 600 600 0 0 599 599 847.11\n";
  std::vector<std::pair<std::string, std::size_t>> parts;
  for (const Case& test : imported(scenarios, map).cases) parts.emplace_back(test.id, test.steps.size());
  EXPECT_EQ(parts, (decltype(parts){{"path/a/1-12", 5}, {"path/a/part-2/1-12", 5}, {"path/a/part-3/1-12", 2}}));
}

TEST(Scenarios, ALargeMapIsGivenMoreTime) {
  std::string map = "type octile\nheight 1536\nwidth 2048\nmap\n";
  for (int y = 0; y < 1536; ++y) map += std::string(2048, '.') + "\n";
  EXPECT_EQ(imported("0 a.map 2048 1536 0 0 1 0 1", map).cases.at(0).weight, 1.5);
  EXPECT_EQ(imported("0 a.map 4 2 0 0 1 0 1").cases.at(0).weight, 1);
}

TEST(Scenarios, ALengthIsAsGoodAsItsDigits) {
  const auto faults = [](const std::string& length) { return imported("0 a.map 4 2 0 0 1 1 " + length).faults.size(); };
  for (const char* length : {"1", "1.4", "1.41", "1.414", "1.41421356", "141e-2", "0", "0.00"})
    EXPECT_EQ(faults(length), 0) << length;
  for (const char* length : {"2", "1.5", "1.40", "1.42", "1.4140", "140e-2"}) EXPECT_EQ(faults(length), 1) << length;
}

TEST(Scenarios, AWrongLengthIsTheFilesFaultAndStillCatchesAWrongWalk) {
  const Imported read = imported("0 a.map 4 2 0 0 1 1 2.00\n0 a.map 4 2 0 0 3 0 3.00\n");
  EXPECT_EQ(read.faults,
            (std::vector<std::string>{
                "a.scen, line 2: the length from (0, 0) to (1, 1) is given as 2.00, but on this map it is 1.414213562",
                "a.scen, line 3: the length from (0, 0) to (3, 0) is given as 3.00, but this map has no such walk"}));
  expect_reference_passes(read.cases.at(0));
  EXPECT_TRUE(testing::fault_in(read.cases[0], parse_json("[[[1,0],[1,1]], null]").items()));
}

TEST(Scenarios, ALineThatCannotBeAskedLeavesTheRest) {
  const std::map<std::string, std::string> faulty{
      {"0 a.map 5 2 0 0 1 1 1", R"("a.map" is 4 × 2, not 5 × 2)"},
      {"0 a.map 4 2 4 0 1 1 1", "the start (4, 0) is outside the map"},
      {"0 a.map 4 2 0 0 2 1 1", "the goal (2, 1) is in a wall"},
      {"0 a.map 4 2 0 0 3 0 1", "one of (0, 0) and (3, 0) is in water, and the other on land"}};
  for (const auto& [line, why] : faulty) {
    const Imported read =
        imported(line + "\n0 a.map 4 2 0 0 1 0 1\n", "type octile\nheight 2\nwidth 4\nmap\n..@W\n..TW\n");
    EXPECT_EQ(read.faults, std::vector{"a.scen, line 2: " + why + ", so it is not asked"});
    ASSERT_EQ(read.cases.size(), 1);
    EXPECT_EQ(read.cases[0].steps.size(), 1);
  }
}

TEST(Scenarios, WaterAndLandAreEachAWallToTheOther) {
  const Imported read = imported("0 a.map 3 3 1 0 1 1 1\n0 a.map 3 3 0 0 2 0 6\n0 a.map 3 3 1 0 1 0 0\n",
                                 "type octile\nheight 3\nwidth 3\nmap\n.W.\n.W.\n...\n");
  EXPECT_TRUE(read.faults.empty());
  ASSERT_EQ(read.cases.size(), 2);
  EXPECT_EQ(read.cases[1].id, "path/a/water/1-3");
  EXPECT_EQ(read.cases[1].given["solid"], list({1, 1, 0}));
  for (const Case& test : read.cases) expect_reference_passes(test);
}

TEST(Scenarios, FindTheirMapInAFolderNearby) {
  const std::vector<std::array<std::string, 3>> layouts{{"set/scen/a.SCEN", "a.map", "set/maps/a.map"},
                                                        {"set/scen/a.scen", "maps/dao/a.map", "set/maps/dao/a.map"},
                                                        {"scen/dao/a.scen", "maps\\dao\\a.map", "maps/dao/a.map"},
                                                        {"scen/dao/a.scen", "a.map", "maps/dao/a.map"},
                                                        {"set/dao-scen/a.scen", "maps/dao/a.map", "set/dao-map/a.map"}};
  for (const auto& [scenarios, name, map] : layouts) {
    const testing::ScratchDir folder;
    const auto write = [&](const std::filesystem::path& file, const std::string& text) {
      std::filesystem::create_directories(folder.path() / file.parent_path());
      return folder.write(file, text);
    };
    if (map.ends_with("dao-map/a.map")) write("set/bg-map/a.map", "another set's");
    write(map, small_map);
    const std::filesystem::path file = write(scenarios, "version 1\n0 " + name + " 4 2 0 0 1 1 1.41\n");
    const testing::Ran ran = testing::run_tycho({"check", "--cases", file.filename()}, "", file.parent_path());
    EXPECT_EQ(ran.exit_code, 0) << map << ran.out << ran.err;
  }
}

TEST(Scenarios, ABadScenarioIsNamedByItsLine) {
  EXPECT_EQ(error_for(""), R"(a.scen, line 1: a scenario file begins with "version 1", not "")");
  EXPECT_EQ(error_for("version 1\n"), "a.scen, line 1: there is no scenario");
  const std::map<std::string, std::string> bad{
      {"0 absent.map 4 2 0 0 1 1 1", R"(there is no map "absent.map" beside this file, or in a folder beside its own)"},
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
      {"height 99999\nwidth 99999\nmap\n", "line 3: 99999 × 99999 tiles are past the limit of 33554432 for a map"}};
  for (const auto& [map, why] : bad) EXPECT_EQ(error_for(one_scenario, map), "a.map, " + why);
  EXPECT_TRUE(error_for(one_scenario, "").starts_with("a.map, line 1: a map begins with"));
}

// Our oracle works out every length, but the reference searches only one of each hundred: all take a minute or more.
TEST(Scenarios, MovingAiLengthsAreFound) {
  const auto folder = testing::outside_data("movingai");
  if (!folder) GTEST_SKIP() << "the Moving AI maps are not here";
  std::size_t searched = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() != ".scen") continue;
    const Imported read = load_scenarios(entry.path());
    EXPECT_EQ(read.faults, std::vector<std::string>());
    Case sample{.id = read.cases.at(0).id, .module = "path", .given = read.cases[0].given};
    for (const Case& test : read.cases) {
      if (test.id.find("/part-") == std::string::npos) sample.steps.push_back(test.steps.back());
    }
    expect_reference_passes(sample);
    searched += sample.steps.size();
  }
  EXPECT_GT(searched, 0);
}

TEST(Scenarios, AWarcraftFilePassesAsPublished) {
  const auto folder = testing::outside_data("movingai-warcraft");
  if (!folder) GTEST_SKIP() << "the Warcraft map is not here";
  const Imported read = load_scenarios(*folder / "battleground.map.scen");
  EXPECT_EQ(read.faults.size(), 55 + 7);
  std::size_t asked = 0;
  for (const Case& test : read.cases) {
    expect_reference_passes(test);
    asked += test.steps.size();
  }
  EXPECT_EQ(asked, 1237 - 7);
}

}  // namespace
}  // namespace tycho::conformance
