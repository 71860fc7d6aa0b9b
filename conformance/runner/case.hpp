#pragma once

#include <cstddef>
#include <memory>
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

// A change to a result before it is sent back, such as a save's format raised. It throws for a result that is wrong.
struct Alteration {
  std::string name;
  Value (*apply)(const Value& result) = nullptr;
};

// The subject's own result of a step of an earlier request, sent as a last argument.
struct Reuse {
  std::size_t step = 0;  // From 0.
  Alteration altered;
};

// Pictures are in their wire form here, {"$image": ...}, wherever they stand.
struct Step {
  std::string op;
  Value args = list();
  std::optional<Value> want;
  Value judge;                     // {name: parameters}, or null.
  Value tolerance;                 // Null for each pixel's own leeway.
  int tone_beside_leeway = 2;      // With no tolerance, any pixel may also be this far off. No file states it.
  Value mask;                      // [[x, y, w, h], …] of the picture that are not compared, or null.
  std::vector<std::string> rules;  // Narrower than the case's, where given.
  bool fresh = false;              // It and those after it go to a newly started adapter, which begins from `given`.
  std::optional<Reuse> reuse;
  std::optional<Value> given;  // It and those after it go as a request of their own, which begins from this.

  bool starts_again() const { return fresh || given; }
  bool is_checked() const { return want || !judge.is_null(); }
};

struct Case {
  std::string id;
  std::string module;
  std::vector<std::string> rules;
  std::string note;
  Level level = Level::must;
  Value given = object();
  std::vector<Step> steps;
  std::string file;   // Empty for a generated case.
  double weight = 1;  // How many timeouts it is given: an importer may have work that cannot be cut smaller.

  // Appends a call.
  Step& add(std::string op, std::initializer_list<Value> args = {});
};

using SharedCase = std::shared_ptr<const Case>;

// The first step of the request that holds `step`, and what that request begins from.
std::size_t start_of_request(const Case& test, std::size_t step);
const Value& given_at(const Case& test, std::size_t step);

// What an adapter is sent, from the step `first` until one starts again: no want, judge, tolerance, mask or rules.
Value request_for(const Case& test, std::size_t first = 0);
// The request that follows the results so far, or nothing once each step has one. Where a result cannot be sent back,
// the steps that are left are given `$unsupported`.
std::optional<Value> next_request(const Case& test, std::vector<Value>& results);
// The case with each result that was sent back among its step's arguments.
Case as_sent(Case test, const std::vector<Value>& results);

// {name: parameters}
Value judge_named(const std::string& name, Value parameters = object());

bool is_refusal(const Value& result);
bool is_unsupported(const Value& result);
// {"$error": true}
Value any_refusal();

}  // namespace tycho::conformance
