#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>

#include "conformance/modules/dungeon/level.hpp"
#include "conformance/modules/dungeon/tallies.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// The rule that is blamed, or "accepted".
std::string verdict(const Case& test, const std::vector<Value>& results) {
  const auto fault = testing::fault_in(test, results);
  return !fault ? "accepted" : fault->rules.empty() ? "rejected" : fault->rules[0];
}

std::string verdict(const char* op, const char* judge, const char* points, const char* edges) {
  Case test{.id = "dungeon/test", .module = "dungeon"};
  test.add(op, {parse_json(points)}).judge = object({{judge, object()}});
  return verdict(test, {parse_json(edges)});
}

std::string triangulation(const char* points, const char* edges) {
  return verdict("delaunay", "triangulation", points, edges);
}
std::string tree(const char* points, const char* edges) { return verdict("spanningTree", "tree", points, edges); }

constexpr const char* square = "[[0,0], [1,0], [1,1], [0,1]]";
constexpr const char* kite = "[[0,0], [4,0], [2,1], [2,-1]]";
constexpr const char* row = "[[0,0], [4,4], [2,2]]";

TEST(TriangulationJudge, AcceptsEveryDelaunayTriangulation) {
  EXPECT_EQ(triangulation(square, "[[0,1], [0,2], [0,3], [1,2], [2,3]]"), "accepted");
  EXPECT_EQ(triangulation(square, "[[0,1], [0,3], [1,2], [1,3], [2,3]]"), "accepted");
  EXPECT_EQ(triangulation(kite, "[[0,2], [0,3], [1,2], [1,3], [2,3]]"), "accepted");
  EXPECT_EQ(triangulation(row, "[[0,2], [1,2]]"), "accepted");
  EXPECT_EQ(triangulation("[]", "[]"), "accepted");
}

TEST(TriangulationJudge, RejectsWrongGeometry) {
  EXPECT_EQ(triangulation(kite, "[[0,1], [0,2], [0,3], [1,2], [1,3]]"), "dungeon.delaunay.empty-circle");
  EXPECT_EQ(triangulation("[[-4096,-4096], [4096,-4096], [4096,4096], [-4096,4095.5]]",
                          "[[0,1], [0,2], [0,3], [1,2], [2,3]]"),
            "dungeon.delaunay.empty-circle");
  EXPECT_EQ(triangulation(square, "[[0,1], [0,3], [1,2], [2,3]]"), "dungeon.delaunay.complete");
  EXPECT_EQ(triangulation(square, "[[0,1], [0,2], [0,3], [1,2], [1,3]]"), "dungeon.delaunay.complete");  // They cross.
  EXPECT_EQ(triangulation(row, "[[0,1], [1,2]]"), "dungeon.delaunay.row");
}

TEST(TriangulationJudge, RejectsAMalformedList) {
  for (const char* edges : {"[[1,2], [0,2]]", "[[2,0], [1,2]]", "[[0,2], [0,2], [1,2]]", "[[0,2], [1,3]]",
                            "[[-1,2], [1,2]]", "[[0,2], [2,2]]"}) {
    EXPECT_EQ(triangulation(row, edges), "dungeon.edges.order") << edges;
  }
  for (const char* edges : {"null", "[[0]]", "[[0,1.5]]", "[[0,2,1], [1,2]]"})
    EXPECT_EQ(triangulation(row, edges), "rejected") << edges;
}

TEST(TreeJudge, AcceptsEveryShortestTreeAndNoOther) {
  EXPECT_EQ(tree(square, "[[0,1], [0,3], [1,2]]"), "accepted");
  EXPECT_EQ(tree(square, "[[0,3], [1,2], [2,3]]"), "accepted");
  EXPECT_EQ(tree(square, "[[0,1], [0,2], [0,3]]"), "dungeon.tree.least");
  EXPECT_EQ(tree(square, "[[0,1], [0,3]]"), "dungeon.tree.least");
  EXPECT_EQ(tree(square, "[[0,1], [0,3], [1,2], [2,3]]"), "dungeon.tree.least");
  EXPECT_EQ(tree(kite, "[[0,2], [0,3], [2,3]]"), "dungeon.tree.least");  // A loop, and a point left out.
  EXPECT_EQ(tree(square, "[[0,3], [0,1], [1,2]]"), "dungeon.edges.order");
}

// A right level that no seed made. Each test spoils a copy.
struct Drawn {
  std::vector<std::string> rows{
      "###############",  //
      "#...#####...###",  //
      "#.@.+...+...###",  //
      "#...#####...###",  //
      "##+############",  //
      "##.############",  //
      "#...###########",  //
      "#...###########",  //
      "#...###########",  //
      "###############",
  };
  std::vector<std::pair<int, int>> rooms{{1, 1}, {9, 1}, {1, 6}};  // Each is 3 × 3.
  Value options = parse_json(R"({"w": 15, "h": 10, "rooms": [3,4], "side": [3,3], "loops": [0,0], "doors": [1,1]})");
  Value replaced = object({{"edges", parse_json("[[0,2], [1,0]]")}});

  Drawn& draw(int x, int y, const std::string& tiles) {
    rows[y].replace(x, tiles.size(), tiles);
    return *this;
  }
  Drawn& asked(const char* option, const char* json) {
    options.set(option, parse_json(json));
    return *this;
  }
  Drawn& with(const char* field, const char* json) {
    replaced.set(field, parse_json(json));
    return *this;
  }
  Drawn& add_room(int x, int y) {
    rooms.emplace_back(x, y);
    return draw(x, y, "...").draw(x, y + 1, "...").draw(x, y + 2, "...");
  }

  Value value() const {
    Value cells = list(), doors = list(), boxes = list(), level = object({{"w", 15}, {"h", 10}});
    for (int at = 0; at < 15 * 10; ++at) {
      const char tile = rows[at / 15][at % 15];
      cells.push(tile == '#' ? 1 : tile == '2' ? 2 : 0);
      if (tile == '+') doors.push(list({at % 15, at / 15}));
      if (tile == '@') level.set("start", list({at % 15, at / 15}));
    }
    for (const auto& [x, y] : rooms) boxes.push(object({{"x", x}, {"y", y}, {"w", 3}, {"h", 3}}));
    level.set("cells", cells).set("doors", doors).set("rooms", boxes);
    for (const Member& field : replaced.members()) level.set(field.key, field.value);
    return level;
  }

  std::string judged() const {
    Case test{.id = "dungeon/test", .module = "dungeon"};
    test.add("generate", {1, options}).judge = object({{"level", object()}});
    return verdict(test, {value()});
  }
};

TEST(LevelJudge, AcceptsLevelsThatTheReferenceWouldNotMake) {
  EXPECT_EQ(Drawn().judged(), "accepted");
  EXPECT_EQ(Drawn().draw(2, 4, ".").draw(2, 5, "+").with("start", "[6,2]").judged(), "accepted");
}

TEST(LevelJudge, RejectsAWrongShape) {
  EXPECT_EQ(Drawn().asked("w", "16").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().draw(13, 8, "2").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().with("doors", "[[4,2], [8,2], [2,4], [4,2]]").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().with("edges", "[[0,1], [0,2], [1,0]]").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().with("edges", "[[0,1], [0,3]]").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().with("cells", "[1]").judged(), "dungeon.level.shape");
  EXPECT_EQ(Drawn().with("start", "[2147483647,0]").judged(), "rejected");
  EXPECT_EQ(Drawn().with("rooms", R"([{"x": 1, "y": 1, "w": 2147483647, "h": 3}])").judged(), "rejected");
  EXPECT_EQ(Drawn().draw(0, 2, ".").judged(), "dungeon.level.rim");
}

TEST(LevelJudge, RejectsWrongRooms) {
  EXPECT_EQ(Drawn().asked("rooms", "[4,5]").judged(), "dungeon.rooms.count");
  EXPECT_EQ(Drawn().asked("rooms", "[1,2]").judged(), "dungeon.rooms.count");
  EXPECT_EQ(Drawn().asked("side", "[4,5]").judged(), "dungeon.rooms.size");
  EXPECT_EQ(Drawn().asked("side", "[1,2]").judged(), "dungeon.rooms.size");
  EXPECT_EQ(Drawn().add_room(6, 4).judged(), "dungeon.rooms.apart");  // At a corner.
  EXPECT_EQ(Drawn().add_room(10, 2).judged(), "dungeon.rooms.apart");
  EXPECT_EQ(Drawn().draw(11, 3, "#").judged(), "dungeon.level.floor");
  Drawn off_the_map;
  off_the_map.rooms[1].first = 13;
  EXPECT_EQ(off_the_map.judged(), "dungeon.level.rim");
}

TEST(LevelJudge, RejectsWrongEdges) {
  EXPECT_EQ(Drawn().with("edges", "[[0,1]]").judged(), "dungeon.edges.tree");
  EXPECT_EQ(Drawn().with("edges", "[[0,1], [1,2]]").judged(), "dungeon.edges.tree");
  EXPECT_EQ(Drawn().with("edges", "[[0,1], [0,2], [1,2]]").judged(), "dungeon.loops.share");
  EXPECT_EQ(Drawn().asked("loops", "[1,1]").judged(), "dungeon.loops.share");
  EXPECT_EQ(Drawn().add_room(11, 6).with("edges", "[[0,1], [0,2], [1,3], [0,3]]").judged(),
            "dungeon.delaunay.empty-circle");
}

TEST(LevelJudge, RejectsWrongCorridors) {
  EXPECT_EQ(Drawn().draw(6, 2, "#").judged(), "dungeon.level.connected");
  EXPECT_EQ(Drawn().draw(6, 2, "#").draw(5, 1, "...").judged(), "dungeon.corridors.join");
  EXPECT_EQ(Drawn().draw(6, 3, ".").judged(), "dungeon.level.floor");
}

TEST(LevelJudge, RejectsWrongDoorsAndStarts) {
  EXPECT_EQ(Drawn().draw(6, 2, "+").judged(), "dungeon.doors.site");
  EXPECT_EQ(Drawn().draw(2, 5, "+").judged(), "dungeon.doors.apart");
  EXPECT_EQ(Drawn().draw(8, 2, ".").judged(), "dungeon.doors.share");
  EXPECT_EQ(Drawn().asked("doors", "[0,0.5]").judged(), "dungeon.doors.share");
  EXPECT_EQ(Drawn().with("start", "[0,0]").judged(), "dungeon.level.start");
  EXPECT_EQ(Drawn().with("start", "[4,2]").judged(), "dungeon.level.start");
}

Case many_seeds(const Value& options, int seeds) {
  Case test{.id = "dungeon/test", .module = "dungeon"};
  for (int seed = 0; seed < seeds; ++seed) test.add("generate", {seed, options});
  test.steps.back().judge = object({{"levels", object()}});
  return test;
}

TEST(LevelJudge, RejectsAnotherLevelFromTheSameSeed) {
  Case test = many_seeds(Drawn().options, 2);
  test.steps[1].args = test.steps[0].args;
  EXPECT_EQ(verdict(test, {Drawn().value(), Drawn().with("start", "[1,1]").value()}), "dungeon.seed.repeat");
}

TEST(LevelsJudge, RejectsWhatOnlyManySeedsShow) {
  const Value options = parse_json(R"({"w": 22, "h": 22, "rooms": [4,4], "side": [2,3], "loops": [0,0]})");
  const std::vector<Value> levels = testing::reference_results(many_seeds(options, 150));
  const auto judged_as = [&](const char* option, const char* json) {
    return verdict(many_seeds(Value(options).set(option, parse_json(json)), 150), levels);
  };
  EXPECT_EQ(judged_as("loops", "[0,0.25]"), "accepted");
  EXPECT_EQ(judged_as("loops", "[0.25,0.25]"), "dungeon.loops.average");
  EXPECT_EQ(judged_as("rooms", "[4,5]"), "dungeon.seed.vary");
  EXPECT_EQ(judged_as("side", "[1,3]"), "dungeon.seed.vary");
  const Drawn same = Drawn().asked("rooms", "[3,3]");
  EXPECT_EQ(verdict(many_seeds(same.options, 150), std::vector(150, same.value())), "dungeon.seed.vary");
}

TEST(LevelJudge, TakesALeftOutOptionForItsDefault) {
  Case test = many_seeds(Drawn().asked("doors", "[0.8,1]").options, 2);
  test.steps[1].args = list({0, Drawn().options.erase("doors")});
  EXPECT_EQ(verdict(test, {Drawn().value(), Drawn().with("start", "[1,1]").value()}), "dungeon.seed.repeat");
}

TEST(LevelJudge, RejectsTheSameRoomsFromAnotherSeed) {
  Case test = many_seeds(Drawn().options, 2);
  test.steps[1].judge = parse_json(R"({"level": {"unlike": 1}})");
  EXPECT_EQ(verdict(test, {Drawn().value(), Drawn().with("start", "[1,1]").value()}), "dungeon.seed.distinct");
}

// A biased generator is made from the reference's, by keeping only the levels that it might have made.
template <typename Keep>
std::string verdict_keeping(const char* options, int seeds, Keep keep) {
  std::vector<Value> levels = testing::reference_results(many_seeds(parse_json(options), seeds));
  std::erase_if(levels, [&](const Value& level) { return !keep(level); });
  return verdict(many_seeds(parse_json(options), static_cast<int>(levels.size())), levels);
}

TEST(LevelsJudge, RejectsBiasedRooms) {
  const char* lone = R"({"w": 7, "h": 7, "rooms": [1,1], "side": [1,2]})";
  const auto judged = [&](bool (*keep)(tiles::Chamber)) {
    return verdict_keeping(lone, 900, [&](const Value& level) { return keep(tiles::chambers_from(level)[0]); });
  };
  EXPECT_EQ(judged([](tiles::Chamber) { return true; }), "accepted");
  EXPECT_EQ(judged([](tiles::Chamber room) { return room.last.x < 5; }), "dungeon.rooms.ranges");
  EXPECT_EQ(judged([](tiles::Chamber room) { return room.w() == room.h(); }), "dungeon.rooms.spread");
  EXPECT_EQ(judged([](tiles::Chamber room) { return (room.centre().x < 7) == (room.centre().y < 7); }),
            "dungeon.rooms.spread");
}

TEST(LevelsJudge, RejectsLevelsThatEchoANeighbouringSeed) {
  const Case test = many_seeds(parse_json(R"({"w": 16, "h": 16, "rooms": [3,3], "side": [1,2]})"), 400);
  std::vector<Value> levels = testing::reference_results(test);
  for (std::size_t seed = 0; seed < levels.size(); ++seed) levels[seed] = levels[seed & ~std::size_t{4}];
  EXPECT_EQ(verdict(test, levels), "dungeon.seed.unrelated");
}

TEST(LevelsJudge, RejectsBiasedLoopsDoorsAndStarts) {
  const char* four = R"({"w": 13, "h": 13, "rooms": [4,4], "side": [1,2], "loops": [0.5,0.5], "doors": [0.1,0.1]})";
  const auto judged = [&](bool (*keep)(const Value&)) { return verdict_keeping(four, 1200, keep); };
  EXPECT_EQ(judged([](const Value&) { return true; }), "accepted");
  EXPECT_EQ(judged([](const Value& level) {
              const auto spare = tiles::only_spare_links(tiles::centres_of(tiles::chambers_from(level)));
              return spare && !spare->empty() &&
                     std::ranges::count(level.list("edges"), list({spare->at(0).first, spare->at(0).second})) > 0;
            }),
            "dungeon.loops.spread");
  EXPECT_EQ(judged([](const Value& level) {
              const tiles::Tiles sites = tiles::door_sites_by_pattern(tiles::map_from(level));
              return sites.empty() || level["doors"][0] == sites.begin()->value();
            }),
            "dungeon.doors.spread");
  EXPECT_EQ(judged([](const Value& level) {
              const std::vector<int> cells = level.integers("cells");
              const auto start = cells.begin() + level["start"].integer(1) * 13 + level["start"].integer(0);
              return std::count(cells.begin(), start, 0) < std::count(start, cells.end(), 0);
            }),
            "dungeon.start.spread");
}

// A level's choices as a yes or a no, worked out apart from the judge. Its rooms have sides of 3 or 4.
std::map<std::string, bool> coins_of(const Value& level, std::size_t turn) {
  const std::vector<tiles::Chamber> rooms = tiles::chambers_from(level);
  const std::size_t count = rooms.size();
  const tiles::Chamber room = rooms[turn % count], other = rooms[(turn + 1 + turn / count % (count - 1)) % count];
  const tiles::Map map = tiles::map_from(level);
  const tiles::Tile start = tiles::tile_from(level["start"]);
  tiles::Tile floor_from_start, doors_from_sites;
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    if (!map.cells[index]) floor_from_start = floor_from_start + map.tile(index) + tiles::Tile{-start.x, -start.y};
  }
  for (const tiles::Tile site : tiles::door_sites_by_pattern(map)) {
    for (const tiles::Tile door : tiles::tiles_from(level["doors"]))
      doors_from_sites = doors_from_sites + door + tiles::Tile{-site.x, -site.y};
  }
  const auto spare = tiles::only_spare_links(tiles::centres_of(rooms));
  return {{"a room is on the left", room.centre().x < map.w},
          {"a room is at the top", room.centre().y < map.h},
          {"the rooms are few", count == 4},
          {"a room is narrow", room.w() == 3},
          {"a room is short", room.h() == 3},
          {"another room is narrow", other.w() == 3},
          {"another room is short", other.h() == 3},
          {"the edges put back lean early",
           spare && !spare->empty() &&
               std::ranges::count(level.list("edges"), list({spare->at(0).first, spare->at(0).second})) > 0},
          {"the doors lie left", doors_from_sites.x < 0},
          {"the doors lie high", doors_from_sites.y < 0},
          {"the start lies left", floor_from_start.x > 0},
          {"the start lies high", floor_from_start.y > 0}};
}

std::string objection(const char* options, const std::vector<Value>& levels) {
  const auto fault = testing::fault_in(many_seeds(parse_json(options), static_cast<int>(levels.size())), levels);
  return fault ? fault->rules.at(0) + ": " + fault->lines.at(0) : "accepted";
}

TEST(LevelsJudge, RejectsTwoChoicesFromOneDraw) {
  const char* options = R"({"w": 21, "h": 21, "rooms": [4,5], "side": [3,4], "loops": [0.4,0.4], "doors": [0.3,0.3]})";
  const std::vector<Value> fair = testing::reference_results(many_seeds(parse_json(options), 900));
  EXPECT_EQ(objection(options, fair), "accepted");
  for (const auto& [first, second] : {std::pair("a room is on the left", "a room is narrow"),
                                      {"a room is at the top", "a room is short"},
                                      {"the rooms are few", "another room is short"},
                                      {"a room is narrow", "another room is narrow"},
                                      {"a room is short", "the edges put back lean early"},
                                      {"the doors lie left", "the doors lie high"},
                                      {"the start lies left", "the start lies high"}}) {
    std::vector<Value> levels;
    for (const Value& level : fair) {
      const auto coins = coins_of(level, levels.size());
      if (coins.at(first) == coins.at(second)) levels.push_back(level);
    }
    const std::string want =
        std::string("dungeon.choices.independent: over this case's seeds, \"") + first + "\" agrees with \"" + second;
    EXPECT_EQ(objection(options, levels).substr(0, want.size()), want);
  }
}

TEST(LevelsJudge, RejectsDoorsOrLoopsInOneRun) {
  const char* options = R"({"w": 22, "h": 22, "rooms": [8,8], "side": [3,4], "loops": [0.5,0.5], "doors": [0.5,0.5]})";
  const std::vector<Value> fair = testing::reference_results(many_seeds(parse_json(options), 700));
  EXPECT_EQ(objection(options, fair), "accepted");
  const auto objection_keeping = [&](const auto& chosen_in) {
    std::vector<Value> levels = fair;
    std::erase_if(levels, [&](const Value& level) { return tiles::is_clumped(chosen_in(level)) == false; });
    return objection(options, levels);
  };
  for (const bool by_columns : {false, true}) {
    const std::string said = objection_keeping([&](const Value& level) {
      const tiles::Tiles sites = tiles::door_sites_by_pattern(tiles::map_from(level)),
                         doors = tiles::tiles_from(level["doors"]);
      std::vector<tiles::Tile> in_order(sites.begin(), sites.end());
      if (by_columns) std::ranges::stable_sort(in_order, {}, &tiles::Tile::x);
      std::vector<bool> chosen;
      for (const tiles::Tile site : in_order) {
        if (std::ranges::none_of(site.neighbours(), [&](tiles::Tile tile) { return sites.contains(tile); }))
          chosen.push_back(doors.contains(site));
      }
      return chosen;
    });
    EXPECT_NE(said.find(by_columns ? "doors are clumped by columns" : "doors are clumped in reading"), said.npos)
        << said;
  }
  for (const bool by_length : {false, true}) {
    const std::string said = objection_keeping([&](const Value& level) {
      const tiles::Sites centres = tiles::centres_of(tiles::chambers_from(level));
      tiles::Links spare = tiles::only_spare_links(centres).value_or(tiles::Links());
      if (by_length)
        std::ranges::stable_sort(spare, {}, [&](tiles::Link link) {
          return tiles::squared_length(centres[link.first], centres[link.second]);
        });
      std::vector<bool> chosen;
      for (const auto& [i, j] : spare) chosen.push_back(std::ranges::count(level.list("edges"), list({i, j})) > 0);
      return chosen;
    });
    EXPECT_NE(said.find(std::string("clumped among the spare ones, sorted by ") + (by_length ? "length" : "i")),
              said.npos)
        << said;
  }
}

TEST(Clumps, AnEvenDrawIsClumpedAboutHalfTheTime) {
  EXPECT_EQ(tiles::is_clumped({true, true, false, false, false, true}), true);
  EXPECT_EQ(tiles::is_clumped({true, false, true, false, true, false}), false);
  for (int size = 1; size <= 14; ++size) {
    std::map<int, std::pair<double, double>> by_taken;  // Hits and trials.
    for (unsigned bits = 0; bits < 1U << size; ++bits) {
      std::vector<bool> chosen;
      for (int at = 0; at < size; ++at) chosen.push_back((bits >> at & 1) != 0);
      const std::optional<bool> clumped = tiles::is_clumped(chosen);
      if (!clumped) continue;
      by_taken[std::popcount(bits)].first += *clumped;
      ++by_taken[std::popcount(bits)].second;
    }
    for (const auto& [taken, tally] : by_taken)
      EXPECT_NEAR(tally.first / tally.second, 0.5, 0.11) << taken << " of " << size;
  }
}

TEST(LevelsJudge, RejectsCorridorsThatAlwaysLeaveAtOneEndOfASide) {
  const auto leaves_early = [](const Value& level) {
    const tiles::Map map = tiles::map_from(level);
    const tiles::Tile corner = tiles::chambers_from(level)[0].first;
    return std::ranges::any_of(std::vector<tiles::Tile>{{-1, 0}, {2, 0}, {0, -1}, {0, 2}},
                               [&](tiles::Tile beside) { return !map.wall(corner + beside); });
  };
  for (const char* options :
       {R"({"w": 11, "h": 11, "rooms": [2,2], "side": [2,2]})", R"({"w": 11, "h": 4, "rooms": [2,2], "side": [2,2]})",
        R"({"w": 4, "h": 11, "rooms": [2,2], "side": [2,2]})"}) {
    EXPECT_EQ(verdict_keeping(options, 500, leaves_early), "dungeon.corridors.spread") << options;
  }
}

}  // namespace
}  // namespace tycho::conformance
