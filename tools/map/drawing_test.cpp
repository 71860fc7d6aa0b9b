#include "tools/map/drawing.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::map {
namespace {

constexpr Ink white{0xFFFFFF}, red{0xFF0000}, blue{0x0000FF};

int inked(const Sheet& sheet, int x0, int x1) {
  int count = 0;
  for (int y = 0; y < sheet.height(); ++y) {
    for (int x = x0; x < x1; ++x) count += sheet.pixel(x, y) != white.rgb;
  }
  return count;
}

TEST(Sheet, ShapesCoverWhatTheyName) {
  Sheet sheet(40, 20, white);
  sheet.rectangle({1, 2}, 3, 4, red);
  EXPECT_EQ(inked(sheet, 0, 40), 12);
  sheet.ring({30, 10}, 6, {blue, 3});
  sheet.line({10, 15}, {18, 15}, {red, 2});
  EXPECT_EQ(sheet.pixel(3, 5), red.rgb);
  EXPECT_EQ(sheet.pixel(35, 10), blue.rgb);
  EXPECT_EQ(sheet.pixel(30, 10), white.rgb);
  EXPECT_EQ(sheet.pixel(14, 14), red.rgb);
}

TEST(Sheet, TextLiesOnTheSideThatItsAlignmentSays) {
  Sheet sheet(100, 20, white);
  const double width = sheet.text({50, 10}, "Hub", {red, 12, Align::right});
  EXPECT_GT(inked(sheet, 49 - static_cast<int>(width), 51), 20);
  EXPECT_EQ(inked(sheet, 51, 100), 0);
}

TEST(Sheet, ADrawingThatFailedLeavesTheOldFile) {
  const testing::ScratchDir folder;
  const std::string file = folder.write("a map.png", "\x89PNG old");
  Sheet sheet(4, 4, white);
  sheet.text({}, "\xFF", {});
  EXPECT_THROW(sheet.save_png(file), conformance::CannotRun);
  EXPECT_EQ(conformance::read_file(file), "\x89PNG old");
  Sheet(4, 4, white).save_png(file);
  EXPECT_TRUE(conformance::read_file(file).starts_with("\x89PNG\r\n"));
  EXPECT_THROW(Sheet(Sheet::max_side + 1, 1, white), conformance::CannotRun);
}

}  // namespace
}  // namespace tycho::map
