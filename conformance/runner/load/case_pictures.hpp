#pragma once

#include <filesystem>
#include <vector>

#include "conformance/runner/load/case_file.hpp"

namespace tycho::conformance {

// Puts each picture in place of its {"$png": path}. Throws CannotRun, naming the file, the case and the step.
void read_pictures(std::vector<Case>& cases, WantedPictures pictures = WantedPictures::read);
// The files that a case names so, whether they exist or not.
std::vector<std::filesystem::path> pictures_named_in(const Case& test);

}  // namespace tycho::conformance
