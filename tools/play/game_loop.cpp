#include "tools/play/game_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "tools/play/game_screen.hpp"
#include "tycho/common/refusal.hpp"
#include "tycho/game/save.hpp"

namespace tycho::play {
namespace {

using conformance::CannotRun;
using game::Prompt;
using game::Status;

// With Num Lock off, the number pad's corners arrive as Home, Page Up, End and Page Down.
std::optional<Tile> way_for(int pressed) {
  constexpr std::array<std::array<int, 3>, 8> keys{{{'y', '7', key::home},
                                                    {'k', '8', key::up},
                                                    {'u', '9', key::page_up},
                                                    {'h', '4', key::left},
                                                    {'l', '6', key::right},
                                                    {'b', '1', key::end},
                                                    {'j', '2', key::down},
                                                    {'n', '3', key::page_down}}};
  for (std::size_t way = 0; way < keys.size(); ++way) {
    if (std::ranges::count(keys[way], pressed) > 0) return eight_ways[way];
  }
  return std::nullopt;
}

class Player {
 public:
  Player(game::Game game, SaveFile file, std::string greeting)
      : game_(std::move(game)), file_(std::move(file)), notice_(std::move(greeting)), kept_(game_.state()) {}

  std::string play() {
    while (game_.state().status == Status::playing) {
      const Prompt prompt = game_.state().prompt;
      const int pressed = ask(prompt == Prompt::none
                                  ? notice_
                                  : fmt::format("{}Which way do you {}? (Escape cancels)", notice_, word_for(prompt)));
      notice_.clear();
      obey(pressed);
    }
    if (game_.state().status == Status::quit) return fmt::format("You quit on turn {}.", game_.state().turn);
    // Not any key: the player may still be hammering a direction.
    while (ask(notice_ + "The game is over. Press q to leave.") != 'q') continue;
    return fmt::format("A gormlak killed you on turn {}.", game_.state().turn);
  }

 private:
  template <typename Draw>
  int read_key_after(Draw draw) {
    int pressed = key::resized;
    while (pressed == key::resized) {
      draw();
      pressed = terminal_.read_key();
    }
    return pressed;
  }

  int ask(const std::string& notice) {
    return read_key_after([&] { draw_game(terminal_, game_, notice); });
  }

  // Capitals, since y and n are also moves.
  bool confirms(const std::string& question) { return ask(question + " Y for yes, any other key for no.") == 'Y'; }

  void obey(int pressed) {
    const std::optional<Tile> way = way_for(pressed);
    if (pressed == '?') {
      read_key_after([&] { draw_game_keys(terminal_); });
    } else if (pressed == 'S') {
      save();
    } else if (pressed == 'q') {
      if (is_kept() || confirms("Quit without saving?")) game_.quit();
    } else if (game_.state().prompt != Prompt::none) {
      if (way) notice_ = sentences_for(game_.direction(*way));
      if (pressed == key::escape) game_.cancel();
    } else if (way) {
      notice_ = sentences_for(game_.move(*way));
    } else if (pressed == '.' || pressed == '5') {
      notice_ = sentences_for(game_.wait());
    } else if (pressed == 'o') {
      game_.open();
    } else if (pressed == 'c') {
      game_.close();
    } else {
      notice_ = "That key does nothing. ? lists the keys.";
    }
  }

  // Whether quitting loses nothing. Another game may have saved over ours.
  bool is_kept() const { return game_.state() == kept_ && (!file_.bytes || file_holds_ours()); }

  bool file_holds_ours() const {
    try {
      return file_.bytes && conformance::read_file(file_.path, file_.bytes->size()) == *file_.bytes;
    } catch (const CannotRun&) {
      return false;
    }
  }

  // What the player must agree to first; empty where nothing would be lost.
  std::string question_before_saving() const {
    std::error_code unknown;
    if (!std::filesystem::exists(file_.path, unknown) || file_holds_ours()) return "";
    return fmt::format("{}Replace {}?", file_.bytes ? "It has changed. " : "", file_.path.string());
  }

  // A save that fails must not end the game that it was meant to keep.
  void save() {
    const std::string name = file_.path.string(), bytes = game::save(game_);
    try {
      if (const std::string question = question_before_saving(); !question.empty() && !confirms(question)) {
        notice_ = "Not saved. ";
        return;
      }
      conformance::write_file(file_.path, bytes);
    } catch (const CannotRun& error) {
      notice_ = fmt::format("Not saved: {}. ", error.what());
      return;
    }
    file_.bytes = bytes;
    kept_ = game_.state();
    notice_ = "Saved to " + name + ". ";
  }

  Terminal terminal_;
  game::Game game_;
  SaveFile file_;
  std::string notice_;
  game::State kept_;  // As it was at the start, or at the last save.
};

}  // namespace

game::Game load_game(SaveFile& file) {
  // Stored without compression, the largest save is a little longer than its JSON.
  file.bytes = conformance::read_file(file.path, 2 * game::max_inflated_bytes);
  try {
    return game::load(*file.bytes);
  } catch (const Refusal& refusal) {
    throw CannotRun(fmt::format("cannot load {}: {}", file.path.string(), refusal.what()));
  }
}

std::string play_game(game::Game game, SaveFile file, const std::string& greeting) {
  return Player(std::move(game), std::move(file), greeting).play();
}

}  // namespace tycho::play
