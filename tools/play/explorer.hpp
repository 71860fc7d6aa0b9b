#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/play/district_links.hpp"
#include "tools/play/terminal.hpp"
#include "tycho/city/traveller.hpp"

namespace tycho::play {

// All that the explorer's screen shows.
struct Outing {
  Whereabouts district;
  city::Traveller traveller;  // In that district's city.
  std::int64_t seconds_indoors = 0;
  std::optional<city::Place> goal;  // Of the latest plan.
  std::string news;                 // What the last key did, or why it could not.
};

// Plays until the player quits.
void explore_city(Terminal& terminal, Outing outing);
// The traveller's block, the purse and levels beside it, and the news below.
void draw_outing(Terminal& terminal, const Outing& outing);

}  // namespace tycho::play
