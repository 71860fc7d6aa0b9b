#pragma once

#include <filesystem>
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
  std::string digest;       // Of the text and of each picture read.
};

// With `named`, a step's want stays {"$png": path}, and that file need not exist.
enum class WantedPictures { read, named };

// These check keys and ops, never values. They throw CannotRun, naming the file, the case and the step.
CaseFile parse_case_file(const Suite& suite, std::string_view text, const std::filesystem::path& path,
                         WantedPictures pictures = WantedPictures::read);
CaseFile load_case_file(const Suite& suite, const std::filesystem::path& path,
                        WantedPictures pictures = WantedPictures::read);

struct CaseSet {
  std::vector<Case> cases;
  std::string digest;
};

// Case files, files that a module imports, and folders of them. With no path, the suite's own. Ids are unique.
CaseSet load_cases(const Suite& suite, const std::vector<std::string>& paths,
                   WantedPictures pictures = WantedPictures::read);

}  // namespace tycho::conformance
