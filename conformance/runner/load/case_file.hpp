#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/case.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

inline constexpr int case_file_format = 1;

struct CaseFile {
  Value document;           // As it was written.
  std::vector<Case> cases;  // In the same order.
};

// With `named`, a step's want stays {"$png": path}, and that file need not exist. With `unread`, so does every picture.
enum class WantedPictures { read, named, unread };

// One of a file's "cases", with its pictures unread. Throws CannotRun.
Case case_from(const Suite& suite, const Value& entry, const std::filesystem::path& path, std::size_t index = 0);

// These check keys and ops, never values. They throw CannotRun, naming the file, the case and the step.
CaseFile parse_case_file(const Suite& suite, std::string_view text, const std::filesystem::path& path,
                         WantedPictures pictures = WantedPictures::read);
CaseFile load_case_file(const Suite& suite, const std::filesystem::path& path,
                        WantedPictures pictures = WantedPictures::read);

struct CaseSet {
  std::vector<Case> cases;
  std::vector<std::filesystem::path> files;  // All that the cases come from: case files, pictures and maps.
  std::vector<std::string> file_faults;      // As in Imported.
  std::string digest;                        // Of `files`.
};

struct CaseSearch {
  // Files and folders that lie among the cases and are none, such as this run's reports.
  std::vector<std::string> except;
  // Saves parsing those of the suite's own files that cannot hold a wanted case. The digest still covers them.
  std::function<bool(const std::string& module, std::string_view text)> may_hold;
};

// Case files, files that a module imports, and folders of them. With no path, the suite's own. Ids are unique.
CaseSet load_cases(const Suite& suite, const std::vector<std::string>& paths,
                   WantedPictures pictures = WantedPictures::read, const CaseSearch& search = {});

}  // namespace tycho::conformance
