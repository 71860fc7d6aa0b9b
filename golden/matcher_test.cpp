#include "tycho/golden/matcher.hpp"

#include <gtest/gtest-spi.h>

#include <array>
#include <cstdlib>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/render/picture.hpp"

namespace tycho::golden {
namespace {

using ::testing::HasSubstr;
namespace fs = std::filesystem;

class Matcher : public ::testing::Test {
 protected:
  Matcher() {
    setenv("TYCHO_GOLDEN_DIR", folder.path().c_str(), 1);
    setenv("TYCHO_OUT", (folder / "out").c_str(), 1);
    unsetenv("TYCHO_UPDATE_GOLDENS");
  }
  ~Matcher() override {
    for (const char* name : {"TYCHO_GOLDEN_DIR", "TYCHO_OUT", "TYCHO_UPDATE_GOLDENS"}) unsetenv(name);
  }

  static std::string failure_of(const Picture& frame, const GoldenMatcher& matcher) {
    ::testing::StringMatchResultListener listener;
    return ::testing::ExplainMatchResult(matcher, frame, &listener) ? "" : listener.str();
  }

  const testing::ScratchDir folder;
  const Picture grey{2, 1, {9, 9, 9, 255, 9, 9, 9, 255}}, brighter{2, 1, {9, 9, 9, 255, 10, 9, 9, 255}};
};

TEST_F(Matcher, AMissingGoldenFailsUntilItIsUpdated) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(grey, MatchesGolden("in/a.png")), "a picture of 2 × 1");
  setenv("TYCHO_UPDATE_GOLDENS", "0", 1);
  EXPECT_THAT(failure_of(grey, MatchesGolden("in/a.png")), HasSubstr("there is no golden " + folder / "in/a.png"));
  setenv("TYCHO_UPDATE_GOLDENS", "1", 1);
  EXPECT_THAT(grey, MatchesGolden("in/a.png"));
  EXPECT_THAT(brighter, MatchesGolden("in/a.png", {.tone = 1}));
  EXPECT_THAT(failure_of(brighter, MatchesGolden("in/a.png")), HasSubstr("has held another picture to it"));
  EXPECT_EQ(read_png(folder / "in/a.png"), grey);
  write_png(folder / "b.png", grey);
  EXPECT_THAT(brighter, MatchesGolden("b.png"));
  EXPECT_EQ(read_png(folder / "b.png"), brighter);
}

TEST_F(Matcher, OneToneFailsWithWantGotAndDiff) {
  write_png(folder / "a.png", grey);
  const std::string text = failure_of(brighter, MatchesGolden("a.png"));
  EXPECT_THAT(text, HasSubstr("at (1, 0), is off by 1"));
  EXPECT_THAT(text, HasSubstr("--gtest_filter='Matcher.OneToneFailsWithWantGotAndDiff'"));
  const std::string stem = folder / "out/Matcher.OneToneFailsWithWantGotAndDiff.a";
  EXPECT_EQ(read_png(stem + ".want.png"), grey);
  EXPECT_EQ(read_png(stem + ".got.png"), brighter);
  EXPECT_EQ(read_png(stem + ".diff.png").rgba[4], 255);
  EXPECT_THAT(brighter, MatchesGolden("a.png", {.mask = {{1, 0, 1, 1}}}));
  EXPECT_THAT(failure_of(brighter, MatchesGolden("a.png", {.mask = {{0, 0, 2, 1}}})), HasSubstr("whole picture"));
  EXPECT_THAT(failure_of({1, 1, {0, 0, 0, 0}}, MatchesGolden("a.png")),
              HasSubstr("want a picture of 2 × 1, got 1 × 1"));
}

TEST_F(Matcher, APassClearsThePicturesOfAnEarlierRun) {
  write_png(folder / "a.png", grey);
  const std::string stale = folder.write("out/Matcher.APassClearsThePicturesOfAnEarlierRun.a.got.png", "stale");
  EXPECT_THAT(grey, MatchesGolden("a.png"));
  EXPECT_FALSE(fs::exists(stale));
}

TEST_F(Matcher, ItTakesOurFramesAndPlainBytes) {
  const Picture column{1, 2, {1, 2, 3, 4, 5, 6, 7, 8}};
  write_png(folder / "a.png", column);
  const render::Image image{{1, 2}, column.rgba};
  EXPECT_THAT(image, MatchesGolden("a.png"));
  EXPECT_THAT(render::Picture(image), MatchesGolden("a.png"));
  EXPECT_THAT(from_rgba(column.rgba, 1, 2), MatchesGolden("a.png"));
  const std::array<std::uint8_t, 10> padded_from_bottom{5, 6, 7, 8, 0, 1, 2, 3, 4, 0};
  EXPECT_THAT(from_rgba(&padded_from_bottom[5], 1, 2, -5), MatchesGolden("a.png"));
  EXPECT_THAT(failure_of({1, 2, {1, 2, 3}}, MatchesGolden("a.png")), HasSubstr("has 8 bytes, not 3"));
}

TEST_F(Matcher, AnUpdateReplacesNoPointerAndNoOtherKindOfFile) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n";
  setenv("TYCHO_UPDATE_GOLDENS", "1", 1);
  EXPECT_THAT(failure_of(grey, MatchesGolden(folder.write("a.png", pointer))), HasSubstr("Git LFS pointer"));
  EXPECT_THAT(failure_of(grey, MatchesGolden(folder.write("a.txt", "notes"))), HasSubstr("does not end in .png"));
  EXPECT_EQ(conformance::read_file(folder / "a.png"), pointer);
}

TEST_F(Matcher, APathStartsBesideTheSourceFile) {
  unsetenv("TYCHO_GOLDEN_DIR");
  EXPECT_THAT(read_png(testing::source_dir() / "golden/scenes/want/lighthouse.png"),
              MatchesGolden("scenes/want/lighthouse.png"));
  EXPECT_THAT(failure_of(grey, MatchesGolden("a.png", {}, "moved/away.cpp")), HasSubstr("set TYCHO_GOLDEN_DIR"));
}

}  // namespace
}  // namespace tycho::golden
