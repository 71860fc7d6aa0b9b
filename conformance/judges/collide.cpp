#include "conformance/runner/module.hpp"

namespace tycho::conformance {

// Every query has one right answer, so there are no judges.
Module collide_module() {
  return {
      .name = "collide",
      .given_keys = {"space"},
      .ops = {
          {"hits", {"collide.hits.order", "collide.hits.box", "collide.tiles.box", "collide.hits.sides"}},
          {"solidAt", {"collide.point.tiles", "collide.point.box", "collide.point.ellipse", "collide.point.sides"}},
          {"inTiles", {"collide.point.tiles", "collide.tiles.square", "collide.smooth.blend"}},
          {"circleHits",
           {"collide.circle.tiles", "collide.circle.box", "collide.circle.ellipse", "collide.circle.sides"}},
          {"circleDepth", {"collide.circle.depth", "collide.circle.rim"}},
          {"way", {"collide.way.highest", "collide.way.height"}},
          {"ladderAt", {"collide.ladder.first", "collide.ladder.reach"}},
          {"ray",
           {"collide.ray.first", "collide.ray.box", "collide.ray.ellipse", "collide.ray.square", "collide.ray.smooth"}},
          {"tiles.at", {"collide.tiles.square", "collide.smooth.blend", "collide.tiles.other-table"}},
          {"tiles.tileAt", {"collide.tiles.tile-at", "collide.tiles.outside"}},
          {"tiles.box", {"collide.tiles.box"}},
          {"replace", {"collide.live.lists"}},
          {"setTile", {"collide.live.tiles"}}}};
}

}  // namespace tycho::conformance
