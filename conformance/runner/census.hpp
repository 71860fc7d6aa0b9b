#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/check.hpp"
#include "conformance/runner/load/case_file.hpp"

namespace tycho::conformance {

// What a run can tell of a listed id that the suite does not have, and whose entry names no file.
KnownFailures::Fate fate_of_unknown(const Suite& suite, const std::vector<std::string>& retired,
                                    const Selection& selection, const std::string& id);

// What a run of `check` can tell of the cases that the expectations name.
class Census {
 public:
  Census(const Suite& suite, const CheckOptions& options, const CaseSet& loaded);
  KnownFailures::Fate fate_of(const std::string& id, const std::filesystem::path& file);

 private:
  const Suite& suite_;
  const CheckOptions& options_;
  std::set<std::string> loaded_ids_, own_ids_;
  std::vector<std::string> retired_ids_;
  std::set<std::filesystem::path> loaded_files_;
};

}  // namespace tycho::conformance
