// Leeway takes in right renderers, and no wrong picture. TYCHO_SEEDS=20 tries 20 times the scenes.
#include "conformance/modules/render/leeway.hpp"

#include <gtest/gtest.h>

#include "conformance/modules/render/sprite_scenes_test.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"

namespace tycho::conformance::render {
namespace {

using Bytes = std::vector<int>;

Reply in_software(const Case& test) { return drawn_by(in_front({}), test); }

Reply on_gl(const Case& test) {
  static const protocol::Implementation gl{"gl", "", {adapter::render_gl_binding()}};
  return drawn_by(gl, test);
}

Case scene_of(const std::string& steps, const std::string& given = R"({"view": [32, 32]})") {
  const std::string text = R"({"id": "scene", "module": "render", "given": )" + given +
                           R"(, "steps": [{"op": "frameBegin"}, )" + steps + R"(, {"op": "read", "args": ["scene"]}]})";
  return case_from(shipped_suite(), parse_json(text), "scene.json");
}

// The low and the high end of a pixel's red, at the last read.
Bytes red_at(const Case& test, int x, int y) {
  const Leeway leeway = *leeways_of(test).at(test.steps.size() - 1);
  const int at = (y * leeway.low.w + x) * 4;
  return {leeway.low.rgba[at], leeway.high.rgba[at]};
}

Reply with_last_picture(Reply reply, const std::function<Value(const Value&)>& change) {
  reply.results.back() = change(reply.results.back());
  return reply;
}

Reply brightened(const Reply& reply, double by) {
  return with_last_picture(
      reply, [&](const Value& picture) { return with_colors(picture, [&](int tone) { return tone * by; }); });
}

// The edge repeats, so that no black line gives it away.
Reply shifted(const Reply& reply, int dx, int dy) {
  return with_last_picture(reply, [&](const Value& value) {
    const Surface from(picture_from(value));
    return to_value(Surface(from.size(), [&](int x, int y) { return from.at(x - dx, y - dy); }).picture(&Tone::ruled));
  });
}

// The first channel of any read that is outside its leeway, or "".
std::string stray_channel(const Case& test, const Reply& reply) {
  for (const auto& [step, leeway] : leeways_of(test)) {
    const Picture got = picture_from(reply.results.at(step));
    for (std::size_t at = 0; at < got.rgba.size(); ++at) {
      const int low = leeway->low.rgba.at(at), high = leeway->high.rgba.at(at);
      if (got.rgba[at] >= low && got.rgba[at] <= high) continue;
      return fmt::format("{}, step {}: channel {} at ({}, {}) is {}, outside {} to {}", test.id, step + 1, at % 4,
                         at / 4 % got.w, at / 4 / got.w, got.rgba[at], low, high);
    }
  }
  return "";
}

TEST(Leeway, AnOpenPixelLiesBetweenItsCandidatesAndItsNeighboursAreStrict) {
  const Case test =
      scene_of(R"({"op": "col.set", "args": ["fillStyle", "#400"]}, {"op": "col.fillRect", "args": [0, 0, 32, 32]},
      {"op": "col.set", "args": ["fillStyle", "#c00"]}, {"op": "col.fillRect", "args": [2.47, 0, 4.1, 8]})");
  EXPECT_EQ(red_at(test, 1, 0), (Bytes{0x43, 0x45}));
  EXPECT_EQ(red_at(test, 2, 0), (Bytes{0x43, 0xcd}));
  EXPECT_EQ(red_at(test, 3, 0), (Bytes{0xcb, 0xcd}));
  EXPECT_EQ(red_at(test, 6, 0), (Bytes{0xcb, 0xcd}));
}

TEST(Leeway, AHoleInASpriteIsNotBlendedWithItsNeighboursColor) {
  const Value given = object(
      {{"view", list({4, 1})}, {"pictures", object({{"p", to_value(Picture{2, 1, {200, 0, 0, 255, 0, 0, 0, 0}})}})}});
  const Case test =
      scene_of(R"({"op": "col.set", "args": ["fillStyle", "#960000"]}, {"op": "col.fillRect", "args": [0, 0, 4, 1]},
      {"op": "col.drawImage", "args": ["p", 0.5, 0]})",
               to_json(given));
  EXPECT_EQ(red_at(test, 1, 0), (Bytes{149, 201}));
}

TEST(Leeway, LockstepDecidesATieOnAnUprightEdge) {
  Case test =
      scene_of(R"({"op": "col.set", "args": ["fillStyle", "red"]}, {"op": "col.fillRect", "args": [0.5, 0, 3, 1]})");
  EXPECT_EQ(red_at(test, 3, 0), (Bytes{0, 255}));
  test.level = Level::lockstep;
  EXPECT_EQ(red_at(test, 0, 0), (Bytes{254, 255}));
  EXPECT_EQ(red_at(test, 3, 0), (Bytes{0, 1}));
}

TEST(Leeway, AWantThatTheSceneCannotGiveExcusesNothing) {
  const auto square = [](const std::string& color) {
    return scene_of(R"({"op": "col.set", "args": ["fillStyle", ")" + color +
                    R"("]}, {"op": "col.fillRect", "args": [0, 0, 8, 8]})");
  };
  EXPECT_NE(
      held_to(square("#838383"), in_software(square("#808080")), in_software(square("#838383"))).find("another scene"),
      std::string::npos);
}

Case masked(const std::string& mask, const std::string& op = "read") {
  const Value step = object({{"op", op},
                             {"args", list({"scene"})},
                             {"want", to_value(Picture{2, 1, {0, 0, 0, 255, 9, 9, 9, 9}})},
                             {"mask", parse_json(mask)}});
  const Value entry =
      object({{"id", "m"}, {"module", "render"}, {"given", object({{"view", list({2, 1})}})}, {"steps", list({step})}});
  return case_from(shipped_suite(), entry, "m.json");
}

TEST(Mask, IsHonouredAndWrittenBack) {
  const Case test = masked("[[1, 0, 1, 1]]"), bare = masked("[]");
  EXPECT_FALSE(outcome_of(shipped_suite(), test, in_software(test)).fails_run());
  EXPECT_TRUE(outcome_of(shipped_suite(), bare, in_software(bare)).fails_run());
  EXPECT_EQ(entry_for(test)["steps"][0]["mask"], parse_json("[[1, 0, 1, 1]]"));
}

TEST(Mask, ABadOneIsRefusedWithItsCause) {
  for (const auto& [mask, op, cause] :
       {std::tuple{"[1, 0, 1, 1]", "read", "m.json, case m, step 1: mask: expected [[x, y, w, h]"},
        {"true", "read", "but got true"},
        {"[[0.5, 0, 1, 1]]", "read", "but one is [0.5,0,1,1]"},
        {"[[0, 0, 0, 1]]", "read", "w and h from 1"},
        {"[[1, 0, 2, 1]]", "read", "inside the picture of 2 × 1"},
        {"[[0, 0, 1, 1], [1, 0, 1, 1]]", "read", "nothing would be verified"},
        {"[[0, 0, 1, 1]]", "stats", "only with a picture"}}) {
    try {
      masked(mask, op);
      ADD_FAILURE() << mask << " was accepted";
    } catch (const CannotRun& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(Leeway, TheSuitesOwnPicturesEachStateATolerance) {
  for (const Case& test : shipped_cases()) {
    for (const Step& step : test.steps)
      EXPECT_FALSE(step.want && is_picture(*step.want) && step.tolerance.is_null()) << test.id;
  }
}

// The original drew the recorded ones, on SwiftShader. Those of the other cases come from the rules.
TEST(Leeway, TakesInEveryPictureThatTheSuiteWants) {
  for (Case test : shipped_cases()) {
    if (test.file.ends_with("strain.json") || test.file.ends_with("limits.json")) continue;  // They are huge.
    Reply wanted;
    for (Step& step : test.steps) {
      step.tolerance = step.want && is_picture(*step.want) ? Value() : object();
      wanted.results.push_back(step.want.value_or(Value()));
    }
    EXPECT_EQ(stray_channel(test, wanted), "");
  }
}

TEST(LeewayOnGl, TakesInATurnedFillAndAStackOfFaintOnes) {
  const Case turned =
      scene_of(R"({"op": "col.set", "args": ["fillStyle", "white"]}, {"op": "col.rotate", "args": [0.04]},
      {"op": "col.fillRect", "args": [10, 0, 16, 8]})");
  std::string fills =
      R"({"op": "col.set", "args": ["fillStyle", "white"]}, {"op": "col.set", "args": ["globalAlpha", 0.02]})";
  for (int fill = 0; fill < 32; ++fill) fills += R"(, {"op": "col.fillRect", "args": [4, 4, 24, 24]})";
  for (const Case& test : {turned, scene_of(fills)}) {
    EXPECT_EQ(held_to(test, in_software(test), on_gl(test)), "");
    EXPECT_NE(held_to(test, in_software(test), shifted(on_gl(test), 1, 0)), "");
  }
}

// Each context is turned and moved a little, which undoes the care that the random frames take.
Case askew(Case test, std::size_t run) {
  for (std::size_t at = test.steps.size(); at-- > 0;) {
    if (test.steps[at].op != "frameBegin") continue;
    for (const std::string context : {"col", "glow", "both", "overlay"}) {
      test.steps.insert(test.steps.begin() + at + 1, {{context + ".translate", list({run % 7 * 0.25, run % 5 * 0.13})},
                                                      {context + ".rotate", list({run % 4 * 0.07})}});
    }
  }
  return test;
}

TEST(LeewayOnGl, TakesInRandomFramesOfEveryOp) {
  for (const Property& property : shipped_suite().properties) {
    if (property.module() != "render" || !property.against_reference) continue;
    for (int run = 0; run < 30 * seeds(1); ++run) {
      const Case test = askew(generate_case(property, 1, run), run);
      EXPECT_EQ(stray_channel(test, in_software(test)), "") << "software, run " << run;
      EXPECT_EQ(stray_channel(test, on_gl(test)), "") << "GL, run " << run;
    }
  }
}

// A draw of no width keeps the steps' numbers.
Case without_last_sprite(Case test) {
  const auto last = std::find_if(test.steps.rbegin(), test.steps.rend(),
                                 [](const Step& step) { return step.op.ends_with(".restore"); });
  last[1] = {"col.fillRect", list({0, 0, 0, 0})};
  return test;
}

TEST(LeewayOnGl, AcceptsSpriteScenesAndRejectsEachWrongPicture) {
  for (int run = 0; run < 200 * seeds(1); ++run) {
    Case test = sprite_scene(1, run);
    SCOPED_TRACE(fmt::format("run {}, which ends with {}", run, test.steps.end()[-2].op));
    const Reply golden = in_software(test), drawn = on_gl(test);
    test.steps.back().want = golden.results.back();
    EXPECT_EQ(held_to(test, golden, drawn), "");
    const Tolerance tolerance = Tolerances(test, leeways_of).of(test.steps.size() - 1);
    const auto passes = [&](const Reply& reply) {
      return compare_pictures(picture_from(golden.results.back()), picture_from(reply.results.back()), tolerance)
          .empty();
    };
    EXPECT_FALSE(passes(shifted(drawn, 1, 0)));
    EXPECT_FALSE(passes(shifted(drawn, 0, -1)));
    EXPECT_FALSE(passes(on_gl(without_last_sprite(test))));
    EXPECT_FALSE(passes(brightened(drawn, 0.97)));
    EXPECT_FALSE(passes(brightened(drawn, 1.03)));
  }
}

}  // namespace
}  // namespace tycho::conformance::render
