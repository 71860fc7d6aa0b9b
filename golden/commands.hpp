#pragma once

#include "conformance/runner/report/recorder.hpp"
#include "golden/scenes.hpp"

// What `tycho golden` and `tycho render` do. Each answers the exit code, or throws CannotRun.
namespace tycho::golden {

struct Options {
  std::string folder;  // Empty for the project's own.
  std::vector<std::string> only;
  conformance::ReportOptions reports;
  std::string program = "tycho";

  std::filesystem::path path() const { return folder.empty() ? own_folder() : std::filesystem::path(folder); }
  // The command that runs `golden VERB` on one scene.
  std::string command(const std::string& verb, const std::string& id) const;
};

// Holds each back end to the scene's goldens, and then the later ones to the first.
conformance::Outcome check_scene(const Scene& scene, const std::vector<Backend>& backends, const Options& options = {});
// It writes reports and failed pictures, and never a golden.
int check(const Options& options, const std::vector<Backend>& backends);

// Rewrites the goldens from `drawer`, for each scene on which `witness` agrees with it.
int update(const Options& options, const Backend& drawer, const Backend& witness);

// Writes the last picture that one scene reads, or its canvas if it reads none. It does not look at the goldens.
int render(const Options& options, const Backend& backend, const std::filesystem::path& out);

// The start of a run's record. Throws CannotRun for a scene that could never fail.
conformance::Results results_for(const Folder& folder, const std::vector<Scene>& scenes,
                                 const std::vector<Backend>& backends);
// An outcome for a fault that is not a wrong answer.
conformance::Outcome failure_of(const Scene& scene, std::vector<std::string> lines);

}  // namespace tycho::golden
