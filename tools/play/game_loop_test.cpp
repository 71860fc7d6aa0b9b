#include <fmt/format.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <csignal>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/testing/pseudo_terminal.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/game/save.hpp"
#include "tycho/game/setup.hpp"

namespace tycho::play {
namespace {

using conformance::read_file;
using testing::PseudoTerminal;
using Key = PseudoTerminal::Key;
using Words = std::vector<std::string>;

Words command_with(Words flags) {
  flags.insert(flags.begin(), {testing::tycho_program(), "play", "dungeon"});
  return flags;
}

// On 80 × 24, the character is at column 40 of row 12.
struct Screen : PseudoTerminal {
  explicit Screen(const Words& flags) : PseudoTerminal(command_with(flags)) { wait_for("? for keys"); }

  void wait_for_row(int y, int indent, const std::string& text) {
    wait_until(text, [&] { return row(y) == std::string(indent, ' ') + text; });
  }
  void expect_clean_exit(const std::string& farewell) {
    EXPECT_EQ(wait_for_exit(), 0);
    EXPECT_TRUE(restored());
    EXPECT_TRUE(shows(farewell)) << screen();
  }
};

class Roguelike : public ::testing::Test {
 protected:
  Words load(const Words& map) const {
    return {"--load", folder.write("my game.save", game::save(game::Game(game::state_from_map(map, 0))))};
  }
  game::Game saved() const { return game::load(read_file(file)); }

  testing::ScratchDir folder;
  std::string file = folder / "my game.save";
};

TEST_F(Roguelike, IsPlayedFromStartToDeathAcrossASave) {
  constexpr int seed = 1;  // A gormlak finds a character who only waits.
  game::Game unbroken(game::generate_state(seed));
  const auto wait_until_hitpoints = [&](Screen& screen, int hitpoints) {
    while (unbroken.character().hitpoints > hitpoints && unbroken.state().turn < 400) {
      unbroken.wait();
      screen.type(".");
    }
    screen.wait_for(fmt::format("HP {}/10   Turn {} ", hitpoints, unbroken.state().turn));
  };

  Screen first({"--seed", std::to_string(seed), "--save", file});
  wait_until_hitpoints(first, 6);
  first.wait_for("The gormlak hits you!");
  first.type("Sq");
  first.expect_clean_exit("You quit");
  EXPECT_TRUE(saved().state() == unbroken.state());

  Screen second({"--load", file});
  wait_until_hitpoints(second, 0);
  second.wait_for("You die. The game is over.");
  second.type("l.Sq");
  second.expect_clean_exit(fmt::format("A gormlak killed you on turn {}.", unbroken.state().turn));
  EXPECT_EQ(saved().character().hitpoints, 6);
}

TEST_F(Roguelike, EveryMoveKeyGoesItsWay) {
  Screen screen(load({"....", "....", "....", "..@."}));
  Tile at{2, 3};
  int turn = 0;
  const auto expect_step = [&](Tile way) {
    screen.wait_for(fmt::format("Turn {} ", ++turn));
    screen.wait_until_gone("Saved to");
    screen.type("S");
    screen.wait_for("Saved to");
    EXPECT_EQ(saved().character().at, at = at + way) << "turn " << turn;
  };
  for (const char* keys : {"ykuhlbjn", "78946123"}) {
    for (std::size_t way = 0; way < eight_ways.size(); ++way) {
      screen.type({keys + way, 1});
      expect_step(eight_ways[way]);
    }
  }
  // The number pad without Num Lock.
  const std::array pad{Key::home, Key::up, Key::page_up, Key::left, Key::right, Key::end, Key::down, Key::page_down};
  for (std::size_t way = 0; way < eight_ways.size(); ++way) {
    screen.press(pad[way]);
    expect_step(eight_ways[way]);
  }
  screen.press(Key::pad_8);
  expect_step({0, -1});
}

TEST_F(Roguelike, TheViewFollowsAndWhatIsRememberedIsDimAndEmpty) {
  constexpr int cyan = 6;
  Screen screen(load({".@+..g"}));
  screen.wait_for_row(12, 38, "#.@+");
  screen.type("o");
  screen.wait_for("Which way do you open?");
  screen.press(Key::right);
  screen.wait_for("You open the door.");
  screen.wait_for_row(12, 38, "#.@'..g#");
  EXPECT_EQ(screen.colour_at(42, 12), -1);
  screen.type("clh");
  screen.wait_for_row(12, 39, "#@.+...#");
  EXPECT_EQ(screen.colour_at(41, 12), -1);
  EXPECT_EQ(screen.colour_at(43, 12), cyan);
  screen.type("c");
  screen.wait_for("Which way do you close?");
  screen.press(Key::escape);
  screen.wait_until_gone("Which way");
}

TEST_F(Roguelike, ListsItsKeysAndFollowsAResize) {
  Screen screen(load({"@g"}));
  screen.type("?");
  screen.wait_for("close a door");
  screen.resize(60, 16);
  screen.type("l");  // It only goes back.
  screen.wait_for_row(8, 29, "#@g#");
  screen.wait_for_row(15, 0, "HP 10/10   Turn 0   ? for keys");
  screen.resize(2, 1);
  screen.type("l");
  screen.resize(100, 30);
  screen.wait_for_row(15, 49, "#@g#");
  screen.wait_for("You hit the gormlak.");
}

TEST_F(Roguelike, RestoresTheTerminalOnEverySignal) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
    Screen screen(load({"@"}));
    EXPECT_FALSE(screen.restored());
    screen.send_signal(signal);
    EXPECT_EQ(screen.wait_for_exit(), 128 + signal);
    EXPECT_TRUE(screen.restored()) << "signal " << signal;
  }
}

TEST_F(Roguelike, AsksBeforeItLosesPlayOrAnotherFile) {
  folder.write("my game.save", "another game");
  Screen screen({"--seed", "1", "--save", file});
  screen.type(".S");
  screen.wait_for("Replace");
  screen.type("y");
  screen.wait_for("Not saved.");
  EXPECT_EQ(read_file(file), "another game");
  screen.type("q");
  screen.wait_for("Quit without saving?");
  screen.type("nSY.qY");
  screen.expect_clean_exit("You quit on turn 2.");
  EXPECT_EQ(saved().state().turn, 1);
}

TEST_F(Roguelike, AsksBeforeItLosesASaveMadeMeanwhile) {
  Screen screen(load({"@"}));
  screen.type(".S");
  screen.wait_for("Saved to");
  conformance::write_file(file, "another game");
  screen.type("q");
  screen.wait_for("Quit without saving?");
  screen.type("nS");
  screen.wait_for("It has changed. Replace");
  screen.type("n");
  screen.wait_for("Not saved.");
  EXPECT_EQ(read_file(file), "another game");
}

TEST_F(Roguelike, ASaveReplacesItsFileWhole) {
  Screen screen(load({"@"}));
  const std::string before = read_file(file);
  // Writing in place would change what this second name holds too.
  std::filesystem::create_hard_link(file, folder / "link");
  screen.type(".Sq");
  screen.expect_clean_exit("You quit on turn 1.");
  EXPECT_EQ(saved().state().turn, 1);
  EXPECT_EQ(read_file(folder / "link"), before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Roguelike, GoesOnAfterASaveFails) {
  Screen screen({"--seed", "1", "--save", folder.write("a file", "") + "/game.save"});
  screen.type("S");
  screen.wait_for("Not saved: cannot write");
  screen.type(".");
  screen.wait_for("Turn 1 ");
}

TEST_F(Roguelike, LoadsTheSaveOfFormat1) {
  Screen screen({"--load", testing::source_dir() / "reference/game/fixtures/format-1.save", "--save", file});
  screen.wait_for("Which way do you close?");
  screen.wait_for("HP 9/10   Turn 11 ");
}

std::string packed(const std::string& text) {
  std::vector<Bytef> bytes(compressBound(text.size()));
  uLongf size = bytes.size();
  EXPECT_EQ(compress(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()), Z_OK);
  return {bytes.begin(), bytes.begin() + size};
}

TEST_F(Roguelike, ABadSaveGetsItsCauseAndIsLeftAsItWas) {
  const std::string good = read_file(load({"@"})[1]);
  std::string corrupt = good;
  corrupt.back() ^= 1;
  const std::vector<std::pair<std::string, std::string>> saves{
      {"", "is cut short"},
      {good.substr(0, good.size() / 2), "is cut short"},
      {corrupt, "is corrupt, or is not a save at all"},
      {packed(R"({"format": 2})"), "has format 2, which is newer than this version's format 1"},
      {packed(std::string(game::max_inflated_bytes + 1, ' ')), "inflates past the limit of 8388608 bytes"}};
  for (const auto& [bytes, cause] : saves) {
    PseudoTerminal terminal(command_with({"--load", folder.write("my game.save", bytes)}), 400);
    EXPECT_EQ(terminal.wait_for_exit(), 2);
    EXPECT_EQ(terminal.row(0), fmt::format("tycho: cannot load {}: the save {}", file, cause));
    EXPECT_TRUE(terminal.restored());
    EXPECT_EQ(read_file(file), bytes);
  }
}

}  // namespace
}  // namespace tycho::play
