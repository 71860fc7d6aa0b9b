#include <gtest/gtest.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"
#include "tools/map/dungeon_map.hpp"

namespace tycho::map {
namespace {

// Three rooms of one tile, whose long edge is spare.
dungeon::Level small_level() {
  dungeon::Level level{.map = dungeon::solid_rock(7, 5),
                       .rooms = {{1, 1, 1, 1}, {5, 1, 1, 1}, {1, 3, 1, 1}},
                       .edges = {{0, 1}, {0, 2}},
                       .doors = {{2, 1}},
                       .start = {1, 3}};
  dungeon::dig(level.map, {1, 1, 5, 1});
  dungeon::dig(level.map, {1, 1, 1, 3});
  return level;
}

TEST(DungeonMap, TextHasTheTilesAndThenTheLayersAskedFor) {
  const std::string tiles = "#######\n#.+...#\n#.#####\n#@#####\n#######\n";
  const std::string rooms = "\nroom 0: 1 × 1 at (1, 1)\nroom 1: 1 × 1 at (5, 1)\nroom 2: 1 × 1 at (1, 3)\n";
  EXPECT_EQ(dungeon_text(small_level(), {}), tiles);
  EXPECT_EQ(dungeon_text(small_level(), {.triangulation = true}), tiles + rooms + "triangulation: 0-1 0-2 1-2\n");
  EXPECT_EQ(dungeon_text(small_level(), {.tree = true}), tiles + rooms + "tree: 0-1 0-2\nput back: none\n");
}

// The tiles that look different with the layers, as x. The start's mark covers its own tile.
std::string tiles_changed_by(DungeonLayers layers) {
  constexpr int left = 20, top = 44, scale = 24;
  const Sheet plain = draw_dungeon(small_level(), "", {}), layered = draw_dungeon(small_level(), "", layers);
  std::string tiles = ".......\n.......\n.......\n.......\n.......\n";
  for (int y = 0; y < 5 * scale; ++y) {
    for (int x = 0; x < 7 * scale; ++x) {
      if (plain.pixel(left + x, top + y) != layered.pixel(left + x, top + y)) tiles[y / scale * 8 + x / scale] = 'x';
    }
  }
  return tiles;
}

TEST(DungeonMap, APictureHasEachLayerOnlyOnRequest) {
  EXPECT_EQ(tiles_changed_by({.tree = true}), ".......\n.xxxxx.\n.x.....\n.......\n.......\n");
  EXPECT_EQ(tiles_changed_by({.triangulation = true}), ".......\n.xxxxx.\n.xxxx..\n..x....\n.......\n");
}

TEST(DungeonMap, TheCommandWritesWhatTheFilesNameAsksFor) {
  const testing::ScratchDir folder;
  const std::string text =
      dungeon_text(dungeon::generate(7, {.w = 40, .rooms = {3, 3}, .loops = {0.5, 1}}), {.tree = true});
  std::vector<std::string> words{"map",     "dungeon", "--seed",  "7",     "--width", "40",
                                 "--rooms", "3",       "--loops", "0.5,1", "--tree"};
  EXPECT_EQ(testing::run_tycho(words).out, text);
  words.insert(words.end(), {"-o", folder / "a level.txt"});
  ASSERT_EQ(testing::run_tycho(words).exit_code, 0);
  EXPECT_EQ(conformance::read_file(words.back()), text);
  words.back() = folder / "a level.png";
  ASSERT_EQ(testing::run_tycho(words).exit_code, 0);
  EXPECT_TRUE(conformance::read_file(words.back()).starts_with("\x89PNG"));
}

TEST(DungeonMap, EveryNumberIsDecimal) {
  const auto map_with = [](const char* flag, const std::string& value) {
    return testing::run_tycho({"map", "dungeon", flag, value});
  };
  for (const auto& [flag, number] : {std::pair{"--width", "70"}, {"--seed", "70"}, {"--rooms", "10"}}) {
    const testing::Ran padded = map_with(flag, std::string("0") + number);
    EXPECT_EQ(padded.exit_code, 0) << padded.err;
    EXPECT_EQ(padded.out, map_with(flag, number).out) << flag;
    for (const char* wrong : {"0x20", "0b11", "20.5", "2 0"})
      EXPECT_EQ(map_with(flag, wrong).exit_code, 2) << flag << wrong;
  }
  EXPECT_EQ(testing::run_tycho({"check", "--timeout", "0x10"}).err.find("--timeout: expected a number from"), 0U);
}

TEST(DungeonMap, ImpossibleOptionsAreNamedAndNothingIsWritten) {
  const testing::ScratchDir folder;
  const std::string file = folder.write("level.png", "mine");
  for (const auto& [flag, value] : {std::pair{"rooms", "400"},
                                    {"rooms", "3,x"},
                                    {"side", "5,4"},
                                    {"loops", "15"},
                                    {"doors", "nan"},
                                    {"width", "2"}}) {
    const testing::Ran ran = testing::run_tycho({"map", "dungeon", std::string("--") + flag, value, "-o", file});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_NE(ran.err.find(flag), std::string::npos) << ran.err;
  }
  EXPECT_EQ(conformance::read_file(file), "mine");
}

}  // namespace
}  // namespace tycho::map
