#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "conformance/modules/render/in_front_test.hpp"
#include "conformance/modules/render/painter.hpp"
#include "conformance/runner/shrink/generator.hpp"

// Scenes as a game draws them, with no care for pixel centres. They state no tolerance.
namespace tycho::conformance::render {

inline constexpr Size sprite_view{48, 32};

inline std::string any_color(Draw& draw, int least, int most) {
  const int tones[] = {draw.integer(least, most), draw.integer(least, most), draw.integer(least, most)};
  return fmt::format("rgb({}, {}, {})", tones[0], tones[1], tones[2]);
}

// Its draw is the last call but one.
inline void add_sprite(Draw& draw, Case& test, const std::string& context) {
  const auto add = [&](const char* call, std::initializer_list<Value> args) { test.add(context + "." + call, args); };
  const auto hundredths = [&](int least, int most) { return draw.integer(least, most) / 100.0; };
  add("save", {});
  add("translate", {hundredths(600, sprite_view.w * 100 - 600), hundredths(600, sprite_view.h * 100 - 600)});
  if (draw.chance(0.6)) add("rotate", {hundredths(-314, 314)});
  if (draw.chance(0.5)) add("scale", {hundredths(60, 250), hundredths(60, 250)});
  if (draw.chance(0.5)) add("set", {"globalAlpha", hundredths(30, 100)});
  if (draw.chance(0.3)) add("set", {"imageSmoothingEnabled", true});
  if (draw.chance(0.25)) add("set", {"globalCompositeOperation", draw.pick({"lighter", "multiply"})});
  if (draw.chance(0.3)) {
    add("set", {"fillStyle", any_color(draw, 100, 255)});
    add("fillRect", {-4, -3, hundredths(400, 1200), hundredths(400, 1000)});
  } else {
    add("drawImage", {draw.pick({"card", "cutout", "ghost"}), -4, -4});
  }
  add("restore", {});
}

inline void draw_sprite_scene(Draw& draw, Case& test) {
  const auto sprite = [&](Pixel (*pixel)(Pixel)) { return to_value(noise_picture(draw, {8, 8}, pixel)); };
  const Value pictures =
      object({{"card", sprite(opaque)},
              {"cutout", sprite([](Pixel noise) { return noise[3] < 80 ? Pixel{} : opaque(noise); })},
              {"ghost", sprite([](Pixel noise) { return noise; })}});
  test.given = object({{"view", list({sprite_view.w, sprite_view.h})},
                       {"bloom", parse_json("[[4, 0.6], [8, 0.4]]")},
                       {"pictures", pictures}});
  test.add("frameBegin");
  test.add("col.set", {"fillStyle", any_color(draw, 20, 200)});
  test.add("col.fillRect", {0, 0, sprite_view.w, sprite_view.h});
  for (int count = draw.integer(3, 14); count > 0; --count) add_sprite(draw, test, draw.chance(0.25) ? "both" : "col");
  const int finish = draw.weighted({2, 1, 1});
  if (finish > 0) {
    const Picture cells = noise_picture(draw, {7, 5}, [](Pixel noise) {
      return Pixel{128 + noise[0] / 2, 128 + noise[1] / 2, 128 + noise[2] / 2, 255};
    });
    const Value light = object({{"cells", to_value(cells)}, {"cell", 7.5}, {"org", list({-1.3, 0.4})}});
    draw.chance(0.3) ? test.add("plain") : test.add("smooth", {light});
    finish == 1 ? test.add("frameEnd") : test.add("blur", {object({{"out", 1}})});
  }
  test.add("read", {finish > 0 ? "canvas" : "scene"});
}

inline Case sprite_scene(std::uint32_t seed, std::size_t run) {
  return generate_case({.id = "render/sprites", .generate = draw_sprite_scene}, seed, run);
}

inline Reply drawn_by(const protocol::Implementation& renderer, const Case& test) {
  return InProcess(renderer).run_one(test, 10);
}

// Why one renderer's pictures do not pass for another's, or "".
inline std::string held_to(Case test, const Reply& wanted, const Reply& got) {
  for (std::size_t step = 0; step < test.steps.size(); ++step) {
    if (test.steps[step].op == "read" || is_refusal(wanted.results.at(step)))
      test.steps[step].want = wanted.results.at(step);
  }
  const Outcome outcome = outcome_of(shipped_suite(), test, got);
  return outcome.fails_run() ? failure_report(shipped_suite(), outcome) : "";
}

}  // namespace tycho::conformance::render
