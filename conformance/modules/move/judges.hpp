#pragma once

#include "conformance/runner/module.hpp"

// A result holds the whole body. So after a free choice, each move is still held to the bit, from where the subject
// itself left the body.
namespace tycho::conformance {

std::vector<Judge> move_judges();
Value move_judge_for(const Case& test, std::size_t step, const std::vector<Value>& results);

// Is the case's `step` one whose result its level leaves open, for a body that starts so?
bool is_open_step(const Case& test, std::size_t step, const Value& body);

}  // namespace tycho::conformance
