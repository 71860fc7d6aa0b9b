#include <fmt/format.h>

#include <iostream>
#include <memory>

#include "conformance/runner/load/outputs.hpp"
#include "tools/cli/command.hpp"
#include "tools/map/city_map.hpp"
#include "tools/map/city_words.hpp"
#include "tools/play/explorer.hpp"
#include "tycho/city/seeded.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::cli {
namespace {

struct CityFlags {
  std::optional<std::uint32_t> seed;
  int size = city::full_size;
  std::string district, from, to, unlock, output;
  int wildcards = 0;
};

std::string start_help() { return fmt::format("An address, or {} (default: the start)", map::spot_help); }
constexpr const char* unlock_help = "all, none, or transports and their transport levels, such as taxi,subway=2";

city::City city_of(const CityFlags& flags) {
  const std::uint32_t seed = flags.seed.value_or(1);
  if (flags.district.empty()) return city::City(seed, flags.size);
  const auto [latitude, longitude] = map::read_district(flags.district);
  return city::City(city::city_seed(seed, latitude, longitude), flags.size);
}

// In the corner block that is furthest away.
city::Place across_town(const city::City& town, city::Place from) {
  const bool east = 2 * from.x < town.size(), south = 2 * from.y < town.size();
  const int inner_quadrant = (east ? 0 : 1) + (south ? 0 : 2);
  return {east ? town.size() - 1 : 0, south ? town.size() - 1 : 0, city::building_at(inner_quadrant, 3)};
}

int draw_city(const CityFlags& flags) {
  const city::City town = city_of(flags);
  const city::Place from = flags.from.empty() ? city::sites(town).start : map::read_place(town, flags.from);
  const city::Place to = flags.to.empty() ? across_town(town, from) : map::read_place(town, flags.to);
  const std::optional<city::Journey> journey = city::plan(town, from, to, map::read_levels(flags.unlock));
  const std::string trip = "from " + describe(town, from) + " to " + describe(town, to);
  if (!journey) throw Refusal("nothing that is unlocked leads " + trip);

  map::city_sheet(town, *journey).save_png(flags.output);
  if (conformance::is_standard_output(flags.output)) return 0;
  std::cout << map::duration_text(journey->time) << ' ' << trip << '\n';
  for (const map::Stage& stage : map::stages(*journey)) {
    std::cout << "  " << map::ride_text(town, stage.by, stage.to, stage.time) << '\n';
  }
  return 0;
}

void add_map_command(Command& tycho) {
  const auto flags = std::make_shared<CityFlags>(CityFlags{.unlock = "all"});
  Command command = tycho.command("map", "Draw what a generator makes")
                        .command("city", "Draw a journey, and the block that it starts in with its stops");
  command.seed("--seed", flags->seed, "The city's seed, or with --district the planet's (default 1)");
  command.integer("--size", flags->size, city::min_size, city::full_size, "Blocks a side");
  command.text("--district", flags->district, "LATITUDE,LONGITUDE: that district's city, as in `play city`");
  command.text("--from", flags->from, start_help());
  command.text("--to", flags->to, "Written as --from is (default: the far corner of the city)");
  command.text("--unlock", flags->unlock, unlock_help);
  command.text("-o,--output", flags->output, "The PNG to write", Command::Need::required);
  command.action([flags] { return draw_city(*flags); });
}

#if defined(TYCHO_HAS_FLOOR) && defined(TYCHO_HAS_DISTRICT)
int play_city(const CityFlags& flags) {
  const auto [latitude, longitude] = map::read_district(flags.district);
  const city::City town = city_of(flags);
  std::optional<city::Place> at;
  if (!flags.from.empty()) at = map::read_place(town, flags.from);
  const city::Traveller traveller(town, at, map::read_levels(flags.unlock), flags.wildcards);
  play::Terminal terminal;
  play::explore_city(terminal, {.district = {flags.seed.value_or(1), latitude, longitude},
                                .traveller = traveller,
                                .news = "Find Wildcards (*) and spend them at offices ($). W lists both."});
  return 0;
}

void add_play_command(Command& tycho) {
  const auto flags = std::make_shared<CityFlags>(CityFlags{.district = "0,0", .unlock = "none"});
  Command command = tycho.command("play", "Play in the terminal")
                        .command("city", "Explore a planet's cities, their transport and their buildings");
  command.seed("--seed", flags->seed, "The planet's seed (default 1)");
  command.integer("--size", flags->size, city::min_size, city::full_size, "Blocks a side, of every city");
  command.text("--district", flags->district, "LATITUDE,LONGITUDE to begin in");
  command.text("--at", flags->from, start_help());
  command.text("--unlock", flags->unlock, unlock_help);
  command.integer("--wildcards", flags->wildcards, 0, 1000, "Wildcards to begin with");
  command.action([flags] { return play_city(*flags); });
}
#endif

}  // namespace

void add_city_commands(Command& tycho, const Invocation&) {
  add_map_command(tycho);
#if defined(TYCHO_HAS_FLOOR) && defined(TYCHO_HAS_DISTRICT)
  add_play_command(tycho);
#endif
}

}  // namespace tycho::cli
