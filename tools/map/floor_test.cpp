#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"
#include "tools/map/floor_map.hpp"

namespace tycho::map {
namespace {

double apart(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

int pixels_of(const Sheet& sheet, std::uint32_t rgb) {
  int count = 0;
  for (int y = 0; y < sheet.height(); ++y) {
    for (int x = 0; x < sheet.width(); ++x) count += sheet.pixel(x, y) == rgb;
  }
  return count;
}

TEST(FloorMap, TwoHallwaysEndToEndLieInALine) {
  const Layout layout = lay_out(floor::Floor(2, {{{{0, 20}, {1, 0}}}}));
  EXPECT_EQ(apart(layout[0][20], layout[1][0]), 0);
  EXPECT_NEAR(apart(layout[0][0], layout[1][20]), 40, 1);
  EXPECT_NEAR(apart(layout[0][3], layout[0][4]), 1, 0.1);
}

TEST(FloorMap, AnElevatorsHubIsARedSquare) {
  constexpr std::uint32_t red = 0xB3202C;
  const int in_key = pixels_of(floor_sheet(floor::generate({.elevators = 0, .hallways = 3}, 0), ""), red);
  const int with_one = pixels_of(floor_sheet(floor::generate({.elevators = 1, .hallways = 3}, 0), ""), red);
  EXPECT_NEAR(with_one - in_key, 600, 200);  // 28 × 28, less its lettering.
}

TEST(FloorMap, DotHasEveryJunctionAndEveryRoom) {
  const floor::Plan plan = floor::generate({.seed = 3}, 0);
  std::istringstream lines(floor_dot(plan));
  int junctions = 0, rooms = 0;
  for (std::string line; std::getline(lines, line);) {
    junctions += line.starts_with("  j") && line.find(" -- ") == std::string::npos;
    const std::size_t word = line.find(" room");
    if (word != std::string::npos) rooms += std::stoi(line.substr(line.find_last_not_of("0123456789", word - 1) + 1));
  }
  EXPECT_EQ(junctions, std::ssize(plan.floor.junctions()));
  EXPECT_EQ(rooms, 40 * plan.floor.hallways());
}

TEST(FloorMap, TheCommandWritesWhatTheFilesNameAsksFor) {
  const testing::ScratchDir folder;
  const auto draw = [&](const std::string& name, const std::string& hallways) {
    return testing::run_tycho({"map", "floor", "--hallways", hallways, "-o", folder / name});
  };
  ASSERT_EQ(draw("a floor.png", "3").exit_code, 0);
  EXPECT_TRUE(conformance::read_file(folder / "a floor.png").starts_with("\x89PNG"));
  ASSERT_EQ(draw("a floor.dot", "3").exit_code, 0);
  const std::string dot = conformance::read_file(folder / "a floor.dot");
  EXPECT_TRUE(dot.starts_with("graph floor {"));

  const testing::Ran refused = draw("a floor.dot", "1");
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_EQ(refused.err, "tycho: the number of hallways must be from 2 to 100, not 1\n");
  EXPECT_EQ(conformance::read_file(folder / "a floor.dot"), dot);
}

}  // namespace
}  // namespace tycho::map
