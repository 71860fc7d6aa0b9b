#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"
#include "golden/commands.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

// Throws CannotRun for a golden that is missing or damaged.
Case with_goldens(const Scene& scene) {
  Case test = scene.test;
  for (const Golden& golden : scene.goldens) {
    if (golden.path.empty())
      throw CannotRun(fmt::format("step {} reads a picture, but has no golden", golden.step + 1));
    test.steps[golden.step].want = to_value(read_png(golden.path));
  }
  return test;
}

Outcome first_fault(const Scene& scene, const Case& test, const std::vector<Backend>& backends) {
  std::vector<Reply> replies;
  Outcome outcome;
  for (const Backend& backend : backends) {
    replies.push_back(backend.draw(test));
    outcome = hold(test, replies.back(), backend.name + " against the golden:");
    if (outcome.fails_run()) return outcome;
  }
  for (std::size_t other = 1; other < backends.size() && !outcome.fails_run(); ++other) {
    outcome =
        hold(wanting(scene, replies[0]), replies[other], backends[other].name + " against " + backends[0].name + ":");
  }
  return outcome;
}

}  // namespace

std::string Options::command(const std::string& verb, const std::string& id) const {
  std::vector<std::string> words{program, "golden", verb, "--only", id};
  if (!folder.empty()) words.insert(words.begin() + 3, folder);
  return shell_command(words);
}

Results results_for(const Folder& folder, const std::vector<Scene>& scenes, const std::vector<Backend>& backends) {
  for (const Scene& scene : scenes) {
    const auto is_checked = [](const Step& step) { return step.want || !step.judge.is_null(); };
    if (scene.goldens.empty() && std::ranges::none_of(scene.test.steps, is_checked)) {
      throw CannotRun(
          fmt::format(R"({}, case {}: it reads no picture; end it with {{"op": "read", "args": ["canvas"]}})",
                      scene.test.file, scene.test.id));
    }
  }
  std::vector<std::string> names;
  for (const Backend& backend : backends) names.push_back(backend.name);
  return {
      .noun = "scene", .digest = folder.digest, .implementation = {joined(names, " and "), suite_version, {"render"}}};
}

Outcome failure_of(const Scene& scene, std::vector<std::string> lines) {
  const Case& test = scene.test;
  return {.id = test.id,
          .module = test.module,
          .note = test.note,
          .file = test.file,
          .rules = test.rules,
          .status = Status::failed,
          .found = Status::failed,
          .step_count = test.steps.size(),
          .lines = std::move(lines)};
}

Outcome check_scene(const Scene& scene, const std::vector<Backend>& backends, const Options& options) {
  const auto start = std::chrono::steady_clock::now();
  const std::string accept = "accept " + options.command("update", scene.test.id);
  Case test;
  try {
    test = with_goldens(scene);
  } catch (const CannotRun& error) {
    return failure_of(scene, {error.what(), accept});
  }
  Outcome outcome = first_fault(scene, test, backends);
  if (!outcome.pictures.empty()) outcome.lines.push_back(accept);
  if (outcome.fails_run()) outcome.again = options.command("check", scene.test.id);
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

int check(const Options& options, const std::vector<Backend>& backends) {
  const Folder folder = load_scenes(options.path());
  const std::vector<Scene> scenes = choose_scenes(folder, options.only);
  Recorder recorder(shipped_suite(), options.reports, results_for(folder, scenes, backends), scenes.size());
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    point_out_slips(shipped_suite(), scenes[index].test, recorder.results.remarks);
    recorder.add(index, check_scene(scenes[index], backends, options));
  }
  return recorder.finish();
}

}  // namespace tycho::golden
