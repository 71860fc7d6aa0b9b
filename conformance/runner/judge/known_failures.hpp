#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "conformance/runner/load/expectations.hpp"
#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

struct ExpectOptions {
  std::string path;  // Empty where nothing is listed.
  bool update = false;
  bool accept_crashes = false;  // With timeouts and broken lines.
};

// Holds a run's outcomes to one list of the expectations. A listed failure becomes `expected`, a listed pass
// `unexpected-pass`, and any other departure from the list a `surprise`. When updating, the list follows the outcomes.
class KnownFailures {
 public:
  using List = Expectations::List Expectations::*;

  // When it is to be updated, the file need not exist. Throws CannotRun.
  KnownFailures(const ExpectOptions& options, List list);

  // As it was read. Null where there is none.
  const Listed* find(const std::string& id) const;
  // Whether the property is listed with no causes, so that its first failure settles the matter.
  bool excuses_any_cause(const std::string& id) const;

  // This run cannot replay the cause's witness, so the cause stays listed as it is.
  void set_aside(const std::string& id, const Cause& cause) { set_aside_.emplace(id, cause); }

  void apply_to_case(Outcome& outcome);
  void apply_to_witness(Outcome& outcome, const ListedCause& listed) const;
  void apply_to_new_cause(Outcome& outcome) const;
  // Once its causes have been applied. With the usual seed and runs, a property that passes is taken to be mended.
  void apply_to_property(Outcome& outcome, bool usual_runs);

  // What a run can tell of a listed id that it has no outcome for. `file` is empty where the entry names none.
  enum class Fate { unseen, exists, retired, gone };
  using FateOf = std::function<Fate(const std::string& id, const std::filesystem::path& file)>;
  // Enters in the results the entries that are gone, and the modules that dropped out. When updating, it drops the
  // former.
  void review(Results& results, const FateOf& fate_of);

  // Makes this run's changes to the file as it is now. Answers what changed, for a person.
  std::vector<std::string> save() const;

 private:
  bool accepts(Outcome& outcome, bool is_listed_so) const;
  std::string file_entry_for(const std::string& case_file) const;
  std::filesystem::path file_of(const Listed& entry) const;

  ExpectOptions options_;
  List list_;
  Expectations::List entries_;
  std::map<std::string, std::optional<Listed>> changes_;  // An empty one is dropped.
  std::set<std::pair<std::string, Cause>> set_aside_;
};

}  // namespace tycho::conformance
