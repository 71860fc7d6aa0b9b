#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

// The city by another road than the reference's. Each building is a lot on one big sheet, 26 lots to a block's side,
// and a ride is a question about two places, where the reference lists what leads from one.
namespace tycho::conformance::city_model {

struct Lot {
  int x, y;
  bool operator==(const Lot&) const = default;
};
inline constexpr int block_lots = 26;
inline constexpr std::array<const char*, 4> directions{"north", "east", "south", "west"};
inline constexpr std::array<const char*, 11> lockable{"taxi",     "subway", "tube",  "hub",  "helipad", "helipad2",
                                                      "helipad3", "train",  "metro", "vhst", "core"};
inline constexpr std::int64_t last_seed = 0xffffffff;

// A direction's index in `directions`.
int heading_of(const std::string& direction);
int top_level(const std::string& transport);
// Levels are as on the wire.
bool are_in_range(const Value& levels);
const Value& all_unlocked();
// Whether a `given` keeps the rules and the reference's limits.
bool is_accepted(const Value& given);

struct Sale {
  std::string transport;
  int level, price, range;
};
// What each office sells, in their order.
const std::vector<Sale>& sales();

struct Place {
  enum Kind { building, station, helipad, core };
  int x = 0, y = 0;
  Kind kind = building;
  int number = 0;  // Of a building.
  char track = 0;  // 'h' or 'v' aboard the subway.

  bool is_in_street() const { return kind == building && track == 0; }
  auto operator<=>(const Place&) const = default;
};
// Numbers far outside any city are brought nearer.
Place place_of(const Value& place);
Value value_of(const Place& spot);
Lot lot_of(const Place& building);

struct Hop {
  const char* by;
  Place to;
  int time;
  const char* rule;
};

// A walk's end, and the index in `directions` of its last step.
struct Walked {
  Place to;
  int heading;
};

struct Departure {
  const char* by;
  Place arrival;
  int time;
};

class Town {
 public:
  explicit Town(const Value& given);
  const int size;

  bool has(const Place& spot) const;
  // All that a block has: buildings, stops, station and helipad.
  std::vector<Place> places_in(int x, int y) const;
  std::optional<Walked> walk(const Place& from, int heading, int amount) const;
  std::optional<Place> cross(const Place& from, int heading) const;

  // `levels` is as on the wire.
  std::vector<Hop> hops_between(const Place& from, const Place& to, const Value& levels) const;
  std::vector<Hop> hops_from(const Place& from, const Value& levels) const;
  // The same, given the `places_in` of its block.
  std::vector<Hop> hops_from(const Place& from, const std::vector<Place>& own_block, const Value& levels) const;

  Departure departure(const std::string& link) const;
  bool leaves_from(const std::string& link, const Place& place) const;

 private:
  bool has(Lot lot) const;
  void join_on_ground(const Place& a, const Place& b, std::vector<Hop>& hops) const;
  void join_by_subway(const Place& a, const Place& b, std::vector<Hop>& hops) const;
  void join_by_air(const Place& a, const Place& b, std::vector<Hop>& hops) const;
  void join(const Place& from, const Place& to, std::vector<Hop>& hops) const;
};

// The rule that a ride by that transport falls under first.
std::string rule_for(const std::string& transport);

}  // namespace tycho::conformance::city_model
