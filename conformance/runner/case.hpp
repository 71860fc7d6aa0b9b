#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tycho/protocol/json.hpp"
#include "tycho/protocol/picture.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::conformance {

using protocol::BadValue;
using protocol::is_picture;
using protocol::list;
using protocol::max_picture_pixels;
using protocol::max_picture_side;
using protocol::Member;
using protocol::object;
using protocol::parse_json;
using protocol::Picture;
using protocol::picture_from;
using protocol::to_brief_json;
using protocol::to_json;
using protocol::to_value;
using protocol::Value;

enum class Level { must, lockstep };

// Pictures are in their wire form here, {"$image": ...}, wherever they stand.
struct Step {
  std::string op;
  Value args = list();
  std::optional<Value> want;
  Value judge;                     // {name: parameters}, or null.
  Value tolerance;                 // Null for the defaults.
  std::vector<std::string> rules;  // Narrower than the case's, where given.
};

struct Case {
  std::string id;
  std::string module;
  std::vector<std::string> rules;
  std::string note;
  Level level = Level::must;
  Value given = object();
  std::vector<Step> steps;
  std::string file;  // Empty for a generated case.

  // Appends a call.
  Step& add(std::string op, std::initializer_list<Value> args = {});
};

// What an adapter is sent: no want, judge, tolerance or rules.
Value request_for(const Case& test);

bool is_refusal(const Value& result);
bool is_unsupported(const Value& result);
// {"$error": true}
Value any_refusal();

}  // namespace tycho::conformance
