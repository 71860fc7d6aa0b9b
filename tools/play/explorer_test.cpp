#include <gtest/gtest.h>

#include "conformance/testing/pseudo_terminal.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/city/address.hpp"
#include "tycho/city/place.hpp"
#include "tycho/city/seeded.hpp"

#include "tycho/district/district.hpp"

namespace tycho::play {
namespace {

using tycho::testing::PseudoTerminal;
using Key = PseudoTerminal::Key;

// On planet 1, with cities of 8 blocks a side.
class CityExplorer : public ::testing::Test {
 protected:
  PseudoTerminal& start(const std::vector<std::string>& flags) {
    std::vector<std::string> command{tycho::testing::tycho_program(), "play", "city", "--size", "8"};
    command.insert(command.end(), flags.begin(), flags.end());
    game_.emplace(command);
    game_->wait_for("Q quit");
    return *game_;
  }
  void expect(const std::string& keys, const std::string& text) {
    game_->type(keys);
    game_->wait_for(text);
  }
  void expect(Key key, const std::string& text) {
    game_->press(key);
    game_->wait_for(text);
  }
  void TearDown() override {
    if (!game_ || HasFailure()) return;
    game_->type("qy");
    EXPECT_EQ(game_->wait_for_exit(), 0);
    EXPECT_TRUE(game_->restored());
  }

  const city::City home_{city::city_seed(1, 0, 0), 8};

 private:
  std::optional<PseudoTerminal> game_;
};

TEST_F(CityExplorer, DrawsTheBlockWalksAndCrosses) {
  PseudoTerminal& game = start({"--at", "5,5,10"});
  EXPECT_EQ(game.row(0), "At " + city::address(home_, {5, 5, 10}));
  EXPECT_TRUE(game.shows("↔ " + city::streets(home_).horizontal[5]));
  EXPECT_TRUE(game.shows("↕ " + city::streets(home_).vertical[5]));
  EXPECT_TRUE(game.shows("@ # H · H"));
  game.type("4");
  expect(Key::right, "building 14 on V1");
  expect("c", "building 39 on V2");
  expect(Key::left, "building 14 on V1");
  expect(Key::left, "Nothing leads west from here");
  game.type("7");
  expect(Key::up, "from -6 to 6 buildings, not 7");
  game.wait_for("Time 4 min 24 s");
}

TEST_F(CityExplorer, PointsToAGoalThatAShortScreenHides) {
  PseudoTerminal& game = start({"--at", "5,5,99"});
  expect("p5,5,24\n", "Go all the way");
  expect(Key::escape, "! ↑");
  game.resize(80, 40);
  game.wait_for("! · o");
  game.wait_until_gone("↑");
}

TEST_F(CityExplorer, SpendsAWildcardAndTakesATaxi) {
  start({});
  expect("rtaxi\n", "Taxi is locked");
  expect(" ", "No Wildcard lies at");
  expect("wtaxi 1\n\n", "This office sells taxi level 1 for 1");
  expect(" ", "the purse holds 0");
  expect("w\n\n", "A Wildcard lies here");
  expect(" ", "Wildcards 1");
  expect("wtaxi 1\n\n ", "Bought taxi level 1 for 1");
  expect("rtaxi\n", "Taxi: ");
}

TEST_F(CityExplorer, RidesTheSubwayRoundTheEdge) {
  start({"--at", "0,5,31", "--unlock", "subway"});
  expect("rboard\n", "Arrows ride a stop");
  expect(Key::left, "building 37 on C2");
  expect(Key::left, "At the east-west subway at the train station");
  expect(Key::down, "building 87 on C4");
  expect("rget off\n", "At " + city::address(home_, {0, 5, 87}));
  expect(Key::left, "At the train station");
}

TEST_F(CityExplorer, PlansAJourneyAndTakesItInStages) {
  PseudoTerminal& game = start({"--at", "5,7,30", "--unlock", "subway"});
  const std::string goal = city::address(home_, {7, 7, 7});
  expect("p0,1,3\n", "There is no building at [0, 1, 3]");
  expect("p1,1,helipad\n", "Nothing that is unlocked leads to the helipad");
  expect("p" + goal + "\n", "To " + goal + ": 5 min 28 s");
  expect("subway\n", "building 6 on H1");
  game.wait_for("@ !");
  expect("p\n\n", "At " + goal);
  game.wait_for("Time 5 min 28 s");
}

TEST_F(CityExplorer, TakesATrainAndAVhstAndComesBack) {
  start({"--at", "7,3,station", "--unlock", "train,vhst,metro"});
  expect("deast\n", "Block 0, 4; district 0, 1 (charm 1)");
  expect("dvhst NE\n", "Go all the way");
  expect("\n", "Block 0, 7; district 30, 6 (charm 1)");
  expect("dvhst SW\n", "Block 7, 0; district 0, 1");
  expect("dwest\n\n", "At " + describe(home_, {7, 4, city::station_spot}));
}

TEST_F(CityExplorer, TakesACoreLinkOnlyOnceItIsUnlocked) {
  int longitude = 1;
  while (!district::core(1, {10, longitude})) ++longitude;
  const std::string from = "10," + std::to_string(longitude);
  start({"--district", from, "--at", "core", "--unlock", "core"});
  expect("dnorth\n", "Train is locked");
  expect("dcore\n", "Arrived in district -10, -" + std::to_string(longitude));
}

TEST_F(CityExplorer, EntersFromTheStreetAndFromAHelipad) {
  PseudoTerminal& game = start({"--at", "5,5,12", "--unlock", "helipad"});
  const std::string floors = std::to_string(city::building(home_, {5, 5, 12}).floors);
  expect("e", "floor 1 of " + floors);
  expect("q", "Came out after");
  expect("relevator\n", "At the helipad");
  expect("e", "Whose top floor?");
  game.press(Key::down);
  expect("\n", "floor " + floors + " of " + floors);
  game.wait_for(city::address(home_, {5, 5, 37}));
  expect("q", "Came out after");
}

TEST_F(CityExplorer, HasHelpAsksBeforeQuittingAndFollowsTheScreensSize) {
  PseudoTerminal& game = start({});
  expect("?", "Keys and marks");
  expect("xq", "Y quits");
  game.type("n");
  game.wait_until_gone("Y quits");
  game.resize(40, 10);
  game.wait_for("Needs 80 by 20");
  game.resize(100, 40);
  game.wait_for("Q quit");
}

TEST_F(CityExplorer, GivesTheReasonWhenItCannotStart) {
  const auto reason = [](const std::vector<std::string>& arguments) {
    const auto ran = tycho::testing::run_tycho(arguments);
    EXPECT_EQ(ran.exit_code, 2);
    return ran.err;
  };
  EXPECT_NE(reason({"play", "city"}).find("needs a terminal"), std::string::npos);
  EXPECT_NE(reason({"play", "city", "--at", "0,5,3"}).find("lacks H1"), std::string::npos);
  EXPECT_NE(reason({"play", "city", "--district", "0"}).find("LATITUDE,LONGITUDE"), std::string::npos);
}

}  // namespace
}  // namespace tycho::play
