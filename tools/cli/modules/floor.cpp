#include <fmt/format.h>

#include <memory>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/map/floor_map.hpp"
#include "tools/play/floor_walk.hpp"

namespace tycho::cli {
namespace {

struct FloorFlags {
  std::optional<std::uint32_t> seed;
  int staircases = 2, elevators = 2;
  int storey = 0, hallways = 0, floors = 10;
  std::string output, unlock = "all";
};

void add_building_flags(Command& command, FloorFlags& flags) {
  command.seed("--seed", flags.seed, "The building's seed (default 1)");
  command.integer("--staircases", flags.staircases, 0, floor::max_promised, "Promised to each floor");
  command.integer("--elevators", flags.elevators, 0, floor::max_promised, "Promised to each floor");
}

int map_floor(const FloorFlags& flags) {
  floor::Building building{flags.seed.value_or(1), flags.staircases, flags.elevators};
  if (flags.hallways != 0) building.hallways = flags.hallways;
  const floor::Plan plan = generate(building, flags.storey);
  if (conformance::contains({".dot", ".gv"}, conformance::extension_of(flags.output))) {
    const auto is_plan = [](std::string_view head) { return head.starts_with("graph floor {"); };
    conformance::require_replaceable(flags.output, {"a floor's graph", is_plan});
    conformance::write_file(flags.output, map::floor_dot(plan));
  } else {
    map::floor_sheet(plan, fmt::format("Seed {}, storey {}", building.seed, flags.storey)).save_png(flags.output);
  }
  if (conformance::is_standard_output(flags.output)) return 0;
  fmt::print("{}: {} hallways, {}\n", conformance::printable(flags.output), plan.floor.hallways(),
             conformance::counted(plan.floor.junctions().size(), "junction"));
  return 0;
}

int play_floor(const FloorFlags& flags) {
  play::Terminal terminal;
  play::walk_floors(terminal, {.address = fmt::format("Building {}", flags.seed.value_or(1)),
                               .seed = flags.seed.value_or(1),
                               .floors = flags.floors,
                               .staircases = flags.staircases,
                               .elevators = flags.elevators,
                               .has_tube = flags.unlock == "all" || flags.unlock == "tube",
                               .has_hub_transport = flags.unlock == "all" || flags.unlock == "hub"});
  return 0;
}

}  // namespace

void add_floor_commands(Command& tycho, const Invocation&) {
  const auto flags = std::make_shared<FloorFlags>();

  Command map = tycho.command("map", "Draw what a generator makes").command("floor", "Draw a floor's graph");
  add_building_flags(map, *flags);
  map.integer("--storey", flags->storey, 0, floor::max_storey, "0 is the ground floor");
  map.integer("--hallways", flags->hallways, 0, floor::max_hallways, "2 or more; 0 leaves it to the seed");
  map.text("-o,--output", flags->output, "The PNG to write, or Graphviz DOT if it ends in .dot or .gv",
           Command::Need::required);
  map.action([flags] { return map_floor(*flags); });

  Command play = tycho.command("play", "Play in the terminal").command("floor", "Walk the floors of one building");
  add_building_flags(play, *flags);
  play.integer("--floors", flags->floors, 1, floor::max_storey + 1, "How many the building has");
  play.choice("--unlock", flags->unlock, {"all", "tube", "hub", "none"}, "The transport that is unlocked");
  play.action([flags] { return play_floor(*flags); });
}

}  // namespace tycho::cli
