#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"
#include "tools/map/city_map.hpp"
#include "tools/map/city_words.hpp"

namespace tycho::map {
namespace {

using city::Place;
using city::Transport;
using tycho::testing::run_tycho;

TEST(CityMap, DrawsABlocksStopsAndNoMissingBuilding) {
  const city::City town(1);
  Sheet sheet(800, 800, {0xffffff});
  draw_block(sheet, {0, 0}, town, {0, 5, 99});
  const auto pixel = [&](Place place, int right) {
    const Point point = point_in_block(town, place);
    return sheet.pixel(static_cast<int>(point.x * city_panel_side) + right,
                       static_cast<int>(point.y * city_panel_side));
  };
  EXPECT_EQ(pixel({0, 5, 74, city::Track::vertical}, 0), 0xffffff);
  EXPECT_EQ(pixel({0, 5, 68, city::Track::vertical}, 5), ink_of(Transport::subway).rgb);
  EXPECT_EQ(pixel({0, 5, city::station_spot}, -25), ink_of(Transport::train).rgb);
  EXPECT_NE(pixel({0, 5, 28}, 10), 0xffffff);
  EXPECT_EQ(pixel({0, 5, 3}, 10), 0xffffff);
}

TEST(CityMap, DrawsEachLegInItsTransportsColour) {
  const city::City town(1, 20);
  for (const Transport by : {Transport::taxi, Transport::subway, Transport::helipad}) {
    Sheet sheet(730, 730, {0xffffff});
    draw_journey(sheet, {0, 0}, town, plan(town, {2, 3, 0}, {17, 15, 80}, city::Levels().set(by, 1)).value());
    std::map<std::uint32_t, int> count;
    for (int at = 0; at < 730 * 730; ++at) ++count[sheet.pixel(at % 730, at / 730)];
    EXPECT_GT(count[ink_of(by).rgb], 500) << name(by);
    EXPECT_EQ(count[ink_of(Transport::metro).rgb], 0);
  }
}

TEST(CityMap, CommandWritesAPictureAndPrintsTheStages) {
  const tycho::testing::ScratchDir folder;
  const auto ran = run_tycho({"map", "city", "--size", "9", "--from", "507 thyme street", "--to", "5, 0, 55",
                              "--unlock", "subway, taxi=2", "-o", folder / "a trip.png"});
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_TRUE(ran.out.starts_with("54 s from 507 Thyme Street to 512 Thyme Street\n")) << ran.out;
  EXPECT_EQ(std::ranges::count(ran.out, '\n'), 3);
  EXPECT_TRUE(conformance::read_file(folder / "a trip.png").starts_with("\x89PNG"));
}

TEST(CityMap, CommandGivesTheReasonAndWritesNothing) {
  const tycho::testing::ScratchDir folder;
  const auto expect_refusal = [&](const char* flag, const char* value, const std::string& reason) {
    const auto ran = run_tycho({"map", "city", "--size", "3", flag, value, "-o", folder / "out.png"});
    EXPECT_EQ(ran.exit_code, 2) << value;
    EXPECT_NE(ran.err.find(reason), std::string::npos) << ran.err;
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
  };
  expect_refusal("--from", "0,1,3", "lacks H1");
  expect_refusal("--from", "1,1,100", "buildings 0 to 99");
  expect_refusal("--from", "1,1", "a place is an address or X,Y,BUILDING");
  expect_refusal("--to", "1,1,station", "only blocks on the city's edge have a station");
  expect_refusal("--to", "0,0,core", "leaves from the middle of the north side");
  expect_refusal("--to", "1,1x,3", "\"1x\" is not a block's y");
  expect_refusal("--to", "12 No Street", "this city has no \"No Street\"");
  expect_refusal("--unlock", "tram", "no transport called \"tram\"");
  expect_refusal("--unlock", "taxi=4", "taxi has levels 0 to 3");
  expect_refusal("--district", "91,0", "no district at latitude 91");
}

TEST(CityWords, StagesJoinTheLegsOfOneTransport) {
  const city::City town(1, 10);
  const auto journey = plan(town, {5, 7, 80}, {7, 7, 7}, city::Levels().set(Transport::subway, 1));
  const std::vector<Stage> told = stages(journey.value());
  ASSERT_EQ(told.size(), 3);
  EXPECT_EQ(told[0].by, Transport::walk);
  EXPECT_EQ(told[1].by, Transport::subway);
  EXPECT_EQ(told[1].from, Place(5, 7, 81));
  EXPECT_EQ(told[1].to, Place(7, 7, 6));
  EXPECT_EQ(told[1].time, 208);
  EXPECT_EQ(told[2].to, Place(7, 7, 7));
}

TEST(CityWords, Durations) {
  EXPECT_EQ(duration_text(59), "59 s");
  EXPECT_EQ(duration_text(60), "1 min");
  EXPECT_EQ(duration_text(3599), "59 min 59 s");
  EXPECT_EQ(duration_text(93'900), "26 h 5 min");
}

}  // namespace
}  // namespace tycho::map
