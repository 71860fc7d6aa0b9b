#pragma once

#include <optional>
#include <vector>

#include "tycho/game/state.hpp"

namespace tycho::game {

// The messages of one command, in order.
using Said = std::vector<Message>;

// The roguelike. A way is one of `eight_ways`. A refused command changes nothing.
class Game {
 public:
  // From setup.hpp or save.hpp. A state that is not sound is refused.
  explicit Game(State state);

  Said move(Tile way);
  Said wait();
  // Each of these two prompts for a direction. Until `direction` or `cancel` answers it, the commands above are
  // refused.
  void open();
  void close();
  Said direction(Tile way);
  void cancel();
  void quit();

  const State& state() const { return state_; }
  const Entity& character() const { return state_.entities.get(character_); }
  // What the character sees now, in reading order.
  std::vector<Tile> visible() const;
  std::optional<Id> find(Kind kind, Tile tile) const;

 private:
  void require_playing() const;
  void require_prompt(bool wanted) const;
  bool has_creature(Tile tile) const { return find(Kind::gormlak, tile) || tile == character().at; }
  bool wound(Id creature);
  void look_around();
  void let_gormlaks_act(Said& said);
  Said end_turn(Said said);
  Said say(Said said);

  State state_;
  // Both follow from the entities.
  Id character_ = 0;
  WallMap barriers_;
};

}  // namespace tycho::game
