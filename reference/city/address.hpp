#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tycho/city/city.hpp"

namespace tycho::city {

// Each in alphabetical order, without its "Street" or "Avenue".
extern const std::array<std::string_view, full_size> horizontal_names, vertical_names;

struct Streets {
  std::vector<std::string> horizontal;  // By block y: "Alder Street".
  std::vector<std::string> vertical;    // By block x: "Anvil Avenue".
};
Streets streets(const City& city);

// "1207 Alder Street". Refuses a position that does not exist.
std::string address(const City& city, Position position);
// The reverse, in capitals or small letters. Refuses, with the reason, what is no building's address.
Position locate(const City& city, std::string_view text);

}  // namespace tycho::city
