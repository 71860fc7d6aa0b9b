#include <fmt/format.h>

#include <memory>
#include <random>

#include "conformance/runner/load/files.hpp"
#include "tools/cli/command.hpp"
#include "tools/play/game_loop.hpp"
#include "tycho/game/setup.hpp"

namespace tycho::cli {
namespace {

struct PlayFlags {
  std::optional<std::uint32_t> seed;
  std::string load, save;
};

std::string play_dungeon(const PlayFlags& flags) {
  if (flags.load.empty()) {
    const std::uint32_t seed = flags.seed ? *flags.seed : std::random_device()();
    return play::play_game(game::Game(game::generate_state(seed)), {flags.save.empty() ? "dungeon.save" : flags.save},
                           fmt::format("Welcome to dungeon {}. Beware of the gormlaks.", seed));
  }
  if (flags.seed) throw conformance::CannotRun("--seed starts a new game, so it cannot go with --load");
  play::SaveFile file{flags.load};
  game::Game loaded = play::load_game(file);
  if (!flags.save.empty() && flags.save != flags.load) file = {flags.save};
  return play::play_game(std::move(loaded), file, "Welcome back. ");
}

}  // namespace

void add_game_commands(Command& tycho, const Invocation&) {
  const auto flags = std::make_shared<PlayFlags>();
  Command command = tycho.command("play", "Play in the terminal").command("dungeon", "The roguelike. ? lists its keys");
  command.seed("--seed", flags->seed, "The level's seed; random if left out");
  command.text("--load", flags->load, "Go on from this save");
  command.text("--save", flags->save, "Where S saves; the loaded file, or else dungeon.save, if left out");
  command.action([flags] {
    fmt::print("{}\n", play_dungeon(*flags));
    return 0;
  });
}

}  // namespace tycho::cli
