#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tycho/protocol/value.hpp"

namespace tycho::protocol {

inline constexpr std::size_t max_json_depth = 100;

// Text that is not JSON, repeats a key or nests too deep.
class BadJson : public Refusal {
 public:
  BadJson(const std::string& why, Value read_so_far) : Refusal(why), partial(std::move(read_so_far)) {}
  // All that came before the fault, with its open lists and objects closed: it tells where the fault is.
  Value partial;
};

// A byte-order mark is skipped.
Value parse_json(std::string_view text);
// One line. Numbers have the digits that tell them from their neighbours.
std::string to_json(const Value& value);
// The same in ASCII, for a reader that has another locale, or that takes U+2028 for the end of a line.
std::string to_ascii_json(const Value& value);
// As to_json, but cut to about `width` bytes and ended with "…".
std::string to_brief_json(const Value& value, std::size_t width);
std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace tycho::protocol
