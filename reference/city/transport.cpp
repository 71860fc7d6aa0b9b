#include "tycho/city/transport.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

constexpr std::array<std::string_view, 13> transport_names{"walk",  "cross",   "taxi",     "subway",   "tube",
                                                           "hub",   "helipad", "helipad2", "helipad3", "train",
                                                           "metro", "vhst",    "core"};

}  // namespace

std::string_view name(Transport transport) { return transport_names[static_cast<std::size_t>(transport)]; }

Transport transport_named(std::string_view word) {
  const auto found = std::ranges::find(transport_names, word);
  if (found != transport_names.end()) return static_cast<Transport>(found - transport_names.begin());
  throw Refusal("there is no transport called \"" + std::string(word) + "\"");
}

int top_level(Transport transport) {
  switch (transport) {
    case Transport::taxi:
    case Transport::subway:
    case Transport::helipad:
    case Transport::helipad2:
    case Transport::helipad3:
    case Transport::metro: return 3;
    default: return 1;
  }
}

Levels Levels::all(int level) {
  Levels levels;
  for (const Transport transport : lockable_transports) levels.set(transport, std::min(level, top_level(transport)));
  return levels;
}

void Levels::require(Transport transport) const {
  if (is_unlocked(transport)) return;
  throw Refusal(std::string(name(transport)) + " is locked: unlock it with Wildcards at its office");
}

// [city.level.range]
Levels& Levels::set(Transport transport, int level) {
  if (transport < lockable_transports.front()) throw Refusal(std::string(name(transport)) + " has no levels");
  if (level < 0 || level > top_level(transport)) {
    throw Refusal(std::string(name(transport)) + " has levels 0 to " + std::to_string(top_level(transport)) + ", not " +
                  std::to_string(level));
  }
  levels_[static_cast<std::size_t>(transport)] = level;
  return *this;
}

}  // namespace tycho::city
