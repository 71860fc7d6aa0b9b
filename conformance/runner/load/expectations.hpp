#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/judge/cause.hpp"

// The file of an implementation's known failures, as tools/cli/README.md describes it.
namespace tycho::conformance {

struct ListedCause {
  Cause cause;
  std::string pin, reason;
  Value witness;  // {given, steps}, as in a case file.
  bool operator==(const ListedCause&) const = default;
};

// What is left out of an entry is not held against a failure.
struct Listed {
  std::optional<Status> status;
  std::optional<std::size_t> step;
  std::string pin;
  std::string file;  // Of a case that is not the suite's, from the expectations' folder.
  std::string reason;
  std::vector<ListedCause> causes;  // Of a property.
  bool operator==(const Listed&) const = default;
};

struct Expectations {
  using List = std::map<std::string, Listed>;
  Value note;
  List cases, properties;
  bool operator==(const Expectations&) const = default;
};

// Of any format so far. An empty file lists nothing. Throws CannotRun.
Expectations read_expectations(const std::filesystem::path& path);
std::string format_expectations(const Expectations& expectations);

}  // namespace tycho::conformance
