#include <fmt/format.h>

#include <charconv>
#include <memory>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "tools/cli/command.hpp"
#include "tools/map/dungeon_map.hpp"

namespace tycho::cli {
namespace {

using conformance::CannotRun;

struct MapFlags {
  std::optional<std::uint32_t> seed;
  dungeon::Options options;
  std::string rooms, side, loops, doors, output;
  map::DungeonLayers layers;
};

// "MIN,MAX", or one number for both.
template <typename Number>
void read_range(const char* flag, std::string_view text, dungeon::Range<Number>& range) {
  if (text.empty()) return;
  const auto read = [&](std::string_view digits, Number& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) {
      throw CannotRun(fmt::format("{} takes MIN,MAX or one number, not \"{}\"", flag, text));
    }
  };
  const std::size_t comma = text.find(',');
  read(text.substr(0, comma), range.min);
  read(comma == text.npos ? text : text.substr(comma + 1), range.max);
}

int map_dungeon(MapFlags flags) {
  read_range("--rooms", flags.rooms, flags.options.rooms);
  read_range("--side", flags.side, flags.options.side);
  read_range("--loops", flags.loops, flags.options.loops);
  read_range("--doors", flags.doors, flags.options.doors);
  const std::uint32_t seed = flags.seed.value_or(1);
  const dungeon::Level level = dungeon::generate(seed, flags.options);
  if (flags.output.empty()) {
    fmt::print("{}", map::dungeon_text(level, flags.layers));
  } else if (conformance::extension_of(flags.output) == ".txt") {
    conformance::require_replaceable(flags.output, {"a dungeon's map", map::opens_like_dungeon_text});
    conformance::write_file(flags.output, map::dungeon_text(level, flags.layers));
  } else {
    map::draw_dungeon(level, fmt::format("Dungeon {}", seed), flags.layers).save_png(flags.output);
  }
  return 0;
}

}  // namespace

void add_dungeon_commands(Command& tycho, const Invocation&) {
  const auto flags = std::make_shared<MapFlags>();
  Command command = tycho.command("map", "Draw what a generator makes").command("dungeon", "A level, as text or a PNG");
  command.seed("--seed", flags->seed, "The level's seed; 1 if left out");
  command.text("-o,--output", flags->output, "A PNG, or text if it ends in .txt; text on standard output if left out");
  command.flag("--triangulation", flags->layers.triangulation, "Show the triangulation of the rooms' centres");
  command.flag("--tree", flags->layers.tree, "Show the spanning tree, and the edges put back");
  command.integer("--width", flags->options.w, 3, dungeon::max_level_side, "In tiles");
  command.integer("--height", flags->options.h, 3, dungeon::max_level_side, "In tiles");
  command.text("--rooms", flags->rooms, "MIN,MAX rooms; 6,8 if left out");
  command.text("--side", flags->side, "MIN,MAX tiles along a room; 3,12 if left out");
  command.text("--loops", flags->loops, "MIN,MAX share of the spare edges put back; 0.1,0.15 if left out");
  command.text("--doors", flags->doors, "MIN,MAX share of the door sites that is chosen; 0.8,1 if left out");
  command.action([flags] { return map_dungeon(*flags); });
}

}  // namespace tycho::cli
