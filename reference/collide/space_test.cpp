#include "tycho/collide/space.hpp"
#include "tycho/collide/detail/ray.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tycho/common/refusal.hpp"

// What the wire cannot ask: lifetimes, callbacks and limits. The case files hold the geometry.
namespace tycho::collide {
namespace {

struct Door {
  Box box;
  bool open;
};

std::optional<Box> when_shut(const Door& door) { return door.open ? std::nullopt : std::optional(door.box); }

grid::Grid open_grid(int side, int edge = 0) {
  return grid::Grid({.w = side, .h = side, .flat = true, .layers = {{.name = "tiles", .edge = edge}}});
}

template <typename Call>
std::string refusal_of(Call call) {
  try {
    call();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "no refusal";
}

template <typename List>
constexpr bool takes_boxes = requires(Space space, List&& list) {
  space.boxes(std::forward<List>(list));
};
template <typename List>
constexpr bool takes_doors = requires(Space space, List&& list) {
  space.boxes(std::forward<List>(list), when_shut);
};

// A struct of a list and its space would be left reading the old list.
static_assert(!std::is_move_constructible_v<Space> && !std::is_move_assignable_v<Space>);
static_assert(!std::is_move_constructible_v<Tiles> && !std::is_move_assignable_v<Tiles>);

TEST(Space, ForgetsEverySourceWhenCleared) {
  grid::Grid rock({.w = 1, .h = 1, .layers = {{.name = "ground", .fill = 1}}});
  const std::vector<Box> boxes{{0, 0, 9, 9}};
  const std::vector<Ellipse> ellipses{{0, 0, 9, 9}};
  const std::vector<Way> ways{{0, 1, 9, 1}};
  const std::vector<Ladder> ladders{{1, 0, 9}};
  Space space;
  space.boxes(boxes).ellipses(ellipses).ways(ways).ladders(ladders).bounds(5, 6);
  space.tiles({rock, 0, {.size = 9, .solid = {0, 1}}});
  space.clear();
  EXPECT_FALSE(space.circle_hits({1, 1}, 1));
  EXPECT_FALSE(space.way(1, 0, 9));
  EXPECT_FALSE(space.ladder_at(1, 0, 9));
}

TEST(Space, TakesNoListThatWouldDangle) {
  EXPECT_TRUE(takes_boxes<std::vector<Box>&>);
  EXPECT_TRUE(takes_boxes<const std::vector<Box>& (*)()>);
  EXPECT_TRUE(takes_doors<const std::vector<Door>&>);
  EXPECT_TRUE(takes_doors<std::span<Door> (*)()>);
  EXPECT_FALSE(takes_boxes<std::vector<Box>>);
  EXPECT_FALSE(takes_boxes<std::vector<Box> (*)()>);
  EXPECT_FALSE(takes_doors<std::vector<Door>>);
  EXPECT_FALSE(takes_doors<std::vector<Door> (*)()>);
}

TEST(Space, SeesAListThatHasMovedInMemory) {
  std::vector<Box> boxes;
  Space space;
  space.boxes(boxes);
  EXPECT_FALSE(space.solid_at({999.5, 0}));
  for (double x = 0; x < 1000; ++x) boxes.push_back({x, 0, x + 1, 1});
  EXPECT_EQ(space.hits({999.25, 0, 999.75, 1}), (Box{999, 0, 1000, 1}));
}

TEST(Space, ReadsAFunctionAtEveryQuery) {
  const std::vector<Ellipse> upstairs{{0, 0, 4, 4}}, downstairs;
  const std::vector<Ellipse>* floor = &upstairs;
  Space space;
  space.ellipses([&]() -> const auto& { return *floor; });
  EXPECT_TRUE(space.solid_at({1, 1}));
  floor = &downstairs;
  EXPECT_FALSE(space.solid_at({1, 1}));
}

TEST(Space, PicksAtEveryQueryAndInACopy) {
  std::vector<Door> doors{{{8, 0, 9, 4}, false}, {{4, 0, 5, 4}, false}};
  Space space;
  space.boxes(doors, when_shut);
  EXPECT_EQ(space.ray({0, 1}, {16, 1}), (RayHit{0.25, {4, 1}, doors[1].box}));
  doors[1].open = true;
  EXPECT_EQ(space.ray({0, 1}, {16, 1}), (RayHit{0.5, {8, 1}, doors[0].box}));
}

TEST(Tiles, AsksItsNoiseAtTheWorldPointAndOnlyNearTheLine) {
  grid::Grid grid = open_grid(4, 1);
  std::vector<Point> asked;
  const auto noise = [&](double x, double y) {
    asked.push_back({x, y});
    return 1.0;
  };
  const Tiles tiles(grid, 0, {.size = 16, .solid = {0, 1}, .smooth = Smooth{.noise = noise, .amp = 0.25}});
  EXPECT_FALSE(tiles.at({32, 32}));
  EXPECT_TRUE(tiles.at({3, 32}));
  EXPECT_EQ(asked, (std::vector<Point>{{3, 32}}));
}

TEST(Tiles, AnswersTheEdgeHoweverFarOut) {
  grid::Grid grid = open_grid(2, 1);
  const Tiles square(grid, 0, {.size = 1, .solid = {0, 1}});
  const Tiles smooth(grid, 0, {.size = 1, .solid = {0, 1}, .smooth = Smooth{}});
  for (const double x : {0x1p32, -0x1p32, 0x1p64, 1e308, -HUGE_VAL, std::nan("")}) {
    EXPECT_TRUE(square.at({x, 0.5})) << x;
    EXPECT_TRUE(smooth.at({x, 0.5})) << x;
  }
}

TEST(Tiles, SearchesOnlyTheGridUnderAHugeBox) {
  grid::Grid grid = open_grid(3);
  const Tiles tiles(grid, 0, {.size = 2, .solid = {0, 1}});
  EXPECT_EQ(tiles.box({-1e300, -1e300, 1e300, 1e300}), std::nullopt);
  grid.set(0, 2, 2, 1);
  EXPECT_EQ(tiles.box({-1e300, -1e300, 1e300, 1e300}), (Box{4, 4, 6, 6}));

  grid::Grid walled = open_grid(3, 1);
  EXPECT_EQ(Tiles(walled, 0, {.size = 2, .solid = {0, 1}}).box({2, -1e300, 2, 1e300}), std::nullopt);
}

TEST(Limits, BadSettingsAreRefusedByName) {
  grid::Grid grid = open_grid(2);
  EXPECT_EQ(refusal_of([&] { Tiles(grid, 0, {}); }), "the tile size must be over 0, not 0.000000");
  EXPECT_EQ(refusal_of([&] { Tiles(grid, 1, {.size = 1}); }), "the grid has no layer 1");
  EXPECT_EQ(refusal_of([] { Space().circle_hits({}, -1); }), "a radius must be 0 or more, not -1.000000");
  EXPECT_THROW(Tiles(grid, -1, {.size = 1}), Refusal);
  EXPECT_THROW(Space().circle_depth({}, -1), Refusal);
  EXPECT_THROW(Space().ray({}, {}, 0), Refusal);
}

TEST(Limits, AnyRadiusIsAnswered) {
  grid::Grid grid = open_grid(2, 1);
  EXPECT_EQ(Space().tiles(Tiles(grid, 0, {.size = 1, .solid = {0, 1}})).circle_depth({1, 1}, 1e308), 8);
}

TEST(Limits, ARayThroughSquaresGoesAsFarAsTheLimit) {
  grid::Grid grid = open_grid(2);
  Space space;
  space.tiles(Tiles(grid, 0, {.size = 1, .solid = {0, 1}}));
  EXPECT_EQ(space.ray({0.5, 0.5}, {max_ray_tiles - 0.5, 0.5}), std::nullopt);
  EXPECT_EQ(refusal_of([&] {
              space.ray({0.5, 0.5}, {max_ray_tiles + 0.5, 0.5});
            }),
            "the ray is past the limit of 4194304 open tiles");
  EXPECT_THROW(space.ray({-1e308, 0}, {1e308, 1e308}), Refusal);
  grid.set(0, 1, 0, 1);
  EXPECT_EQ(space.ray({0.5, 0.5}, {1e300, 0.5}).value().solid, Solid(Square{1, 0, 1}));
}

TEST(Limits, AnEndlessRayThroughSmoothTilesIsRefused) {
  grid::Grid grid = open_grid(2);
  Space space;
  space.tiles(Tiles(grid, 0, {.size = 1, .solid = {0, 1}, .smooth = Smooth{}}));
  EXPECT_THROW(space.ray({-9, -9}, {-8, -9}, 1e-300), Refusal);
}

TEST(Limits, ABoxOverTooManyOpenTilesIsRefused) {
  grid::Grid grid = open_grid(6000);
  EXPECT_THROW(Tiles(grid, 0, {.size = 1, .solid = {0, 1}}).box({0, 0, 6000, 6000}), Refusal);
}

}  // namespace
}  // namespace tycho::collide
