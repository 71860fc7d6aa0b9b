#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::golden {

// A step that reads a picture, and the file that holds what it should read.
struct Golden {
  std::size_t step;
  std::filesystem::path path;  // Empty where the step has no want.
};

// A render case whose golden pictures need not exist yet. Their steps have no want in `test`.
struct Scene {
  conformance::Case test;
  std::vector<Golden> goldens;
};

struct Folder {
  std::filesystem::path path;
  std::vector<Scene> scenes;
  std::vector<std::filesystem::path> files;  // The case files, and the pictures that they name.
  std::string digest;
};

std::filesystem::path own_folder();
// The render cases of a folder, or of one file. Throws CannotRun for a bad file, and if there is no scene.
Folder load_scenes(const std::filesystem::path& path);
// Those that match one of the patterns, or all if there is none. Throws CannotRun for a pattern that matches nothing.
std::vector<Scene> choose_scenes(const Folder& folder, const std::vector<std::string>& patterns);

// One of the reference's renderers.
struct Backend {
  std::string name;
  protocol::Binding binding;
  conformance::Reply draw(const conformance::Case& test) const;
};

// "software" or "gl". Throws, with the cause, where there is no GL.
Backend open_backend(const std::string& name);

// The scene with a reply's pictures in place of its goldens.
conformance::Case wanting(const Scene& scene, const conformance::Reply& reply);
// Judges a reply. A failure's first line is `what`, which says what was held to what.
conformance::Outcome hold(const conformance::Case& test, const conformance::Reply& reply, const std::string& what);

}  // namespace tycho::golden
