#include "golden/played.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "conformance/runner/load/case_writer.hpp"
#include "golden/played_game.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

constexpr int view_w = columns * tile_px, view_h = rows * tile_px, light_cell = 12;
// Places in art/cavern.png. The first 16 are rock, by which of its sides are open.
constexpr int plank_tile = 16, ladder_tile = 17, back_tile = 18;

struct Lamp {
  collide::Point at;
  double reach;
  std::array<int, 3> color;
};

void draw_tiles(Case& scene) {
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const auto draw = [&](int tile) {
        scene.add("col.drawImage",
                  {"cavern", tile * tile_px, 0, tile_px, tile_px, x * tile_px, y * tile_px, tile_px, tile_px});
      };
      const auto open = [&](int dx, int dy) { return level_at(x + dx, y + dy) == '#' ? 0 : 1; };
      draw(open(0, 0) ? back_tile + (x / 2 + y * y) % 2
                      : open(0, -1) + 2 * open(1, 0) + 4 * open(0, 1) + 8 * open(-1, 0));
      if (level_at(x, y) == '=' || level_at(x, y) == 'T') draw(plank_tile);
      if (level_at(x, y) == 'H' || level_at(x, y) == 'T') draw(ladder_tile);
    }
  }
}

void draw_props(Case& scene, std::vector<Lamp>& lamps) {
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const int left = x * tile_px, top = y * tile_px;
      const collide::Point middle{left + 6.0, top + 6.0};
      switch (level_at(x, y)) {
        case 't':
          scene.add("col.drawImage", {"sconce", left + 4, top + 5});
          scene.add("both.drawImage", {"flame", left + 4, top});
          lamps.push_back({middle, 72, {255, 160, 70}});
          break;
        case 'c':
          scene.add("both.drawImage", {"crystal", left + 1, top + 4});
          lamps.push_back({middle, 44, {40, 170, 220}});
          break;
        case 'm':
          scene.add("both.drawImage", {"shroom", left + 2, top + 6});
          lamps.push_back({middle, 40, {190, 70, 230}});
          break;
        case '$': scene.add("col.drawImage", {"chest", left, top + 4}); break;
        default: break;
      }
    }
  }
}

void draw_runner(Case& scene, const move::Body& body) {
  const int frame = body.ladder ? 0 : body.ground ? 1 + static_cast<int>(body.walked / 8) % 2 : 3;
  scene.add("col.setTransform", {body.face, 0, 0, 1, std::floor(body.x + 0.5), std::floor(body.y + 0.5)});
  scene.add("col.drawImage", {"runner", frame * 10, 0, 10, 14, -5, -14, 10, 14});
}

// Earlier moments show as trails, so the one picture holds the whole game.
void draw_players(Case& scene, const std::vector<Moment>& game, std::vector<Lamp>& lamps) {
  scene.add("glow.set", {"fillStyle", "#2c7890"});
  for (std::size_t tick = game.size() - 40; tick < game.size(); tick += 8) {
    for (const collide::Point wisp : game[tick].wisps) scene.add("glow.fillRect", {wisp.x, wisp.y, 1, 1});
  }
  scene.add("col.set", {"globalAlpha", 0.35});
  for (std::size_t tick = 0; tick + 8 < game.size(); tick += 11) draw_runner(scene, game[tick].runner);
  scene.add("col.set", {"globalAlpha", 1});
  const Moment& now = game.back();
  draw_runner(scene, now.runner);
  lamps.push_back({{now.runner.x, now.runner.y - 7}, 56, {230, 210, 170}});
  scene.add("both.set", {"tint", list({0.45, 0.6, 0.7})});
  for (const collide::Point wisp : now.wisps) {
    scene.add("both.drawImage", {"wisp", wisp.x - 3, wisp.y - 3});
    lamps.push_back({wisp, 28, {30, 90, 110}});
  }
}

Picture light_of(const std::vector<Lamp>& lamps) {
  Picture cells{view_w / light_cell, view_h / light_cell};
  for (int y = 0; y < cells.h; ++y) {
    for (int x = 0; x < cells.w; ++x) {
      std::array<double, 4> light{84, 80, 120, 255};
      for (const Lamp& lamp : lamps) {
        const double dx = (x + 0.5) * light_cell - lamp.at.x, dy = (y + 0.5) * light_cell - lamp.at.y;
        const double share = std::max(0.0, 1 - std::sqrt(dx * dx + dy * dy) / lamp.reach);
        for (int channel = 0; channel < 3; ++channel) light[channel] += share * lamp.color[channel];
      }
      for (const double tone : light) cells.rgba.push_back(static_cast<std::uint8_t>(std::min(tone, 255.0)));
    }
  }
  return cells;
}

}  // namespace

std::string play() {
  Case scene{.id = played_id,
             .module = "render",
             .rules = {"render.picture.nearest", "render.light.smooth", "render.blur.sum"},
             .note =
                 "Played by the world modules: a Platform runner crosses a cavern, and wisps follow distances to it. "
                 "tycho golden update writes this file."};
  Value pictures;
  for (const std::string name : {"cavern", "chest", "crystal", "flame", "runner", "sconce", "shroom", "wisp"}) {
    pictures.set(name, object({{"$png", "art/" + name + ".png"}}));
  }
  scene.given =
      object({{"view", list({view_w, view_h})}, {"canvas", list({2 * view_w, 2 * view_h})}, {"pictures", pictures}});
  std::vector<Lamp> lamps;
  scene.add("frameBegin");
  draw_tiles(scene);
  draw_props(scene, lamps);
  draw_players(scene, play_game(), lamps);
  scene.add(
      "smooth",
      {object({{"cells", to_value(light_of(lamps))}, {"cell", light_cell}, {"org", list({0, 0})}, {"add", 0.03}})});
  scene.add("blur", {object({{"out", 2}})});
  scene.add("read", {"canvas"});

  Value entry = entry_for(scene), steps = entry["steps"], read = steps[steps.size() - 1];
  read.set("want", object({{"$png", "want/played.png"}}));
  entry.set("steps", steps.set(steps.size() - 1, read));
  return format_case_file(object({{"format", 1}, {"cases", list({entry})}}));
}

}  // namespace tycho::golden
