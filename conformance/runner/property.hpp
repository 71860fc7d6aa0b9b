#pragma once

#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "conformance/runner/judge/trial.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance {

// modules/MODULE/properties.cpp defines `std::vector<Property> MODULE_properties()`.
struct Property {
  std::string id;  // "MODULE/what-holds"
  std::vector<std::string> rules;
  Level level = Level::must;
  // Fills in the case's `given` and steps, staying inside what the spec defines. A want or a judge that it puts on a
  // step is checked as in any case.
  void (*generate)(Draw& draw, Case& test) = nullptr;
  // Reaches the answers by another road than the reference's, from the case alone: a saved failure is replayed by it.
  void (*oracle)(Trial& trial) = nullptr;
  // Each step with no want or judge must answer as the reference does, or satisfy Module::judge_for. The oracle then
  // has only to name the branches.
  bool against_reference = false;
  // The oracle's Trial::reached names. The tests fail if fewer than 2% of runs reach one.
  std::vector<std::string> branches;
  int runs = 300;

  std::string module() const { return id.substr(0, id.find('/')); }
};

}  // namespace tycho::conformance
