// Far past each stated limit, the reference refuses and names the limit, under a cap on memory and processor time.
#include <fmt/format.h>
#include <zlib.h>

#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

struct Excess {
  const char *name, *module, *given, *steps, *says;
};

// The answer to the request. The next line must be answered too.
std::string serve_under_caps(const std::string& request) {
  // A sanitizer's shadow memory does not fit under any cap.
  const Words caps = testing::sanitized ? Words() : Words{"prlimit", "--data=600000000", "--cpu=10"};
  const Ran ran =
      testing::run_program(caps + Words{testing::tycho_program(), "serve"}, request + "\n{\"hello\": {}}\n");
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_TRUE(holds(ran.out, "\"protocol\":1"));
  return ran.out.substr(0, ran.out.find('\n'));
}

std::string request(const std::string& module, const std::string& given, const std::string& steps) {
  return fmt::format(R"({{"id": "x", "module": "{}", "given": {}, "steps": [{}]}})", module, given, steps);
}

void expect_refusal(const std::string& line, const std::string& says) {
  const std::string answer = serve_under_caps(line);
  if (answer.find("$unsupported") != std::string::npos) GTEST_SKIP() << "this build lacks it: " << answer;
  EXPECT_TRUE(holds(answer, "$error"));
  EXPECT_TRUE(holds(answer, says));
}

class PastALimit : public ::testing::TestWithParam<Excess> {};

TEST_P(PastALimit, IsRefused) {
  const Excess& excess = GetParam();
  expect_refusal(request(excess.module, excess.given, excess.steps), excess.says);
}

constexpr const char* vast_grid = R"({"w": 16000000, "h": 16000000, "layers": [{"name": "a"}]})";
constexpr const char* view = R"({"view": [8, 8]})";

INSTANTIATE_TEST_SUITE_P(
    Each, PastALimit,
    ::testing::Values(
        Excess{"FlatGrid", "grid", R"({"w": 1000000, "h": 1000000, "flat": true, "layers": [{"name": "a"}]})",
               R"({"op": "get", "args": [0, 0, 0]})", "limit of 268435456"},
        Excess{"Fill", "grid", vast_grid, R"({"op": "fill", "args": [0, 0, 0, 16000000, 16000000, 1]})", "limit of"},
        Excess{"Array", "grid", R"({"w": 16000, "h": 16000, "flat": true, "layers": [{"name": "a"}]})",
               R"({"op": "array", "args": [0]})", "limit of 16777216"},
        Excess{"Ray", "collide",
               R"({"space": [{"tiles": {"grid": {"w": 4, "h": 4, "layers": [{"name": "a", "edge": 0}]}, )"
               R"("layer": 0, "size": 16, "solid": [0, 1], "smooth": {}}}]})",
               R"({"op": "ray", "args": [1, 1, 60, 60, 1e-12]})", "limit of 16777216"},
        Excess{"Bisect", "move", R"({"space": [{"bounds": [0, 9]}], "body": {"x": 4, "y": 0}})",
               R"({"op": "topdown", "args": [9, 0, 1, {"bisect": 2000000000}]})", "limit of 4096"},
        Excess{"Lifts", "move",
               R"({"space": [{"boxes": [{"x0": 6, "y0": -1e300, "x1": 99, "y1": 9}, )"
               R"({"x0": -99, "y0": 0, "x1": 99, "y1": 9}]}], "options": {"stepMax": 1e15}, )"
               R"("body": {"x": 0, "y": 0, "vx": 98, "vy": 0, "face": 1, "ground": true, "coyote": 0, "drop": 0, )"
               R"("ladder": null, "walked": 0}, "numbers": {"w": 10, "h": 30, "speed": 98, "walk": 42, "accel": 1000, )"
               R"("airAccel": 640, "friction": 1300, "jump": 232, "gravity": 720, "maxFall": 400, "coyote": 0.1, )"
               R"("climb": 62}})",
               R"({"op": "step", "args": [{"ax": 1, "ay": 0, "jump": false, "jumpHit": false}, 0.1]})",
               "limit of 1024"},
        Excess{"Radius", "sight", "{}", R"({"op": "filledCircle", "args": [0, 0, 1000000]})", "0 to 512"},
        Excess{"Line", "sight", "{}", R"({"op": "line", "args": [0, 0, 500000000, 0]})", "limit of 1048576"},
        Excess{"View", "render", R"({"view": [100000, 100000]})", R"({"op": "frameBegin"})", "limit is 1 to 8192"},
        Excess{"Picture", "render",
               R"({"view": [8, 8], "pictures": {"a": {"$image": {"w": 100000, "h": 100000, "rgba": ""}}}})",
               R"({"op": "frameBegin"})", "16384"},
        Excess{
            "Strips", "render", view,
            R"({"op": "col.set", "args": ["fillStyle", {"linear": [0, 0, 0, 9], "stops": [[0, "red"], [1, "tan"]]}]},)"
            R"({"op": "col.fillRect", "args": [0, 0, 8, 1e11]})",
            "limit of 65536"}),
    [](const auto& each) { return std::string(each.param.name); });

TEST(PastTheLimit, OfALineIsRefused) { expect_refusal(std::string(200 << 20, '7'), "limit of 134217728 bytes"); }

TEST(PastTheLimit, OfNestingIsRefused) {
  expect_refusal(std::string(1 << 20, '['), "nesting is past the limit of 100");
}

TEST(PastTheLimit, OfAnInflatedSaveIsRefused) {
  const std::vector<Bytef> blanks(64 << 20, ' ');
  std::vector<Bytef> packed(1 << 20);
  uLongf size = packed.size();
  ASSERT_EQ(compress2(packed.data(), &size, blanks.data(), blanks.size(), Z_BEST_SPEED), Z_OK);
  packed.resize(size);
  expect_refusal(request("game", "{}", fmt::format(R"({{"op": "loadBytes", "args": [[{}]]}})", fmt::join(packed, ","))),
                 "inflates past the limit of 8388608");
}

}  // namespace
}  // namespace tycho::cli
