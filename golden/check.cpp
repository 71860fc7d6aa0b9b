#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/scene_run.hpp"
#include "golden/showing.hpp"
#include "golden/standard.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

Change lack_of(const Golden& golden, const StoredPicture& stored, const Picture& drawn) {
  const std::string line = !golden.is_named ? fmt::format("step {} reads a picture, but has no golden", golden.step + 1)
                           : stored.exists  ? stored.trouble
                                            : fmt::format("there is no golden {} yet", golden.path.string());
  return {.state = golden.is_named && stored.exists ? "unreadable" : "new",
          .lines = {line},
          .pictures = {{"got", encode_png(drawn)}}};
}

class Checker {
 public:
  explicit Checker(SceneRun& run) : run_(run) {}

  std::vector<Outcome> failures_of(const Scene& scene, const SceneRun::Replies& replies) {
    point_out_slips(shipped_suite(), scene.test, run_.recorder.results.remarks);
    std::vector<Outcome> failures = run_.other_failures(scene, replies);
    const bool is_sound = failures.empty();
    Standard standard(scene);
    for (const Golden& golden : scene.goldens) {
      const std::optional<Picture> drawn = picture_at(replies[0], golden.step);
      if (!drawn) continue;
      const StoredPicture stored = read_stored(golden.path);
      std::optional<Change> change = golden.is_named && stored.picture
                                         ? change_from(scene, golden, stored, standard, 0, *drawn)
                                         : lack_of(golden, stored, *drawn);
      if (change && is_sound) offer(*change, scene, golden, stored, *drawn);
      for (std::size_t other = 1; other < replies.size() && !change && is_sound; ++other) {
        const Picture second = picture_at(replies[other], golden.step).value();
        change = change_from(scene, golden, stored, standard, other, second);
        if (!change) change = standard.dispute(golden.step, run_.renderers[0], *drawn, run_.renderers[other], second);
        if (change) change->state = "disputed";
      }
      if (change) failures.push_back(run_.failure_for(scene, golden, std::move(*change)));
      unchanged_ += change ? 0 : 1;
    }
    return failures;
  }

  int finish() {
    for (const auto& [drawer, count] : others_) {
      run_.recorder.results.remarks.push_back(
          fmt::format("{} drew {}, so {} is held only to a tolerance or leeway there", drawer, counted(count, "golden"),
                      run_.renderers[0].name));
    }
    for (const Orphan& orphan : run_.orphans()) run_.list_orphan(orphan, false);
    return run_.finish("goldens", unchanged_);
  }

 private:
  std::optional<Change> change_from(const Scene& scene, const Golden& golden, const StoredPicture& stored,
                                    Standard& standard, std::size_t index, const Picture& drawn) {
    const Renderer& renderer = run_.renderers[index];
    const Picture& want = *stored.picture;
    const bool is_own = !scene.is_the_suites && standard.is_own(renderer, golden.step, stored);
    const std::string drawer = stored.signature.empty() ? "software" : printable(stored.signature.substr(0, 220));
    if (index == 0 && !is_own && !scene.is_the_suites) ++others_[drawer];
    const bool is_strict = is_own && !run_.options.leeway;
    Difference difference = is_strict ? standard.from_own(renderer, golden.step, want, drawn)
                                      : standard.from_anothers(golden.step, want, drawn);
    if (difference.lines.empty()) return {};

    const std::string origin = scene.is_the_suites || (is_own && stored.signature.empty()) ? ""
                               : is_own                                                    ? ", which it drew"
                                        : ", which " + drawer + " drew";
    std::vector<std::string> lines{
        fmt::format("{} against the golden {}{}:", renderer.name, golden.path.string(), origin)};
    std::ranges::move(difference.lines, std::back_inserter(lines));
    if (is_strict && (!renderer.is_software() || stored.signature.empty()) &&
        standard.from_anothers(golden.step, want, drawn).lines.empty()) {
      lines.emplace_back(
          stored.signature.empty()
              ? "hint   the golden is unsigned, so it is held exactly; if another renderer drew it, add --leeway"
              : "hint   a renderer is held exactly to its own goldens; on another GPU or driver, add --leeway");
    }
    if (drawer.starts_with("adapter ") && !renderer.is_adapter())
      lines.emplace_back("hint   to check that adapter, end the command with -- and the adapter's own");
    return Change{.state = "changed", .lines = lines, .pictures = side_by_side(want, drawn, difference.tolerance)};
  }

  void offer(Change& change, const Scene& scene, const Golden& golden, const StoredPicture& stored,
             const Picture& drawn) const {
    const std::string why = run_.files.why_not_writable(scene, golden, stored, run_.renderers[0]);
    if (why.empty()) {
      change.choice = SceneRun::choice_of(scene, golden, drawn);
    } else if (!is_lfs_pointer(stored.bytes)) {
      change.lines.push_back(fmt::format("it cannot replace {}, which {}", golden.path.string(), why));
    }
  }

  SceneRun& run_;
  std::size_t unchanged_ = 0;
  std::map<std::string, std::size_t> others_;  // The goldens that others drew, counted by their drawer.
};

}  // namespace

int check(const Options& options, const Renderers& renderers) {
  const Folder folder = load_scenes(options.path(), options.reports.out);
  std::vector<Scene> scenes = choose_scenes(folder, options.only);
  // A lockstep scene asks for the reference's very choices, unless the adapter drew its goldens.
  const std::size_t left_out = std::erase_if(scenes, [&](const Scene& scene) {
    const auto is_own = [&](const Golden& golden) { return read_stored(golden.path).signature == renderers[0].name; };
    return scene.test.level == Level::lockstep && renderers[0].is_adapter() && !options.lockstep &&
           std::ranges::none_of(scene.goldens, is_own);
  });
  if (scenes.empty()) throw CannotRun("no scene to run: all that match need --lockstep");

  SceneRun run("check", options, renderers, folder, std::move(scenes));
  run.recorder.results.lockstep_left_out = left_out;
  Checker checker(run);
  run.draw_all(
      [&](const Scene& scene, const SceneRun::Replies& replies) { return checker.failures_of(scene, replies); });
  return checker.finish();
}

}  // namespace tycho::golden
