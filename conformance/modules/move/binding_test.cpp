#include <gtest/gtest.h>

#include "conformance/runner/module.hpp"
#include "conformance/testing/support.hpp"

// The bindings of `collide` and `move` on bad input, and their sketches.
namespace tycho::conformance {

Module collide_module();
Module move_module();

namespace {

Case case_of(const std::string& module, const std::string& given) {
  return {.id = module + "/test", .module = module, .given = parse_json(given)};
}

std::string tiles_of(const std::string& grid) {
  return R"({"tiles": {"layer": 0, "size": 16, "solid": [0, 1], "grid": )" + grid + "}}";
}

std::string error_of(const Value& result) { return is_refusal(result) ? result.text("$error") : "no refusal"; }

TEST(CollideBinding, RefusesABadCallAndLosesNothing) {
  Case test =
      case_of("collide", R"({"space": [{"boxes": [{"x0": 0, "y0": 0, "x1": 4, "y1": 4}]}, {"bounds": [0, 9]}]})");
  test.add("replace", {0, parse_json(R"([{"x0": 7, "y0": 7, "x1": 8, "y1": 8}, {"x0": 1}])")});
  test.add("replace", {1, list()});
  test.add("replace", {-1, list()});
  test.add("setTile", {0, 0, 0, 1});
  test.add("solidAt", {1, 1});
  const std::vector<Value> results = testing::reference_results(test);
  EXPECT_NE(error_of(results[0]).find("y0"), std::string::npos);
  EXPECT_EQ(error_of(results[1]), "bounds and tiles have no list to replace");
  EXPECT_EQ(error_of(results[2]), "there is no source -1");
  EXPECT_EQ(error_of(results[3]), "source 0 is not tiles");
  EXPECT_EQ(results[4], Value(true));
}

TEST(CollideBinding, RefusesASpaceThatItCannotBuild) {
  const std::string huge = tiles_of(R"({"w": 16384, "h": 16384, "flat": true, "layers": [{"name": "t"}]})");
  const std::pair<std::string, std::string> spaces[] = {
      {R"({"box": []})", "source 0 has none of"},
      {huge + "," + huge + "," + huge, "past the limit"},
      {R"({"tiles": {"layer": 0, "size": 1, "solid": [], "smooth": {"noise": {"seed": 1, "scale": 0}},
                     "grid": {"w": 1, "h": 1, "layers": [{"name": "t"}]}}})",
       "scale"}};
  for (const auto& [sources, complaint] : spaces) {
    Case test = case_of("collide", R"({"space": [)" + sources + "]}");
    test.add("solidAt", {0, 0});
    EXPECT_NE(error_of(testing::reference_results(test)[0]).find(complaint), std::string::npos) << sources;
  }
}

TEST(MoveBinding, NamesWhatThePlatformLacks) {
  Case test = case_of("move", R"({"space": [], "body": {"x": 0, "y": 0}})");
  test.add("hits", {0, 0});
  EXPECT_EQ(error_of(testing::reference_results(test)[0]), "a platform needs \"numbers\" in the given");
  test.given.set("numbers", object({{"w", 10}}));
  EXPECT_NE(error_of(testing::reference_results(test)[0]).find("lack \"h\""), std::string::npos);
}

TEST(CollideSketch, ShowsTheTilesAsTheyStood) {
  Case test =
      case_of("collide",
              R"({"space": [)" + tiles_of(R"({"w": 3, "h": 1, "layers": [{"name": "t", "data": [1, 0, 0]}]})") + "]}");
  test.add("setTile", {0, 2, 0, 1});
  test.add("solidAt", {20, 4});
  test.add("setTile", {0, 0, 0, 0});
  const TileSketch sketch = collide_module().sketch(test, {.step = 1}, true).value();
  EXPECT_EQ(sketch.x0, -5);
  EXPECT_EQ(sketch.rows.at(-sketch.y0), ".....#o#.....");
}

TEST(MoveSketch, ShowsBothEndsAmongTheShapes) {
  Case test = case_of("move", R"({"space": [{"boxes": [{"x0": 16, "y0": 0, "x1": 17, "y1": 1}]},
      {"ways": [{"x0": -16, "y0": 2, "x1": -9, "y1": 2}]}, {"ladders": [{"x": 25, "y0": -9, "y1": 9}]}]})");
  test.add("step");
  const Finding finding{.step = 0, .want = object({{"x", 0}, {"y", 0}})};
  const TileSketch sketch = move_module().sketch(test, finding, object({{"x", 9}, {"y", 1}})).value();
  EXPECT_EQ(sketch.rows.at(-sketch.y0), "......--..@.!.#.H....");
}

}  // namespace
}  // namespace tycho::conformance
