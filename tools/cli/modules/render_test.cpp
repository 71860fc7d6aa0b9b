#include <gtest/gtest.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "tools/cli/test_support.hpp"
#include "tycho/render/gl/device.hpp"

namespace tycho::cli {
namespace {

using namespace conformance;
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

// It reads its picture twice, in two colours.
std::string twice(const std::string& first, const std::string& second) {
  const std::string one = scene("twice", first, "want/twice.4.png"), other = scene("twice", second, "want/twice.8.png");
  return one.substr(0, one.size() - 2) + "," + other.substr(other.find("{\"op\""));
}

std::string with_key(std::string text, const std::string& key) { return text.insert(text.size() - 3, ", " + key); }

// The reference as an adapter, with each grey darker by so many tones.
Words darker(int tones) {
  return broken("on=import base64 as b; i = results[-1]['$image']; i['rgba'] = b.b64encode(bytes(v - " +
                    std::to_string(tones) + " * (9 < v < 255) for v in b.b64decode(i['rgba']))).decode()",
                "read");
}

class GoldenCommands : public InFolder {
 protected:
  void write(const std::string& scenes) const {
    folder.write("my scenes/a.json", R"({"format": 1, "cases": [)" + scenes + "]}");
  }
  // In software, unless there is an adapter: GL is slow to start.
  Ran golden(const std::string& verb, const Words& more = {}) const {
    const Words drawer = contains(more, "--") ? Words{"--jobs", "1"} : Words{"--backend", "software"};
    return tycho(Words{"golden", verb, "my scenes"} + drawer + more);
  }
  // As an optimiser leaves it, or 1.0.0 wrote it.
  void strip(const std::string& name) const { folder.write(name, encode_png(read_png(folder / name))); }
  std::vector<std::uint8_t> middle_of(const std::string& name) const {
    const Picture picture = read_png(folder / name);
    return {&picture.rgba[20], &picture.rgba[23]};
  }
  const std::vector<std::uint8_t> red{255, 0, 0}, blue{0, 0, 255};
};

TEST_F(GoldenCommands, UpdateReplacesNoPictureThatIsNotItsOwn) {
  const std::string art = encode_png({1, 1, {1, 2, 3, 255}});
  folder.write("my scenes/want/title.png", art);
  write(scene("title", "red", ""));
  EXPECT_HAS(golden("update").out, "is a file that no scene names");
  write(scene("typo", "red", "want/title.png"));
  folder.write("my scenes/b.json",
               R"({"format": 1, "cases": [{"id": "draws", "module": "render", "steps": [{"op": "frameBegin"}],
    "given": {"view": [4, 3], "pictures": {"p": {"$png": "want/title.png"}}}}]})");
  EXPECT_HAS(tycho({"golden", "update", "my scenes/a.json"}).out, "is also a picture that a scene draws");
  write(scene("other", "red", ""));
  EXPECT_HAS(tycho({"render", "my scenes/a.json", "-o", "my scenes/want/title.png"}).err, "a scene names it");
  EXPECT_EQ(read_file(folder / "my scenes/want/title.png"), art);
}

TEST_F(GoldenCommands, UpdateWritesNothingForAMalformedCall) {
  std::string slipped = scene("two", "red", "");
  write(scene("one", "red", "") + "," + slipped.replace(slipped.find("[1, 1, 2, 1]"), 12, "[1, 1, 2, 1, 0]"));
  const Ran ran = golden("update");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_HAS(ran.err, "case two, step 3, col.fillRect: it takes (x, y, w, h), but has 5 arguments");
  EXPECT_FALSE(fs::exists(folder / "my scenes/want"));
  EXPECT_HAS(golden("check").out, "NOTE a malformed call");
}

TEST_F(GoldenCommands, RenderReplacesNeitherItsSceneNorAGolden) {
  write(scene("one", "red", ""));
  golden("update");
  for (const char* out : {"my scenes/a.json", "my scenes/want/one.png"})
    EXPECT_HAS(tycho({"render", "my scenes/a.json", "-o", out}).err, "cannot write");
  for (int time = 0; time < 2; ++time) EXPECT_EQ(tycho({"render", "my scenes/a.json", "-o", "one.png"}).exit_code, 0);
}

TEST_F(GoldenCommands, CheckFailsWithoutAGoldenAndWritesNone) {
  write(scene("one", "red", "want/one.png") + "," + scene("two", "red", ""));
  const Ran ran = golden("check");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "want/one.png");
  EXPECT_HAS(ran.out, "step 4 reads a picture, but has no golden");
  EXPECT_HAS(ran.out, "golden update 'my scenes' --backend software --picture 'my scenes/want/two.png@");
  EXPECT_EQ(middle_of("tycho-out/two.got.png"), red);
  EXPECT_FALSE(fs::exists(folder / "my scenes/want"));
}

TEST_F(GoldenCommands, UpdateMakesWhatIsMissingAndThenCheckPasses) {
  write(scene("one", "red", "want/one.png") + "," + scene("game/two", "blue", ""));
  const Ran ran = tycho({"golden", "update", "my scenes"});
  EXPECT_EQ(ran.out.find("nothing cross-checked"), std::string::npos);
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_HAS(ran.out, "new      my scenes/want/one.png\n");
  EXPECT_HAS(ran.out, "2 new, 0 changed, 0 unchanged, 0 orphaned");
  EXPECT_EQ(middle_of("my scenes/want/game.two.png"), blue);
  EXPECT_EQ(tycho({"golden", "check", "my scenes"}).exit_code, 0);
  EXPECT_EQ(tycho({"check", "--cases", "my scenes", "--jobs", "1"}).exit_code, 0);
}

TEST_F(GoldenCommands, AChangeFailsWithItsPicturesUntilItIsAccepted) {
  write(scene("one", "red", "one.png"));
  golden("update");
  write(scene("one", "blue", "one.png"));
  const Ran ran = tycho({"golden", "check", "my scenes", "--html", "page"});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "2 of 12 pixels differ");
  EXPECT_HAS(ran.out, "the worst, at (1, 1), is off by 255");
  EXPECT_EQ(middle_of("tycho-out/one.want.png"), red);
  EXPECT_EQ(middle_of("tycho-out/one.got.png"), blue);
  EXPECT_EQ(middle_of("tycho-out/one.diff.png"), red);
  for (const char* noise : {"rule ", "--expect"}) EXPECT_EQ(ran.out.find(noise), std::string::npos) << ran.out;
  EXPECT_HAS(read_file(folder / "page/index.html"), "software against the golden");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
  EXPECT_HAS(golden("update", {"--dry-run"}).out, "in a dry run that wrote none: 0 new, 1 changed");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
  EXPECT_HAS(golden("update", {"--json", "report.json"}).out,
             "changed  my scenes/one.png: 2 of 12 pixels, by up to 255 tones");
  EXPECT_EQ(middle_of(report()["changes"][0].text("beforePicture")), red);
  EXPECT_EQ(middle_of(report()["changes"][0].text("afterPicture")), blue);
  EXPECT_EQ(golden("check").exit_code, 0);
}

TEST_F(GoldenCommands, UpdateLeavesEqualPicturesAndOrphansAsTheyAre) {
  write(scene("one", "red", "want/one.png") + "," + scene("two", "red", "want/two.png") + "," +
        scene("three", "red", "want/3.png"));
  golden("update");
  // The same pixels in other bytes, as an optimiser leaves them.
  const std::string optimised = read_file(folder / "my scenes/want/one.png") + "trailer";
  folder.write("my scenes/want/one.png", optimised);
  folder.write("my scenes/want/3.png", "<<<<<<< a conflict");
  write(scene("one", "red", "want/one.png") + "," + scene("three", "red", "want/3.png"));
  const Ran ran = golden("update");
  EXPECT_HAS(ran.out, "orphaned my scenes/want/two.png\n");
  EXPECT_HAS(ran.out, "0 new, 1 changed, 1 unchanged, 1 orphaned");
  EXPECT_EQ(read_file(folder / "my scenes/want/one.png"), optimised);
  EXPECT_TRUE(fs::exists(folder / "my scenes/want/two.png"));
}

TEST_F(GoldenCommands, OnlyLimitsWhatIsWrittenAndOrphansNothing) {
  write(scene("one", "red", "one.png") + "," + scene("two", "red", "two.png"));
  golden("update");
  write(scene("one", "blue", "one.png") + "," + scene("two", "blue", "two.png"));
  EXPECT_HAS(tycho({"golden", "update", "my scenes", "--only", "t*"}).out, "0 new, 1 changed, 0 unchanged, 0 orphaned");
  EXPECT_EQ(middle_of("my scenes/one.png"), red);
  EXPECT_EQ(tycho({"golden", "check", "my scenes", "--only", "three"}).exit_code, 2);
}

TEST_F(GoldenCommands, UpdateWritesNothingButAScenesOwnGolden) {
  const std::string art = encode_png({1, 1, {1, 2, 3, 255}});
  folder.write("my scenes/art.png", art);
  fs::create_directories(folder / "elsewhere");
  fs::create_directory_symlink(folder / "elsewhere", folder / "my scenes/link");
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
  EXPECT_TRUE(fs::is_empty(folder / "elsewhere"));
  EXPECT_EQ(read_file(folder / "my scenes/art.png"), art);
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

TEST_F(GoldenCommands, WithoutGlOnlyAnExplicitSoftwareRunPasses) {
  write(scene("one", "red", "one.png"));
  golden("update");
  const auto without_gl = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "TYCHO_NOGPU=1", testing::tycho_program(), "golden"});
    return testing::run_program(words, "", folder.path());
  };
  for (const char* verb : {"check", "update"}) {
    const Ran ran = without_gl({verb, "my scenes"});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_HAS(ran.err, "TYCHO_NOGPU");
  }
  EXPECT_EQ(without_gl({"check", "my scenes", "--backend", "software"}).exit_code, 0);
  write(scene("one", "blue", "one.png"));
  EXPECT_HAS(without_gl({"update", "my scenes", "--backend", "software"}).out, "nothing cross-checked it");
  EXPECT_EQ(middle_of("my scenes/one.png"), blue);
}

TEST_F(GoldenCommands, EveryVerdictOnGlNamesItsDriver) {
  const std::string driver = render::gl::Device(render::gl::Api::osmesa_first).description();
  ASSERT_TRUE(driver.starts_with("OpenGL")) << driver;
  write(scene("one", "red", "one.png"));
  const Words on_gl{"--", testing::tycho_program(), "serve", "--backend", "gl"};
  for (Words words : {Words{"golden", "update", "my scenes"}, Words{"golden", "check", "my scenes"},
                      Words{"check", "--only", "render/frame-empty"} + on_gl,
                      Words{"prove", "--only", "render/texels-land-in-blocks", "--runs", "1"} + on_gl}) {
    SCOPED_TRACE(words[0] + " " + words[1]);
    words.insert(std::ranges::find(words, "--"), {"--json", "r.json", "--junit", "r.xml", "--html", "page"});
    EXPECT_HAS(tycho(words).out, driver);
    for (const char* report : {"r.json", "r.xml", "page/index.html"})
      EXPECT_HAS(conformance::read_file(folder / report), driver);
  }
  EXPECT_HAS(tycho({"render", "my scenes", "-o", "a.png", "--backend", "gl"}).out, driver);
}

TEST_F(GoldenCommands, ASceneThatReadsNothingCannotPass) {
  write(R"({"id": "idle", "module": "render", "given": {"view": [1, 1]}, "steps": [{"op": "frameBegin"}]})");
  const Ran ran = golden("check");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_HAS(ran.err, "it reads no picture");
}

TEST_F(GoldenCommands, RenderDrawsOneSceneOnEitherBackEnd) {
  write(scene("one", "red", "missing.png") + "," + scene("two", "blue", ""));
  EXPECT_EQ(tycho({"render", "my scenes/a.json", "--only", "one", "-o", "a b.png"}).out, "wrote a b.png: one, 4 × 3\n");
  EXPECT_EQ(middle_of("a b.png"), red);
  EXPECT_EQ(tycho({"render", "my scenes/a.json", "--only", "two", "-o", "a b.png", "--backend", "gl"}).exit_code, 0);
  EXPECT_EQ(middle_of("a b.png"), blue);
  const Ran both = tycho({"render", "my scenes/a.json", "-o", "c.png"});
  EXPECT_EQ(both.exit_code, 2);
  EXPECT_HAS(both.err, "choose one of 2 scenes with --only: one, two");
}

TEST_F(GoldenCommands, RenderReportsARefusedCallAndWritesNothing) {
  write(
      R"({"id": "bad", "module": "render", "given": {"view": [1, 1]}, "steps": [{"op": "col.drawImage", "args": ["nobody", 0, 0]}]})");
  const Ran ran = tycho({"render", "my scenes/a.json", "-o", "c.png"});
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_HAS(ran.out, "nobody");
  EXPECT_FALSE(fs::exists(folder / "c.png"));
}

TEST_F(GoldenCommands, SoftwareIsHeldExactlyToItsGoldensSignedOrNot) {
  write(scene("one", "#808080", "one.png"));
  golden("update");
  write(with_key(scene("one", "#818181", "one.png"), R"("tolerance": {"tone": 9})"));
  EXPECT_EQ(golden("check").exit_code, 1);
  strip("my scenes/one.png");
  EXPECT_EQ(golden("check").exit_code, 1);
  EXPECT_EQ(golden("check", {"--leeway"}).exit_code, 0);
  write(with_key(scene("one", "#818181", "one.png"), R"("mask": [[1, 1, 2, 1]])"));
  EXPECT_HAS(golden("update").out, "0 changed, 1 unchanged");
}

TEST_F(GoldenCommands, AnAdapterHasLeewayInOthersGoldensAndNoneInItsOwn) {
  write(scene("one", "#808080", "one.png"));
  golden("update");
  EXPECT_EQ(golden("check", darker(1)).exit_code, 0);
  EXPECT_HAS(golden("check", darker(9)).out, "which software drew");
  EXPECT_HAS(golden("update", darker(0)).out, "signed   my scenes/one.png");
  EXPECT_HAS(golden("check", darker(1)).out, "which it drew");
  EXPECT_EQ(golden("check", Words{"--leeway"} + darker(1)).exit_code, 0);
  EXPECT_EQ(golden("check", {"--", testing::tycho_program(), "serve", "--backend", "gl"}).exit_code, 0);

  golden("update", darker(1));
  strip("my scenes/one.png");
  EXPECT_EQ(golden("check", darker(1)).exit_code, 0);
  EXPECT_HAS(golden("check", darker(0)).out, "the golden is unsigned");
  write(with_key(scene("one", "#808080", "one.png"), R"("tolerance": {"tone": 3})"));
  EXPECT_HAS(golden("update", darker(4)).out, "0 changed, 1 unchanged");
}

TEST_F(GoldenCommands, AnAdaptersBreakdownIsToldAndWritesNoGolden) {
  write(scene("t/a", "red", "a.png") + "," + scene("t/b", "red", "b.png"));
  EXPECT_HAS(golden("update", broken("end=sys.exit(3)", "nothing")).out, "FAIL adapter/ending");
  EXPECT_FALSE(fs::exists(folder / "my scenes/a.png"));
  for (const auto& [fault, headline] :
       {std::pair{"crash", "CRASH t/b"}, {"unsupported", "UNSUPPORTED render read"}, {"wrong", "wrong shape"}}) {
    const Ran ran = golden("update", broken(fault));
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_HAS(ran.out, headline);
    EXPECT_EQ(ran.out.find("--expect"), std::string::npos);
    EXPECT_FALSE(fs::exists(folder / "my scenes/b.png"));
  }
  EXPECT_EQ(middle_of("my scenes/a.png"), red);
  EXPECT_HAS(golden("check", Words{"--only", "t/b", "--timeout", "0.2"} + broken("hang")).out, "TIMEOUT t/b");
  EXPECT_HAS(golden("check", broken("only-path", "hello")).err, "the adapter lists only path");
  EXPECT_HAS(tycho(Words{"render", "my scenes", "--only", "t/b", "-o", "b.png"} + broken("crash")).out, "CRASH t/b");
}

TEST_F(GoldenCommands, RenderDrawsWithAnAdapter) {
  write(scene("one", "#808080", ""));
  EXPECT_EQ(tycho(Words{"render", "my scenes", "-o", "one.png"} + darker(8)).exit_code, 0);
  EXPECT_EQ(middle_of("one.png")[0], 120);
}

TEST_F(GoldenCommands, EveryChangedPictureIsShownAndAnAcceptChangesOnlyItsOwn) {
  write(twice("red", "red"));
  golden("update");
  write(twice("blue", "blue"));
  const Ran ran = golden("check");
  EXPECT_EQ(middle_of("tycho-out/twice.4.got.png"), blue);
  EXPECT_EQ(middle_of("tycho-out/twice.8.got.png"), blue);
  EXPECT_EQ(paste(ran.out, "accept ").exit_code, 0);
  EXPECT_EQ(middle_of("my scenes/want/twice.4.png"), blue);
  EXPECT_EQ(middle_of("my scenes/want/twice.8.png"), red);

  const Ran rest = golden("check");
  write(twice("blue", "lime"));
  EXPECT_HAS(paste(rest.out, "accept ").out, "would not become the picture that was shown");
  EXPECT_EQ(middle_of("my scenes/want/twice.8.png"), red);
  EXPECT_EQ(golden("update", {"--picture", "want/twice.9.png"}).exit_code, 2);
  EXPECT_HAS(golden("update", {"--picture", "want/twice.8.png"}).out, "0 new, 1 changed");
}

TEST_F(GoldenCommands, PruneDeletesOnlyWhatIsSurelyAnOrphanedGolden) {
  std::string scenes = scene("beside", "red", "beside.png");
  for (const char* id : {"kept", "left-out", "gone", "old", "sheet", "above"}) scenes += "," + scene(id, "red", "");
  write(scenes);
  golden("update");
  strip("my scenes/want/old.png");
  const Picture dot{1, 1, {1, 2, 3, 255}};
  folder.write("my scenes/art.png", encode_png(dot));
  folder.write("my scenes/want/painted.png", encode_png(dot) + "by another program");
  folder.write("my scenes/want/tested.png", encode_png(dot, "a test"));
  folder.write("my scenes/sheet.json", R"({"meta": {"image": "want/sheet.png", "format": "RGBA8888"}})");
  folder.write("above.json", case_file(scene("above", "red", "my scenes/want/above.png")).substr(1));
  write(scene("beside", "red", "beside.png") + "," + scene("kept", "red", "want/kept.png") + "," +
        scene("left-out", "red", "want/left-out.png"));

  const Ran checked = golden("check");
  EXPECT_EQ(checked.exit_code, 0);
  EXPECT_HAS(checked.out, "orphaned my scenes/want/gone.png");
  EXPECT_HAS(paste(checked.out, "  prune  ").out, "1 deleted");
  folder.write("my scenes/broken.json", R"({"format": 1, "cas)");
  EXPECT_EQ(golden("update", {"--prune"}).exit_code, 2);
  fs::remove(folder / "my scenes/broken.json");
  golden("update", {"--prune", "--dry-run"});
  EXPECT_HAS(golden("update", {"--prune", "--only", "kept"}).out, "deleted  my scenes/want/old.png");
  Words left;
  for (const fs::path& file : files_under(folder / "my scenes", {".png"})) left.push_back(file.stem());
  EXPECT_EQ(joined(left, " "), "art beside above kept left-out painted sheet tested");
}

TEST_F(GoldenCommands, AGitLfsPointerIsNamedAndNeverReplaced) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n";
  folder.write("my scenes/one.png", pointer);
  write(scene("one", "red", "one.png"));
  for (const char* verb : {"check", "update"}) {
    const Ran ran = golden(verb);
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_HAS(ran.out, "Git LFS pointer");
    EXPECT_EQ(ran.out.find("accept"), std::string::npos);
  }
  EXPECT_EQ(read_file(folder / "my scenes/one.png"), pointer);
}

TEST_F(GoldenCommands, OtherJsonIsPassedOverButABrokenSceneIsNot) {
  write(scene("one", "reddish", "one.png"));
  folder.write("my scenes/tiles.json", "[1, 2]");
  folder.write("my scenes/settings.json", "{ // A comment.\n\"strict\": true}");
  folder.write("my scenes/known.json", case_file(R"({"id": "one"})"));
  const Ran ran = golden("update", {"--json", "my scenes/report.json"});
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_HAS(ran.out, "known.json, my scenes/report.json, my scenes/settings.json, my scenes/tiles.json");
  EXPECT_HAS(ran.out, R"(case one, step 2: "reddish" is an unknown colour)");
  const std::string two = scene("two", "red", "");
  for (const std::string& text :
       {std::string(), two, R"({"format": 1, "case": [)" + two + "]}", case_file(two + ",")}) {
    folder.write("my scenes/b.json", text);
    EXPECT_HAS(golden("check").err, "my scenes/b.json");
  }
}

TEST_F(GoldenCommands, DiffComparesTwoPngsOrTwoFolders) {
  const auto grey = [](std::uint8_t tone) { return encode_png({1, 1, {tone, tone, tone, 255}}); };
  for (const char* name : {"a/same.PNG", "b/same.PNG", "a/in/one.png", "a/gone.png", "b/new.png", "c/x.want.png"})
    folder.write(name, grey(10));
  for (const char* name : {"b/in/one.png", "c/x.got.png"}) folder.write(name, grey(12));
  EXPECT_EQ(tycho({"diff", "a/same.PNG", "b/new.png"}).exit_code, 0);
  EXPECT_EQ(tycho({"diff", "a/in/one.png", "b/in/one.png"}).exit_code, 1);
  EXPECT_EQ(read_png(folder / "tycho-out/one.diff.png").rgba[0], 255);
  EXPECT_EQ(tycho({"diff", "a/in/one.png", "b/in/one.png", "--tone", "2"}).exit_code, 0);
  EXPECT_HAS(tycho({"diff", "a", "b"}).out, "1 new, 1 changed, 1 unchanged, 1 missing");
  EXPECT_HAS(tycho({"diff", "c"}).out, "FAIL x\n  1 of 1 pixels differ");
  for (const char* other : {"nowhere.png", "b", "my cases.json"})
    EXPECT_EQ(tycho({"diff", "a/gone.png", other}).exit_code, 2) << other;
}

}  // namespace
}  // namespace tycho::cli
