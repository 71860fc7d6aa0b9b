#include "tycho/render/color.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tycho/common/refusal.hpp"
#include "tycho/render/gradient.hpp"

namespace tycho::render {
namespace {

using Bytes = std::array<long, 4>;

Bytes tones(Color color) {
  return {std::lround(color.r * 255), std::lround(color.g * 255), std::lround(color.b * 255),
          std::lround(color.a * 255)};
}

TEST(Color, EachFormIsUnderstood) {
  const std::pair<const char*, Bytes> known[] = {{"#f80", {255, 136, 0, 255}},
                                                 {"#F808", {255, 136, 0, 136}},
                                                 {"#12aB3c", {18, 171, 60, 255}},
                                                 {"#12ab3c40", {18, 171, 60, 64}},
                                                 {"rgb(1,2,3)", {1, 2, 3, 255}},
                                                 {" RGBA( 1 , 2 , 3 , .2 )\r\n", {1, 2, 3, 51}},
                                                 {"rgb(100% 0% 20% / 40%)", {255, 0, 51, 102}},
                                                 {"rgba(300, -5, +1e1, 7)", {255, 0, 10, 255}},
                                                 {"hsl(30, 100%, 40%)", {204, 102, 0, 255}},
                                                 {"hsl(210deg 50% 40% / 0.2)", {51, 102, 153, 51}},
                                                 {"hsla(480, 100%, 50%, 0)", {0, 255, 0, 0}},
                                                 {"hsl(-60, 200%, 80%)", {255, 153, 255, 255}},
                                                 {"RebeccaPurple", {102, 51, 153, 255}},
                                                 {"transparent", {0, 0, 0, 0}}};
  for (const auto& [css, want] : known) {
    const std::optional<Color> color = parse_color(css);
    ASSERT_TRUE(color) << css;
    EXPECT_EQ(tones(*color), want) << css;
  }
}

TEST(Color, WhatIsNotCssIsNoColor) {
  for (const char* text : {"",
                           " ",
                           "#",
                           "#12",
                           "#12345",
                           "#1234567",
                           "#123456789",
                           "#12g",
                           "#-12",
                           "reddish",
                           "re d",
                           "rgb",
                           "rgb(",
                           "rgb()",
                           "rgb(1,2)",
                           "rgb(1,2,3,)",
                           "rgb(1,2,3,4,5)",
                           "rgb(1 2 3 4)",
                           "rgb(1, 2 3)",
                           "rgb(1,2,3/4)",
                           "rgb(1,2,3) x",
                           "rgb (1,2,3)",
                           "rgb(1.,2,3)",
                           "rgb(+-1,2,3)",
                           "rgb(nan,2,3)",
                           "rgb(inf,2,3)",
                           "rgb(1deg,2,3)",
                           "rgb(1px,2,3)",
                           "hsl(10%,2%,3%)",
                           "hsl(10,2deg,3%)"}) {
    EXPECT_FALSE(parse_color(text)) << text;
  }
}

TEST(Stops, EqualOffsetsKeepTheirOrder) {
  Stops stops;
  stops.add(1, "#fff").add(0.5, "#f00").add(0.5, "#00f").add(0, "transparent");
  EXPECT_EQ(tones(stops.at(-3)), (Bytes{0, 0, 0, 0}));
  EXPECT_EQ(tones(stops.at(0.1)), (Bytes{51, 0, 0, 51}));
  EXPECT_EQ(tones(stops.at(0.6)), (Bytes{51, 51, 255, 255}));
  EXPECT_EQ(tones(stops.at(3)), (Bytes{255, 255, 255, 255}));
  EXPECT_THROW(stops.add(std::nan(""), "red"), Refusal);
}

TEST(Direction, IsLibmsToTheLastFewBits) {
  for (double radians = -50; radians < 50; radians += 0.0137) {
    EXPECT_NEAR(direction(radians).x, std::cos(radians), 4e-15);
    EXPECT_NEAR(direction(radians).y, std::sin(radians), 4e-15);
  }
  EXPECT_EQ(direction(std::acos(-1)), (Point{-1, 0}));
}

}  // namespace
}  // namespace tycho::render
