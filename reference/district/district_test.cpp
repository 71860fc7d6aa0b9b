#include "tycho/district/district.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "tycho/common/refusal.hpp"

namespace tycho::district {
namespace {

std::vector<District> whole_planet() {
  std::vector<District> all;
  for (int latitude = -90; latitude <= 90; ++latitude) {
    for (int longitude = -180; longitude < 180; ++longitude) all.push_back({latitude, longitude});
  }
  return all;
}

// Following a link back also shows that it stays on the map: a district off it would be refused.
TEST(District, EveryTrainLeadsBackAndOnlyThePolesLackOne) {
  int links = 0;
  for (const District from : whole_planet()) {
    for (std::size_t way = 0; way < headings.size(); ++way) {
      const std::optional<District> to = train(from, headings[way]);
      if (!to) continue;
      ++links;
      ASSERT_EQ(train(*to, headings[(way + 2) % 4]), from);
    }
  }
  EXPECT_EQ(links, 181 * 360 * 4 - 2 * 360);
}

TEST(District, EveryVhstLinkLeadsBackAndKeepsTheCharm) {
  int links = 0;
  for (const District from : whole_planet()) {
    for (std::size_t way = 0; way < diagonals.size(); ++way) {
      const std::optional<District> to = vhst(from, diagonals[way]);
      if (!to) continue;
      ++links;
      ASSERT_EQ(vhst(*to, diagonals[3 - way]), from);
      ASSERT_EQ(charm(*to), charm(from));
    }
  }
  EXPECT_EQ(links, 2 * (181 - 30) * 360);
}

TEST(District, OneInFiveHasACoreLinkAndEachLeadsBack) {
  for (const std::uint32_t seed : {0U, 1U, 4294967295U}) {
    int links = 0;
    for (const District from : whole_planet()) {
      const std::optional<District> to = core(seed, from);
      if (!to) continue;
      ++links;
      ASSERT_NE(*to, from);
      ASSERT_EQ(core(seed, *to), from);
    }
    EXPECT_NEAR(links / (181.0 * 360), 0.2, 0.01);  // 4.5 standard deviations of 32,579 pairs.
  }
}

TEST(District, VhstWrapsAtTheDateLine) {
  EXPECT_EQ(vhst({0, 179}, Diagonal::north_east), (District{30, -176}));
  EXPECT_EQ(vhst({0, -180}, Diagonal::north_west), (District{30, 175}));
}

TEST(District, RefusesWhatIsOffTheMap) {
  constexpr int most = std::numeric_limits<int>::max();
  for (const District off : {District{91, 0}, {-91, 0}, {0, 180}, {0, -181}, {most, most}, {-most - 1, -most - 1}}) {
    EXPECT_THROW(charm(off), Refusal);
    EXPECT_THROW(train(off, Heading::south), Refusal);
    EXPECT_THROW(vhst(off, Diagonal::south_west), Refusal);
    EXPECT_THROW(core(1, off), Refusal);
  }
}

}  // namespace
}  // namespace tycho::district
