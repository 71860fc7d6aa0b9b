#pragma once

#include <functional>
#include <list>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "tycho/collide/live.hpp"
#include "tycho/collide/shapes.hpp"
#include "tycho/collide/tiles.hpp"

namespace tycho::collide {

inline constexpr double default_ladder_reach = 6;  // [collide.ladder.reach]
inline constexpr double default_ray_step = 1;      // [collide.ray.smooth]

// Of a way that lies under x.
double height_of(const Way& way, double x);

// A level's solids, ways and ladders, asked about all at once (spec/collide.md). It owns none of them: each Live list
// and each Tiles' grid must outlive it. It can be neither copied nor moved. Answers are copies. Throws Refusal.
class Space : Pinned {
 public:
  // [collide.space.chain]
  Space& boxes(Live<Box> list);
  // [collide.live.pick] `list` is whatever makes a Live. `pick(item)` answers an item's box, or nullopt while it is
  // not solid.
  template <typename List, typename Pick>
  requires requires(List&& list) { Live(std::forward<List>(list)); }
  Space& boxes(List&& list, Pick pick) {
    boxes_.emplace_back(std::in_place_type<Picked>,
                        [live = Live(std::forward<List>(list)), pick](const BoxTest& test) -> std::optional<Box> {
                          for (const auto& item : live.items()) {
                            const std::optional<Box> box = pick(item);
                            if (box && test(*box)) return box;
                          }
                          return std::nullopt;
                        });
    return *this;
  }
  // Walls on both sides of the world, in place of any earlier pair.
  Space& bounds(double left, double right);
  Space& tiles(const Tiles& source);
  Space& ellipses(Live<Ellipse> list);
  Space& ways(Live<Way> list);
  Space& ladders(Live<Ladder> list, double reach = default_ladder_reach);
  // Forgets every source, as for a new level.
  void clear();

  // The first box, square tile or side that the box overlaps. Touching is not overlapping.
  std::optional<Box> hits(const Box& area) const;
  bool solid_at(Point point) const;
  bool in_tiles(Point point) const;
  // A radius under 0 is refused.
  bool circle_hits(Point centre, double r) const;
  // From 0 to 10.
  int circle_depth(Point centre, double r) const;
  // The height of the highest way under x, within y0…y1.
  std::optional<double> way(double x, double y0, double y1) const;
  // The ways that are not flat, and lie under some x from a to b.
  std::vector<Way> slopes_between(double a, double b) const;
  std::optional<Ladder> ladder_at(double x, double y0, double y1) const;
  // A ray of no length hits what holds its point. A step of 0 or less is refused.
  std::optional<RayHit> ray(Point from, Point to, double step = default_ray_step) const;

 private:
  using BoxTest = std::function<bool(const Box&)>;
  using Picked = std::function<std::optional<Box>(const BoxTest&)>;  // Finds its first box that passes.
  struct Sides {
    double left, right;
  };
  struct Ladders {
    Live<Ladder> list;
    double reach;
  };

  template <typename Test>
  std::optional<Box> first_box(const Test& test) const;
  bool touches_ellipse(Point centre, double r) const;
  bool past_sides(Point centre, double r) const;

  std::vector<std::variant<Live<Box>, Picked>> boxes_;
  std::optional<Sides> sides_;
  std::list<Tiles> tiles_;
  std::vector<Live<Ellipse>> ellipses_;
  std::vector<Live<Way>> ways_;
  std::vector<Ladders> ladders_;
};

}  // namespace tycho::collide
