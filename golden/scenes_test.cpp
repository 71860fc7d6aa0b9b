// Holds both back ends to the goldens, the suite's cases and each other. Without GL these fail: they never skip.
#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/adapters/reference/render.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/testing/support.hpp"
#include "golden/commands.hpp"
#include "golden/standard.hpp"
#include "tycho/golden/matcher.hpp"

namespace tycho::golden {
namespace {

using namespace conformance;

// "frames" for frames.json, and so on.
std::vector<std::string> files_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const std::filesystem::path& file : files_under(folder, {".json"})) names.push_back(file.stem());
  return names;
}

std::string test_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param.substr(info.param.find('/') + 1);
  std::ranges::replace(name, '-', '_');
  return name;
}

std::string report_of(const Outcome& outcome) {
  return outcome.fails_run() ? failure_report(shipped_suite(), outcome) : "";
}

class Scenes : public ::testing::TestWithParam<std::string> {
 protected:
  const std::vector<Scene> scenes = load_scenes(own_folder() / (GetParam() + ".json")).scenes;
};

TEST_P(Scenes, SoftwareAndGlMatchTheGoldensAndEachOther) {
  const Options options{.folder = own_folder() / (GetParam() + ".json")};
  EXPECT_EQ(check(options, {open_backend("software"), open_backend("gl")}), 0);
}

TEST_P(Scenes, SoftwareDrawsTheVeryBytesOfTheGoldens) {
  for (const Scene& scene : scenes) {
    const Reply reply = open_backend("software").draw(scene.test);
    for (const Golden& golden : scene.goldens)
      EXPECT_THAT(picture_at(reply, golden.step).value(), MatchesGolden(golden.path));
  }
}

// The edge is repeated, so only what the picture shows can give the shift away.
Picture shifted(const Picture& picture, int dx, int dy) {
  Picture moved = picture;
  for (int y = 0; y < picture.h; ++y) {
    for (int x = 0; x < picture.w; ++x) {
      const int from = std::clamp(y - dy, 0, picture.h - 1) * picture.w + std::clamp(x - dx, 0, picture.w - 1);
      std::copy_n(&picture.rgba[from * 4], 4, &moved.rgba[(y * picture.w + x) * 4]);
    }
  }
  return moved;
}

Picture swapped(Picture picture, int one, int other) {
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4)
    std::swap(picture.rgba[at + one], picture.rgba[at + other]);
  return picture;
}

Picture blank(Picture picture, std::uint8_t alpha) {
  for (std::size_t at = 0; at < picture.rgba.size(); ++at) picture.rgba[at] = at % 4 == 3 ? alpha : 0;
  return picture;
}

TEST_P(Scenes, EachGoldenRejectsABlankAShiftAndSwappedChannels) {
  for (const Scene& scene : scenes) {
    ASSERT_FALSE(scene.goldens.empty()) << scene.test.id;
    Standard standard(scene);
    for (const Golden& golden : scene.goldens) {
      const Picture want = read_png(golden.path);
      const std::map<std::string, Picture> wrong{{"black", blank(want, 255)},
                                                 {"transparent", blank(want, 0)},
                                                 {"moved right", shifted(want, 1, 0)},
                                                 {"moved up", shifted(want, 0, -1)},
                                                 {"red for green", swapped(want, 0, 1)},
                                                 {"red for blue", swapped(want, 0, 2)},
                                                 {"green for blue", swapped(want, 1, 2)}};
      for (const auto& [fault, picture] : wrong) {
        EXPECT_FALSE(standard.from_anothers(golden.step, want, picture).lines.empty())
            << golden.path << " accepts: " << fault;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Golden, Scenes, ::testing::ValuesIn(files_in(own_folder())), test_name);

TEST(Golden, ThereAreThirtyScenesAndTheirRulesExist) {
  const std::vector<Scene> scenes = load_scenes(own_folder()).scenes;
  EXPECT_GE(scenes.size(), 30U);
  for (const Scene& scene : scenes) {
    for (const std::string& rule : scene.test.rules)
      EXPECT_TRUE(shipped_suite().rule(rule)) << scene.test.id << ": " << rule;
  }
}

TEST(Golden, ACheckNamesWhichBackEndDiffersFromWhich) {
  // Each is 2 tones from the golden, as the scene allows, and so 4 from the other.
  const auto off_by = [](const char* name, const char* color) {
    const auto open = [color](const Value& given) {
      struct Filled : protocol::Session {
        std::unique_ptr<protocol::Session> inner;
        const char* color;
        Value call(std::string_view op, const Value& args) override {
          return inner->call(op, op == "col.set" ? list({"fillStyle", color}) : args);
        }
      };
      auto session = std::make_unique<Filled>();
      session->inner = adapter::render_binding().open(given);
      session->color = color;
      return session;
    };
    return in_process(name, {"render", open});
  };
  const testing::ScratchDir folder;
  folder.write("grey.png", encode_png({1, 1, {16, 16, 16, 255}}, "software"));
  folder.write("a.json", R"({"format": 1, "cases": [{"id": "a", "module": "render",
    "given": {"view": [1, 1]}, "steps": [{"op": "frameBegin"}, {"op": "col.set", "args": ["fillStyle", "red"]},
    {"op": "col.fillRect", "args": [0, 0, 1, 1]},
    {"op": "read", "args": ["scene"], "want": {"$png": "grey.png"}, "tolerance": {"tone": 2}}]}]})");
  const Renderer dim = off_by("dim", "#0e0e0e"), bright = off_by("bright", "#121212"), red = off_by("red", "red");
  Options options{.folder = folder.path()};
  options.reports.out = folder / "out";
  options.reports.json = folder / "out/report.json";
  const auto message = [&](const Renderers& renderers) {
    check(options, renderers);
    return to_json(parse_json(read_file(options.reports.json))["cases"][0]["message"]);
  };
  EXPECT_EQ(message({bright, bright}), "null");
  EXPECT_THAT(message({dim, bright}), ::testing::HasSubstr("bright (got) against dim (want):"));
  EXPECT_THAT(message({dim, red}), ::testing::HasSubstr("red against the golden"));
  EXPECT_THAT(message({red, dim}), ::testing::HasSubstr("red against the golden"));

  EXPECT_EQ(update(options, {dim, bright}), 1);
  EXPECT_EQ(read_png(folder / "grey.png").rgba[0], 16);
  EXPECT_EQ(update(options, {dim, dim}), 0);
  EXPECT_EQ(read_png(folder / "grey.png").rgba[0], 14);
}

class RenderCases : public ::testing::TestWithParam<std::string> {};

TEST_P(RenderCases, PassOnGl) {
  const Renderer gl = open_backend("gl");
  const CaseFile file =
      load_case_file(shipped_suite(), shipped_folder("conformance/cases/render") / (GetParam() + ".json"));
  for (const Case& test : file.cases) EXPECT_EQ(report_of(outcome_of(shipped_suite(), test, gl.draw(test))), "");
}

INSTANTIATE_TEST_SUITE_P(Golden, RenderCases, ::testing::ValuesIn(files_in(shipped_folder("conformance/cases/render"))),
                         test_name);

std::vector<std::string> render_property_ids() {
  std::vector<std::string> ids;
  for (const Property& property : shipped_suite().properties) {
    if (property.module() == "render") ids.push_back(property.id);
  }
  return ids;
}

class RenderProperties : public ::testing::TestWithParam<std::string> {};

// The reference that random scenes are held to is the software back end.
TEST_P(RenderProperties, HoldOnGl) {
  EXPECT_EQ(testing::prove_in_process(GetParam(), {"gl", "", {adapter::render_gl_binding()}}), "");
}

INSTANTIATE_TEST_SUITE_P(Golden, RenderProperties, ::testing::ValuesIn(render_property_ids()), test_name);

}  // namespace
}  // namespace tycho::golden
