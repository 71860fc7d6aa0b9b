#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::golden {

// A step that reads a picture, and the file that holds what it should read.
struct Golden {
  std::size_t step;
  std::filesystem::path path;
  bool is_named;  // If not, the step has no want yet, and `path` is where `update` would put it.
};

// A render case whose golden pictures need not exist yet. Their steps have no want in `test`.
struct Scene {
  conformance::Case test;
  std::vector<Golden> goldens;
  // The suite's own pictures, the original's among them, judge the reference. So nothing redraws them, even in a copy.
  bool is_the_suites = false;
};

struct Folder {
  std::filesystem::path path;
  std::vector<Scene> scenes;
  std::vector<std::string> passed_over;  // JSON files of other kinds, and those in `out`.
  std::string digest;
};

std::filesystem::path own_folder();
// The render cases of one file, or of a folder apart from `out`. Throws CannotRun for a bad file, and if there is no
// scene.
Folder load_scenes(const std::filesystem::path& path, const std::filesystem::path& out = {});
// Those that match one of the patterns, or all if there is none. Throws CannotRun for a pattern that matches nothing.
std::vector<Scene> choose_scenes(const Folder& folder, const std::vector<std::string>& patterns);
// A line for each setting that a renderer must ignore, which is seldom what a scene's author meant.
std::vector<std::string> ignored_settings(const Scene& scene);

// The PNGs under `folder`, but for those of a folder `out` inside it.
std::vector<std::filesystem::path> pngs_apart_from(const std::filesystem::path& out,
                                                   const std::filesystem::path& folder);

// A broken case file is still `cases`.
enum class JsonKind { cases, report, other };
JsonKind kind_of_json(const std::string& text);

}  // namespace tycho::golden
