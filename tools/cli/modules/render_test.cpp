#include <gtest/gtest.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::cli {
namespace {

using namespace conformance;
using testing::Ran;
namespace fs = std::filesystem;

#define EXPECT_HAS(text, part) EXPECT_NE((text).find(part), std::string::npos) << (text)

std::string scene(const std::string& id, const std::string& color, const std::string& golden) {
  const std::string want = golden.empty() ? "" : R"(, "want": {"$png": ")" + golden + R"("})";
  return R"({"id": ")" + id + R"(", "module": "render", "given": {"view": [4, 3]}, "steps": [{"op": "frameBegin"},
    {"op": "col.set", "args": ["fillStyle", ")" +
         color + R"("]}, {"op": "col.fillRect", "args": [1, 1, 2, 1]},
    {"op": "read", "args": ["scene"])" +
         want + "}]}";
}

class GoldenCommands : public ::testing::Test {
 protected:
  void write(const std::string& scenes) const {
    home.write("my scenes/a.json", R"({"format": 1, "cases": [)" + scenes + "]}");
  }
  Ran run(std::vector<std::string> words) const { return testing::run_tycho(std::move(words), "", home.path()); }
  Ran golden(const std::string& verb) const { return run({"golden", verb, "my scenes"}); }
  std::vector<std::uint8_t> middle_of(const std::string& name) const {
    const Picture picture = read_png(home / name);
    return {&picture.rgba[20], &picture.rgba[23]};
  }
  const std::vector<std::uint8_t> red{255, 0, 0}, blue{0, 0, 255};
  testing::ScratchDir home;
};

TEST_F(GoldenCommands, UpdateReplacesNoPictureThatIsNotItsOwn) {
  const std::string art = encode_png({1, 1, {1, 2, 3, 255}});
  home.write("my scenes/want/title.png", art);
  write(scene("title", "red", ""));
  EXPECT_HAS(golden("update").out, "is a file that no scene names");
  write(scene("typo", "red", "want/title.png"));
  home.write("my scenes/b.json",
             R"({"format": 1, "cases": [{"id": "draws", "module": "render", "steps": [{"op": "frameBegin"}],
    "given": {"view": [4, 3], "pictures": {"p": {"$png": "want/title.png"}}}}]})");
  EXPECT_HAS(run({"golden", "update", "my scenes/a.json"}).out, "is also a picture that a scene draws");
  EXPECT_EQ(read_file(home / "my scenes/want/title.png"), art);
}

TEST_F(GoldenCommands, UpdateWritesNothingForAMalformedCall) {
  std::string slipped = scene("two", "red", "");
  write(scene("one", "red", "") + "," + slipped.replace(slipped.find("[1, 1, 2, 1]"), 12, "[1, 1, 2, 1, 0]"));
  const Ran ran = golden("update");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_HAS(ran.err, "case two, step 3, col.fillRect: it takes (x, y, w, h), but has 5 arguments");
  EXPECT_FALSE(fs::exists(home / "my scenes/want"));
  EXPECT_HAS(golden("check").out, "NOTE a malformed call");
}

TEST_F(GoldenCommands, RenderReplacesNeitherItsSceneNorAGolden) {
  write(scene("one", "red", ""));
  golden("update");
  for (const char* out : {"my scenes/a.json", "my scenes/want/one.png"})
    EXPECT_HAS(run({"render", "my scenes/a.json", "-o", out}).err, "cannot write");
  for (int time = 0; time < 2; ++time) EXPECT_EQ(run({"render", "my scenes/a.json", "-o", "one.png"}).exit_code, 0);
}

TEST_F(GoldenCommands, CheckFailsWithoutAGoldenAndWritesNone) {
  write(scene("one", "red", "want/one.png") + "," + scene("two", "red", ""));
  const Ran ran = golden("check");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "want/one.png");
  EXPECT_HAS(ran.out, "step 4 reads a picture, but has no golden");
  EXPECT_HAS(ran.out, "golden update 'my scenes' --only two");
  EXPECT_FALSE(fs::exists(home / "my scenes/want"));
}

TEST_F(GoldenCommands, UpdateMakesWhatIsMissingAndThenCheckPasses) {
  write(scene("one", "red", "want/one.png") + "," + scene("game/two", "blue", ""));
  const Ran ran = golden("update");
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_HAS(ran.out, "new      my scenes/want/one.png\n");
  EXPECT_HAS(ran.out, "2 new, 0 changed, 0 unchanged, 0 orphaned");
  EXPECT_EQ(middle_of("my scenes/want/game.two.png"), blue);
  EXPECT_EQ(golden("check").exit_code, 0);
  EXPECT_EQ(run({"check", "--cases", "my scenes", "--jobs", "1"}).exit_code, 0);
}

TEST_F(GoldenCommands, AChangeFailsWithItsPicturesUntilItIsAccepted) {
  write(scene("one", "red", "one.png"));
  golden("update");
  write(scene("one", "blue", "one.png"));
  const Ran ran = run({"golden", "check", "my scenes", "--html", "page"});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "2 of 12 pixels are off by more than 2 tones");
  EXPECT_HAS(ran.out, "the worst, at (1, 1), is off by 255");
  EXPECT_EQ(middle_of("tycho-out/one.want.png"), red);
  EXPECT_EQ(middle_of("tycho-out/one.got.png"), blue);
  EXPECT_EQ(middle_of("tycho-out/one.diff.png"), red);
  EXPECT_HAS(read_file(home / "page/index.html"), "software against the golden");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
  EXPECT_HAS(golden("update").out, "changed  my scenes/one.png: 2 of 12 pixels, by up to 255 tones");
  EXPECT_EQ(golden("check").exit_code, 0);
}

TEST_F(GoldenCommands, UpdateLeavesEqualPicturesAndOrphansAsTheyAre) {
  write(scene("one", "red", "want/one.png") + "," + scene("two", "red", "want/two.png") + "," +
        scene("three", "red", "want/3.png"));
  golden("update");
  // The same pixels in other bytes, as an optimiser leaves them.
  const std::string optimised = read_file(home / "my scenes/want/one.png") + "trailer";
  home.write("my scenes/want/one.png", optimised);
  home.write("my scenes/want/3.png", "<<<<<<< a conflict");
  write(scene("one", "red", "want/one.png") + "," + scene("three", "red", "want/3.png"));
  const Ran ran = golden("update");
  EXPECT_HAS(ran.out, "orphaned my scenes/want/two.png\n");
  EXPECT_HAS(ran.out, "0 new, 1 changed, 1 unchanged, 1 orphaned");
  EXPECT_EQ(read_file(home / "my scenes/want/one.png"), optimised);
  EXPECT_TRUE(fs::exists(home / "my scenes/want/two.png"));
}

TEST_F(GoldenCommands, OnlyLimitsWhatIsWrittenAndOrphansNothing) {
  write(scene("one", "red", "one.png") + "," + scene("two", "red", "two.png"));
  golden("update");
  write(scene("one", "blue", "one.png") + "," + scene("two", "blue", "two.png"));
  EXPECT_HAS(run({"golden", "update", "my scenes", "--only", "t*"}).out, "0 new, 1 changed, 0 unchanged, 0 orphaned");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
  EXPECT_EQ(run({"golden", "check", "my scenes", "--only", "three"}).exit_code, 2);
}

TEST_F(GoldenCommands, UpdateWritesNothingButAScenesOwnGolden) {
  const std::string art = encode_png({1, 1, {1, 2, 3, 255}});
  home.write("my scenes/art.png", art);
  fs::create_directories(home / "elsewhere");
  fs::create_directory_symlink(home / "elsewhere", home / "my scenes/link");
  const std::string draws_art =
      R"({"id": "art", "module": "render", "given": {"view": [1, 1], "pictures": {"a": {"$png": "art.png"}}},
    "steps": [{"op": "frameBegin"}, {"op": "read", "args": ["scene"], "want": {"$png": "./art.png"}}]})";
  write(scene("up", "red", "../elsewhere/up.png") + "," + scene("linked", "red", "link/linked.png") + "," +
        scene("json", "red", "a.json") + "," + scene("one", "red", "same.png") + "," +
        scene("two", "blue", "same.png") + "," + draws_art);
  const Ran ran = golden("update");
  EXPECT_EQ(ran.exit_code, 1);
  for (const char* why : {"is outside", "does not end in .png", "belongs to another step too",
                          "a picture that a scene draws", "0 passed, 6 failed"}) {
    EXPECT_HAS(ran.out, why);
  }
  EXPECT_TRUE(fs::is_empty(home / "elsewhere"));
  EXPECT_EQ(read_file(home / "my scenes/art.png"), art);
}

TEST_F(GoldenCommands, UpdateNeverRedrawsARecordingEvenInACopy) {
  write(scene("one", "red", "one.png"));
  golden("update");
  write(scene("render/fill-whole", "blue", "one.png"));
  const Ran ran = golden("update");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "never rewritten");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
}

TEST_F(GoldenCommands, WithoutGlOnlyAnExplicitSoftwareCheckPasses) {
  write(scene("one", "red", "one.png"));
  golden("update");
  const auto without_gl = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "TYCHO_NOGPU=1", testing::tycho_program(), "golden"});
    return testing::run_program(words, "", home.path());
  };
  for (const char* verb : {"check", "update"}) {
    const Ran ran = without_gl({verb, "my scenes"});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_HAS(ran.err, "TYCHO_NOGPU");
  }
  EXPECT_EQ(without_gl({"check", "my scenes", "--backend", "software"}).exit_code, 0);
}

TEST_F(GoldenCommands, ASceneThatReadsNothingCannotPass) {
  write(R"({"id": "idle", "module": "render", "given": {"view": [1, 1]}, "steps": [{"op": "frameBegin"}]})");
  const Ran ran = golden("check");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_HAS(ran.err, "it reads no picture");
}

TEST_F(GoldenCommands, RenderDrawsOneSceneOnEitherBackEnd) {
  write(scene("one", "red", "missing.png") + "," + scene("two", "blue", ""));
  EXPECT_EQ(run({"render", "my scenes/a.json", "--only", "one", "-o", "a b.png"}).out, "wrote a b.png: one, 4 × 3\n");
  EXPECT_EQ(middle_of("a b.png"), red);
  EXPECT_EQ(run({"render", "my scenes/a.json", "--only", "two", "-o", "a b.png", "--backend", "gl"}).exit_code, 0);
  EXPECT_EQ(middle_of("a b.png"), blue);
  const Ran both = run({"render", "my scenes/a.json", "-o", "c.png"});
  EXPECT_EQ(both.exit_code, 2);
  EXPECT_HAS(both.err, "choose one of 2 scenes with --only: one, two");
}

TEST_F(GoldenCommands, RenderReportsARefusedCallAndWritesNothing) {
  write(
      R"({"id": "bad", "module": "render", "given": {"view": [1, 1]}, "steps": [{"op": "col.drawImage", "args": ["nobody", 0, 0]}]})");
  const Ran ran = run({"render", "my scenes/a.json", "-o", "c.png"});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "nobody");
  EXPECT_FALSE(fs::exists(home / "c.png"));
}

}  // namespace
}  // namespace tycho::cli
