#pragma once

#include "conformance/runner/run.hpp"
#include "golden/renderers.hpp"

// What `tycho golden`, `tycho render` and `tycho diff` do. Each answers the exit code, or throws CannotRun.
namespace tycho::golden {

struct Options {
  std::string folder;  // Empty for the project's own.
  std::vector<std::string> only;
  std::string backend;  // Empty for both, or for an adapter.
  conformance::AdapterOptions adapter;
  bool leeway = false;  // Even the renderer that drew a golden has it.
  conformance::ReportOptions reports;
  conformance::Invocation invocation;

  bool lockstep = false;  // For `check`.

  // For `update`.
  std::vector<std::string> pictures;  // Each is PATH or PATH@DIGEST.
  bool dry_run = false, prune = false;

  std::filesystem::path path() const { return folder.empty() ? own_folder() : std::filesystem::path(folder); }
};

// Holds each renderer to the goldens, and the later ones to the first. It never writes a golden.
int check(const Options& options, const Renderers& renderers);

// Rewrites the goldens from the first renderer, for each scene on which the others agree with it.
int update(const Options& options, const Renderers& renderers);

// Writes the last picture that one scene reads, or its canvas if it reads none. It does not look at the goldens.
int render(const Options& options, const Renderer& renderer, const std::filesystem::path& out);

struct DiffOptions {
  std::string want, got;  // Two PNGs or two folders. With no `got`, a folder of NAME.want.png and NAME.got.png.
  int tone = 0, pixels = 0;
  conformance::ReportOptions reports;
};
int diff(const DiffOptions& options);

}  // namespace tycho::golden
