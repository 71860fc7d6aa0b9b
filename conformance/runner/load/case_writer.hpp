#pragma once

#include <filesystem>
#include <string>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// A case as a file holds it.
Value entry_for(const Case& test);

// A case file's text, one step a line.
std::string format_case_file(const Value& document);
// The same for a file of just these entries.
std::string format_cases(const std::vector<Value>& entries);

// Writes each picture in the value to a PNG beside the case file, and names it there instead. Pictures are named by
// their contents, so none that exists is replaced by another.
Value store_pictures(const Value& value, const std::filesystem::path& case_file, const std::string& case_id);

void save_cases(const std::vector<Case>& cases, const std::filesystem::path& path);
// Eight digits that stand for what the cases ask and want, whatever they are called.
std::string fingerprint_of(const std::vector<Case>& cases);

}  // namespace tycho::conformance
