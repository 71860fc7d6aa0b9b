#include "golden/played_game.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include "tycho/path/distances.hpp"

namespace tycho::golden {
namespace {

// clang-format off
constexpr std::array<std::string_view, rows> level{
    "###########################",
    "#####w...#######......#####",
    "##w.........##..........w##",
    "#..t...............t......#",
    "#........................c#",
    "#.$m............=====T#####",
    "#####................H.w###",
    "######...===.........H...##",
    "###w.................H..t.#",
    "#w...t...........t...H....#",
    "#............m.......H...w#",
    "#...........###......H..m.#",
    "#####..###.#####..#########",
    "#####wc###w#####cw#########",
    "###########################"};
// clang-format on

constexpr int most_ticks = 600;
constexpr move::Numbers numbers{.w = 8,
                                .h = 13,
                                .speed = 84,
                                .walk = 40,
                                .accel = 900,
                                .air_accel = 600,
                                .friction = 900,
                                .jump = 190,
                                .gravity = 640,
                                .max_fall = 260,
                                .coyote = 0.08,
                                .climb = 64};
const std::vector<collide::Way> planks{{16 * tile_px, 5 * tile_px, 22 * tile_px, 5 * tile_px},
                                       {9 * tile_px, 7 * tile_px, 12 * tile_px, 7 * tile_px}};
const std::vector<collide::Ladder> ladders{{21.5 * tile_px, 5 * tile_px, 12 * tile_px}};

// Right to the ladder, up it, and back along the plank. It jumps at a wall and at a gap.
move::Controls steer(const collide::Space& space, const move::Body& body) {
  const collide::Ladder& ladder = ladders[0];
  const bool on_top = body.y <= ladder.y0;
  if (!on_top && body.face > 0 && std::abs(body.x - ladder.x) < 3) return {.ay = -1};
  const double ax = on_top || body.face < 0 ? -1 : 1, ahead = body.x + 2 * ax;
  const bool floor_ahead = space.solid_at({ahead, body.y + 1}) || space.way(ahead, body.y - 1, body.y + 1);
  const bool jumps = body.ground && (!floor_ahead || space.solid_at({body.x + 16 * ax, body.y - 4}));
  return {.ax = ax, .jump = true, .jump_hit = jumps};
}

// A wisp goes from middle to middle of tiles, a px at a time, and keeps two steps from the runner.
struct Wisp {
  Point at;
  Tile heading{0, 0};

  void drift(const std::vector<std::int16_t>& steps, const std::vector<Wisp>& crowd) {
    if (static_cast<int>(at.x) % tile_px == tile_px / 2 && static_cast<int>(at.y) % tile_px == tile_px / 2) {
      const Tile here = tile_under(at, tile_px);
      const int left = steps[here.y * columns + here.x];
      heading = {0, 0};
      for (const Tile way : {Tile{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const Tile next{here.x + way.x, here.y + way.y};
        bool taken = false;
        for (const Wisp& other : crowd) taken = taken || other.goal() == next;
        if (left > 2 && !taken && steps[next.y * columns + next.x] == left - 1) {
          heading = way;
          break;
        }
      }
    }
    at = {at.x + heading.x, at.y + heading.y};
  }

  Tile goal() const {
    return tile_under({at.x + heading.x * (tile_px / 2.0), at.y + heading.y * (tile_px / 2.0)}, tile_px);
  }
};

}  // namespace

char level_at(int x, int y) { return x < 0 || y < 0 || x >= columns || y >= rows ? '#' : level[y][x]; }

std::vector<Moment> play_game() {
  grid::Grid grid({.w = columns, .h = rows, .layers = {{.name = "rock"}}});
  std::vector<std::uint8_t> rock;
  std::vector<Wisp> crowd;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      rock.push_back(level_at(x, y) == '#' ? 1 : 0);
      grid.set(0, x, y, rock.back());
      if (level_at(x, y) == 'w') crowd.push_back({{(x + 0.5) * tile_px, (y + 0.5) * tile_px}});
    }
  }
  const collide::SolidTable solid{0, 1};
  collide::Space space;
  space.tiles({grid, 0, {.size = tile_px, .solid = solid}}).ways(planks).ladders(ladders);
  const move::Platform platform(numbers);
  const MapView ground{{columns, rows}, std::span<const std::uint8_t>(rock), solid};

  move::Body runner{.x = 2 * tile_px, .y = 12 * tile_px, .ground = true};
  std::vector<Moment> game;
  for (int tick = 0; tick < most_ticks && !(runner.face < 0 && runner.x < 15 * tile_px); ++tick) {
    platform.step(space, runner, steer(space, runner), 1.0 / 60);
    const std::vector<std::int16_t> steps = path::distances(ground, tile_under({runner.x, runner.y - 6}, tile_px));
    game.push_back({runner});
    for (Wisp& wisp : crowd) {
      if (tick % 3 == 0) wisp.drift(steps, crowd);
      game.back().wisps.push_back(wisp.at);
    }
  }
  return game;
}

}  // namespace tycho::golden
