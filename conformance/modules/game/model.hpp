#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/dungeon/graph.hpp"

// The referee's own account of a game: a picture of the map and a list of gormlaks, with no entity map and no chance.
namespace tycho::conformance::tiles {

struct Gormlak {
  int id;
  Tile at;
  int hitpoints = 5;
  std::optional<Tile> goal;
};

struct Model {
  // As a `given` draws it.
  explicit Model(std::vector<std::string> rows);

  bool has_door(Tile tile) const;
  bool has_gormlak(Tile tile) const;
  bool is_free(Tile tile) const { return !barriers.wall(tile) && tile != at && !has_gormlak(tile); }
  void set_door(Tile tile, bool open);
  // To be called whenever the character's view may have changed.
  void glance() { glances.emplace(at, open_doors); }

  Tiles seen_by(Tile eye) const;
  Tiles revealed() const;
  Value report(const std::vector<std::string>& said) const;
  Value world() const;

  std::vector<std::string> first_rows;
  Map barriers;
  Tiles open_doors;
  Tile at;
  int hitpoints = 10, turn = 0;
  std::string status = "playing", prompt = "none";
  std::vector<Gormlak> gormlaks;
  std::vector<std::string> messages;         // All of them.
  std::set<std::pair<Tile, Tiles>> glances;  // Where the character has stood, with which doors open.
};

}  // namespace tycho::conformance::tiles
