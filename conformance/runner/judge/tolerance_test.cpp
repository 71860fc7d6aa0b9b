#include "conformance/runner/judge/tolerance.hpp"

#include <gtest/gtest.h>

#include "tycho/protocol/json.hpp"

namespace tycho::conformance {
namespace {

using protocol::BadValue;
using protocol::parse_json;
using Lines = std::vector<std::string>;
using Pixel = std::vector<std::uint8_t>;

Picture grey(int w, int h) { return {w, h, std::vector<std::uint8_t>(std::size_t{4} * w * h, 100)}; }

Picture nudged(Picture picture, int x, int y, int channel, int by) {
  picture.rgba[(y * picture.w + x) * 4 + channel] += by;
  return picture;
}

Pixel pixel_at(const Picture& picture, int x) { return {&picture.rgba[x * 4], &picture.rgba[x * 4] + 4}; }

bool passes(const Picture& got, Tolerance tolerance = {}) {
  return compare_pictures(grey(4, 3), got, tolerance).empty();
}

TEST(Pictures, TwoTonesPassAndThreeFailInEveryChannelEitherWay) {
  for (int channel = 0; channel < 4; ++channel) {
    for (const int sign : {-1, 1}) {
      EXPECT_TRUE(passes(nudged(grey(4, 3), 3, 2, channel, 2 * sign)));
      EXPECT_FALSE(passes(nudged(grey(4, 3), 3, 2, channel, 3 * sign)));
    }
  }
}

TEST(Pictures, PixelsAreCountedAndNotChannels) {
  const Picture one = nudged(nudged(grey(4, 3), 0, 0, 0, 50), 0, 0, 1, 50);
  EXPECT_TRUE(passes(one, {.pixels = 1}));
  EXPECT_FALSE(passes(nudged(one, 1, 0, 0, 3), {.pixels = 1}));
  EXPECT_TRUE(passes(nudged(one, 1, 0, 0, 3), {.pixels = 2}));
}

TEST(Pictures, WorstBoundsEvenAnExcusedPixel) {
  EXPECT_TRUE(passes(nudged(grey(4, 3), 1, 1, 2, 40), {.pixels = 5, .worst = 40}));
  EXPECT_FALSE(passes(nudged(grey(4, 3), 1, 1, 2, 41), {.pixels = 5, .worst = 40}));
  EXPECT_FALSE(passes(nudged(grey(4, 3), 1, 1, 2, 1), {.worst = 0}));
}

TEST(Pictures, AFailureGivesTheCountTheWorstPixelAndTheTolerance) {
  const Picture got = nudged(nudged(nudged(grey(4, 3), 1, 0, 0, 5), 3, 2, 1, -60), 0, 0, 0, 2);
  EXPECT_EQ(compare_pictures(grey(4, 3), got, {.pixels = 1}),
            (Lines{"2 of 12 pixels are off by more than 2 tones, between (1, 0) and (3, 2)",
                   "the worst, at (3, 2), is off by 60: want (100, 100, 100, 100), got (100, 40, 100, 100)",
                   "tolerance: tone 2, pixels 1, worst 255"}));
}

TEST(Pictures, AnotherShapeFailsUnderAnyTolerance) {
  EXPECT_EQ(compare_pictures(grey(4, 3), grey(3, 4), {255, 99, 255}), Lines{"want a picture of 4 × 3, got 3 × 4"});
}

TEST(Pictures, TheDiffShowsEqualToleratedAndFailedPixelsApart) {
  const Picture got = nudged(nudged(nudged(grey(4, 1), 1, 0, 0, 2), 2, 0, 0, 9), 3, 0, 0, 90);
  const Pixel tolerated{255, 210, 0, 255}, failed{255, 0, 0, 255};
  const Picture strict = diff_picture(grey(4, 1), got, {});
  EXPECT_EQ(pixel_at(strict, 0), (Pixel{57, 57, 57, 255}));
  EXPECT_EQ(pixel_at(strict, 1), tolerated);
  EXPECT_EQ(pixel_at(strict, 2), failed);
  const Picture loose = diff_picture(grey(4, 1), got, {.pixels = 2, .worst = 50});
  EXPECT_EQ(pixel_at(loose, 2), tolerated);
  EXPECT_EQ(pixel_at(loose, 3), failed);
}

// Row 0, in green: by `even` and `odd` in turn.
Picture drifted(Picture picture, int even, int odd) {
  for (int x = 0; x < picture.w; ++x) picture = nudged(picture, x, 0, 1, x % 2 == 0 ? even : odd);
  return picture;
}

TEST(Pictures, AMeanBoundsTheSignedErrorEitherWayAndOnlyWhereItIsGiven) {
  const Picture want = grey(32, 1);
  const auto passes_with = [&](int even, int odd, Tolerance tolerance) {
    return compare_pictures(want, drifted(want, even, odd), tolerance).empty();
  };
  EXPECT_TRUE(passes_with(2, 2, {}));
  EXPECT_TRUE(passes_with(2, -2, {.mean = 0}));
  for (const int sign : {-1, 1}) {
    EXPECT_TRUE(passes_with(sign, 2 * sign, {.mean = 1.5}));
    EXPECT_FALSE(passes_with(sign, 2 * sign, {.mean = 1.49}));
  }
}

TEST(Pictures, ClampedChannelsNeitherDiluteTheMeanNorCountTowardsEnough) {
  Picture want = grey(32, 3);
  std::fill(want.rgba.begin() + 128, want.rgba.begin() + 256, 0);
  std::fill(want.rgba.begin() + 256, want.rgba.end(), 255);
  EXPECT_EQ(compare_pictures(want, drifted(want, -2, -1), {.mean = 1.25}),
            (Lines{"green is 1.500 tones too low on average, over the 32 pixels where it is wanted from 1 to 254",
                   "the worst, at (0, 0), is off by 2: want (100, 100, 100, 100), got (100, 98, 100, 100)",
                   "tolerance: tone 2, pixels 0, worst 255, mean 1.25"}));
  want.rgba[1] = 255;
  EXPECT_EQ(compare_pictures(want, drifted(want, -2, -1), {.mean = 1.25}), Lines{});
}

TEST(Pictures, TheDiffFailsThePixelsThatAddToADrift) {
  const Picture diff = diff_picture(grey(32, 1), drifted(grey(32, 1), 2, -1), {.mean = 0.25});
  EXPECT_EQ(pixel_at(diff, 0), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel_at(diff, 1), (Pixel{255, 210, 0, 255}));
}

// Red may be from 90 to 150 at each pixel, and the other channels are 100.
Tolerance with_leeway(int w) {
  Leeway leeway{grey(w, 1), grey(w, 1)};
  for (int x = 0; x < w; ++x) leeway = {nudged(leeway.low, x, 0, 0, -10), nudged(leeway.high, x, 0, 0, 50)};
  return {.leeway = std::make_shared<const Leeway>(leeway)};
}

TEST(Pictures, LeewayExcusesAChannelOnlyWhereBothPicturesAreWithinIt) {
  const auto lines = [](int want, int got, int channel = 0) {
    return compare_pictures(nudged(grey(1, 1), 0, 0, 0, want), nudged(grey(1, 1), 0, 0, channel, got), with_leeway(1));
  };
  EXPECT_EQ(lines(-10, 50), Lines{});
  EXPECT_EQ(lines(50, 52), Lines{});
  EXPECT_NE(lines(0, -11), Lines{});
  EXPECT_NE(lines(0, 3, 1), Lines{});
  EXPECT_NE(lines(51, 0), Lines{});
  EXPECT_EQ(lines(0, 51),
            (Lines{"1 of 1 pixels are off by more than 2 tones and past their leeway, between (0, 0) and (0, 0)",
                   "the worst, at (0, 0), is off by 51: want (100, 100, 100, 100), got (151, 100, 100, 100)",
                   "leeway: there the scene gives (90, 100, 100, 100) to (150, 100, 100, 100)"}));
}

TEST(Pictures, TheWorstPixelIsTheOneFurthestPastItsLeeway) {
  const Picture got = nudged(nudged(grey(2, 1), 0, 0, 0, 51), 1, 0, 1, 9);
  EXPECT_TRUE(compare_pictures(grey(2, 1), got, with_leeway(2)).at(1).starts_with("the worst, at (1, 0), is off by 9"));
}

TEST(Pictures, TheDiffShowsLeewayAndMasksApartFromFailures) {
  Tolerance tolerance = with_leeway(3);
  tolerance.mask = {{2, 0, 1, 1}};
  const Picture got = nudged(nudged(nudged(grey(3, 1), 0, 0, 0, 40), 1, 0, 0, 90), 2, 0, 0, 90);
  const Picture diff = diff_picture(grey(3, 1), got, tolerance);
  EXPECT_EQ(pixel_at(diff, 0), (Pixel{0, 200, 120, 255}));
  EXPECT_EQ(pixel_at(diff, 1), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel_at(diff, 2), (Pixel{40, 60, 177, 255}));
}

TEST(Pictures, AMaskHidesItsOwnPixelsAndMustLeaveSome) {
  for (int at = 0; at < 12; ++at)
    EXPECT_EQ(passes(nudged(grey(4, 3), at % 4, at / 4, 0, 99), {.mask = {{1, 1, 2, 1}}}), at == 5 || at == 6) << at;
  EXPECT_FALSE(passes(grey(4, 3), {.mask = {{0, 0, 4, 2}, {0, 1, 4, 2}}}));
  EXPECT_FALSE(passes(grey(4, 3), {.mask = {{1, 0, 4, 1}}}));
}

TEST(Pictures, TheWireFormIsPaddedBase64) {
  const Picture picture{1, 1, {255, 0, 128, 7}};
  EXPECT_EQ(to_value(picture), parse_json(R"({"$image": {"w": 1, "h": 1, "rgba": "/wCABw=="}})"));
  for (int w = 1; w <= 3; ++w) {
    const Picture each = nudged(grey(w, 1), w - 1, 0, 3, 77);
    EXPECT_EQ(picture_from(to_value(each)), each);
  }
}

TEST(Pictures, ABrokenWireFormIsRefused) {
  for (const std::string image : {R"({"w": 1, "h": 1, "rgba": "/wCA"})", R"({"w": 1, "h": 1, "rgba": "/wCABwc="})",
                                  R"({"w": 1, "h": 1, "rgba": "/wCABw"})", R"({"w": 1, "h": 1, "rgba": "/w!ABw=="})",
                                  R"({"w": 1, "h": 1, "rgba": "    Bw=="})", R"({"w": 1, "h": 1, "rgba": "/wCABw=A"})",
                                  R"({"w": 0, "h": 1, "rgba": ""})", R"({"w": -1, "h": -1, "rgba": "/wCABw=="})",
                                  R"({"w": 16384, "h": 16384, "rgba": ""})", R"({"w": 1, "h": 1})", "3"}) {
    EXPECT_THROW(picture_from(parse_json(R"({"$image": )" + image + "}")), BadValue) << image;
  }
}

TEST(Pictures, AToleranceHasDefaultsAndRanges) {
  const Tolerance read = tolerance_from(parse_json(R"({"pixels": 7})"));
  EXPECT_EQ((std::vector{read.tone, read.pixels, read.worst}), (std::vector{2, 7, 255}));
  for (const char* bad : {R"({"tones": 3})", R"({"tone": -1})", R"({"tone": 256})", R"({"pixels": 1.5})",
                          R"({"mean": -0.5})", R"({"mean": 256})", "3"}) {
    EXPECT_THROW(tolerance_from(parse_json(bad)), BadValue) << bad;
  }
}

}  // namespace
}  // namespace tycho::conformance
