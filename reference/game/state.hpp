#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "tycho/common/random.hpp"
#include "tycho/game/brain.hpp"
#include "tycho/game/entity_map.hpp"
#include "tycho/sight/view.hpp"

namespace tycho::game {

inline constexpr int max_map_side = 256;
inline constexpr int max_gormlaks = 1000;
inline constexpr int character_hitpoints = 10;
inline constexpr int gormlak_hitpoints = 5;
inline constexpr int messages_kept = 20;

enum class Status : std::uint8_t { playing, dead, quit };
enum class Prompt : std::uint8_t { none, open, close };
enum class Message : std::uint8_t {
  blocked,
  hit,
  killed,
  hurt,
  died,
  opened,
  closed,
  no_door,
  already_open,
  already_shut,
  in_the_way,
};

// The spec's word for each value, in the order of its enum.
inline constexpr std::array<std::string_view, 4> kind_words{"wall", "door", "character", "gormlak"};
inline constexpr std::array<std::string_view, 3> status_words{"playing", "dead", "quit"};
inline constexpr std::array<std::string_view, 3> prompt_words{"none", "open", "close"};
inline constexpr std::array<std::string_view, 11> message_words{"blocked",      "hit",          "killed",    "hurt",
                                                                "died",         "opened",       "closed",    "no-door",
                                                                "already-open", "already-shut", "in-the-way"};

inline std::string_view word_for(Kind kind) { return kind_words[static_cast<int>(kind)]; }
inline std::string_view word_for(Status status) { return status_words[static_cast<int>(status)]; }
inline std::string_view word_for(Prompt prompt) { return prompt_words[static_cast<int>(prompt)]; }
inline std::string_view word_for(Message message) { return message_words[static_cast<int>(message)]; }

// All that a game is, and so all that a save holds.
struct State {
  int w = 0, h = 0;
  EntityMap entities;
  std::map<Id, Brain> brains;  // One for each gormlak.
  Random random{0};
  sight::Revealed revealed;
  std::int64_t turn = 0;
  Status status = Status::playing;
  Prompt prompt = Prompt::none;
  std::vector<Message> messages;  // The latest, oldest first.

  bool operator==(const State&) const = default;
};

void require_map_size(int w, int h);

// Refuses a state that breaks the game's own laws, naming what is wrong.
void require_sound(const State& state);

}  // namespace tycho::game
