#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/load/spec.hpp"
#include "conformance/runner/module.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {

// What the runner is told of the modules. It names none of them itself.
struct Suite {
  std::vector<Module> modules;
  std::vector<Property> properties;
  std::vector<Rule> rules;

  // Null where there is none.
  const Module* module(std::string_view name) const;
  const Property* property(std::string_view id) const;
  const Rule* rule(std::string_view id) const;

  std::vector<std::string> module_names() const;
  std::vector<std::string> rule_ids() const;
};

// The suite as it is shipped. Defined in modules/catalogue.cpp.
const Suite& shipped_suite();

// "spec", "conformance/cases" or another of the project's folders, found from the running program, built or installed.
std::filesystem::path shipped_folder(std::string_view name);

// The ids of cases and properties that the suite once had, from each module's retired.txt.
std::vector<std::string> retired_ids(const Suite& suite);

}  // namespace tycho::conformance
