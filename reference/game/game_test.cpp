// The cases pin the rules. These tests hold what is the reference's own: its limits, and the words of its refusals.
#include "tycho/game/game.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include "tycho/common/refusal.hpp"
#include "tycho/game/detail/encoding.hpp"
#include "tycho/game/save.hpp"
#include "tycho/game/setup.hpp"

namespace tycho::game {
namespace {

std::string packed(const std::string& text) {
  std::vector<Bytef> bytes(compressBound(text.size()));
  uLongf size = bytes.size();
  EXPECT_EQ(compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(), 1), Z_OK);
  return {bytes.begin(), bytes.begin() + size};
}

std::string refusal_of(const std::string& bytes) {
  try {
    load(bytes);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "no refusal";
}

Game small_game() { return Game(state_from_map({"#@+", "g.."}, 1)); }

std::string small_save_with(const std::string& from, const std::string& to) {
  std::string text = to_json(small_game().state());
  return packed(text.replace(text.find(from), from.size(), to));
}

TEST(Save, HoldsTheWholeStateAtEveryTurnToDeath) {
  Game game(generate_state(3, {.w = 16, .h = 12, .rooms = {2, 3}, .side = {3, 5}}, 8));
  Random random(1);
  while (game.state().status == Status::playing) {
    ASSERT_LT(game.state().turn, 2000);
    const Tile way = eight_ways[random.below(8)];
    game.open();
    ASSERT_TRUE(load(save(game)).state() == game.state()) << "turn " << game.state().turn;
    game.direction(way);
    if (game.state().status == Status::playing) game.move(way);
  }
  EXPECT_TRUE(load(save(game)).state() == game.state());
}

TEST(Save, EveryShorterOneIsCutShort) {
  const std::string bytes = save(small_game());
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_EQ(refusal_of(bytes.substr(0, size)), "the save is cut short");
}

TEST(Save, NoFlippedBitLoadsAsAnotherGame) {
  const Game game = small_game();
  const std::string bytes = save(game);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string flipped = bytes;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ 1 << bit % 8);
    if (refusal_of(flipped) != "no refusal") continue;
    EXPECT_TRUE(load(flipped).state() == game.state()) << "bit " << bit;
  }
}

TEST(Save, ARefusalNamesItsCause) {
  EXPECT_EQ(refusal_of("hello"), "the save is corrupt, or is not a save at all");
  EXPECT_EQ(refusal_of(save(small_game()) + "\n"), "the save has bytes after its end");
  EXPECT_EQ(refusal_of(packed("{")), "the text is not JSON");
  EXPECT_EQ(refusal_of(packed(std::string(1 << 20, '['))), "the JSON nests deeper than 16");
  EXPECT_EQ(refusal_of(packed(R"({"format": 2})")),
            "the save has format 2, which is newer than this version's format 1");
  EXPECT_EQ(refusal_of(small_save_with("\"turn\"", "\"tern\"")), "save.turn is missing");
  EXPECT_EQ(refusal_of(small_save_with("\"open\":false", "\"open\":0")),
            "save.entities.all[2].open must be true or false");
  EXPECT_EQ(refusal_of(small_save_with("\"at\":[0,1]", "\"at\":[0,0]")), "entities 0 and 3 cannot share a tile");
  EXPECT_EQ(refusal_of(small_save_with("\"w\":3", "\"w\":2000000000")),
            "a game's w and h must be at most 256, not 2000000000 × 2");
}

TEST(Save, MayInflateToTheLimitAndNoFurther) {
  std::string text = to_json(small_game().state());
  text.resize(max_inflated_bytes, ' ');
  EXPECT_EQ(refusal_of(packed(text)), "no refusal");
  EXPECT_EQ(refusal_of(packed(text + " ")), "the save inflates past the limit of 8388608 bytes");
}

TEST(Save, TheLargestGameIsWithinTheLimit) {
  std::vector<std::string> rows(max_map_side, std::string(max_map_side, '+'));
  rows[0][0] = '@';
  State state = state_from_map(rows, 0);
  for (int y = -1; y <= max_map_side; ++y) {
    for (int x = -1; x <= max_map_side; ++x) state.revealed.insert(state.revealed.end(), {x, y});
  }
  EXPECT_LT(to_json(state).size(), max_inflated_bytes * 3 / 4);
}

TEST(GameLimits, WhatIsPastThemIsRefused) {
  EXPECT_THROW(state_from_map({"@" + std::string(max_map_side, '.')}, 0), Refusal);
  EXPECT_THROW(generate_state(0, {.h = max_map_side + 1}), Refusal);
  EXPECT_THROW(generate_state(0, {}, max_gormlaks + 1), Refusal);
  std::vector<std::string> crowd(4, std::string(max_map_side, 'g'));
  crowd[0][0] = '@';
  EXPECT_THROW(Game(state_from_map(crowd, 0)), Refusal);
  EXPECT_THROW(EntityMap({}, max_ids).add({}), Refusal);
}

TEST(EntityMap, MapsAreEqualExactlyWhenTheirJsonIs) {
  EntityMap plain, travelled, odd, renumbered;
  for (EntityMap* map : {&plain, &travelled, &renumbered}) map->add({Kind::wall, {1, 1}});
  travelled.move(0, {2, 2});
  travelled.replace(0, travelled.get(0));
  travelled.move(0, {1, 1});
  odd.add({.kind = Kind::wall, .at = {1, 1}, .hitpoints = 3, .open = true});
  renumbered.remove(renumbered.add({}));
  EXPECT_TRUE(travelled == plain && to_json(travelled) == to_json(plain));
  EXPECT_TRUE(odd == plain && to_json(odd) == to_json(plain));
  EXPECT_TRUE(renumbered != plain && to_json(renumbered) != to_json(plain));
}

}  // namespace
}  // namespace tycho::game
