#include <gtest/gtest.h>

#include <csignal>

#include "conformance/testing/pseudo_terminal.hpp"
#include "conformance/testing/support.hpp"
#include "tools/play/terminal.hpp"

namespace tycho::play {
namespace {

using testing::PseudoTerminal;
using Key = PseudoTerminal::Key;

// Seed 1 starts in an elevator's hub at point 0 of hallway 1, whose next junction is at point 5.
struct Game : PseudoTerminal {
  explicit Game(const std::string& unlock = "all")
      : PseudoTerminal({testing::tycho_program(), "play", "floor", "--floors", "2", "--unlock", unlock}) {
    wait_for("H hub transport");
  }
};

TEST(FloorWalk, StepsAndFollowsAHallwayOnTheClock) {
  Game game;
  EXPECT_TRUE(game.shows("> hallway  1 →  5 bays: split branch")) << game.screen();
  game.press(Key::left);
  game.wait_for("This hallway ends here");
  game.press(Key::right);
  game.wait_for("Point 1: hallway");
  game.wait_for("Rooms 41 42 43");
  EXPECT_EQ(game.row(0), " Building 1, floor 1 of 2  0:08");
  // Hubs stand out: this one's letter is magenta.
  EXPECT_TRUE(game.row(4).starts_with("  E──@──")) << game.screen();
  EXPECT_EQ(game.colour_at(2, 4), 5);
  game.press(Key::enter);
  game.wait_for("Point 5: split branch");
  game.wait_for("0:40");
}

TEST(FloorWalk, ChangesFloorOnlyByAStaircaseOrAnElevator) {
  Game game;
  game.type(">");
  game.wait_for("This is the ground floor");
  game.type("<");
  game.wait_for("floor 2 of 2  0:05");
  game.type("<");
  game.wait_for("This is the top floor");
  game.type(">");
  game.press(Key::right);
  game.type("<");
  game.wait_for("There is no staircase or elevator here");
  game.wait_for("floor 1 of 2  0:18");
}

TEST(FloorWalk, TheTubeRunsByItselfUntilItIsStopped) {
  Game game;
  game.type("++cc");
  game.wait_for("speed 3, stops at junctions");
  game.type("t");
  game.wait_for("The tube has stopped");
  game.wait_for("Point 5: split branch");
  game.wait_for("0:05");
  game.type("cat");
  game.wait_for("Riding the tube: speed 3, stops when told, avoids 1");
  game.type(" ");
  game.wait_until_gone("Riding the tube");
}

TEST(FloorWalk, HubTransportGoesToTheChosenHub) {
  Game game;
  game.type("h");
  game.wait_for("Hub transport to");
  game.press(Key::down);
  game.wait_for("> hallway  6: hub (1 staircase, 6 rooms)");
  game.press(Key::enter);
  game.wait_for("Hallway 6");
  game.wait_for("0:20");
}

TEST(FloorWalk, LockedTransportSaysSo) {
  Game game("none");
  game.type("t");
  game.wait_for("Tube transit is locked");
  game.type("h");
  game.wait_for("Hub transport is locked");
}

TEST(Terminal, FollowsAResize) {
  Game game;
  game.resize(30, 5);
  game.wait_for("enlarge");
  game.resize(64, 18);
  game.wait_for("Exits (1 of 6)");
  game.press(Key::up);
  game.wait_for("> hallway 17");
}

TEST(Terminal, IsRestoredOnLeavingAndOnSignals) {
  for (const int signal : {0, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    Game game;
    EXPECT_FALSE(game.restored());
    signal == 0 ? game.type("q") : game.send_signal(signal);
    EXPECT_EQ(game.wait_for_exit(), signal == 0 ? 0 : 128 + signal);
    EXPECT_TRUE(game.restored()) << "signal " << signal;
  }
}

TEST(Terminal, SaysWhyItCannotStart) {
  const testing::Ran piped = testing::run_tycho({"play", "floor"});
  EXPECT_EQ(piped.exit_code, 2);
  EXPECT_EQ(piped.err, "tycho: playing needs a terminal, and standard input is not one\n");
  PseudoTerminal dumb({testing::tycho_program(), "play", "floor"}, 100, 24, {"TERM=dumb"});
  EXPECT_EQ(dumb.wait_for_exit(), 2);
  EXPECT_TRUE(dumb.shows("a terminal of type \"dumb\"")) << dumb.screen();
  EXPECT_TRUE(dumb.restored());
}

TEST(Terminal, WrapsAtSpacesAndCountsCharactersNotBytes) {
  using Lines = std::vector<std::string>;
  EXPECT_EQ(wrap("one two three", 7), (Lines{"one two", "three"}));
  EXPECT_EQ(wrap("→→→→→ é", 3), (Lines{"→→→", "→→", "é"}));
  EXPECT_EQ(wrap("ab", 0), (Lines{"a", "b"}));
}

}  // namespace
}  // namespace tycho::play
