#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/played.hpp"
#include "golden/scene_run.hpp"
#include "golden/showing.hpp"
#include "golden/standard.hpp"

namespace tycho::golden {

using namespace conformance;
namespace fs = std::filesystem;

namespace {

// What --picture chose, by real paths, each with the digest that it must have, or "". Empty for everything.
using Choice = std::map<fs::path, std::string>;

Choice choice_from(const Options& options, const Folder& folder, const std::vector<Scene>& scenes) {
  if (options.pictures.empty()) return {};
  std::map<fs::path, bool> is_golden;
  for (const Orphan& orphan : PictureFiles(folder, options.reports.out).orphans())
    is_golden[real_path(orphan.path)] = false;
  for (const Scene& scene : scenes) {
    for (const Golden& golden : scene.goldens) is_golden[real_path(golden.path)] = true;
  }
  Choice choice;
  for (const std::string& word : options.pictures) {
    const std::size_t at = extension_of(word) == ".png" ? std::string::npos : word.rfind('@');
    const std::string name = word.substr(0, at);
    auto found = is_golden.find(real_path(fs::path(".") / name));
    if (found == is_golden.end()) found = is_golden.find(real_path(folder.path / name));
    if (found == is_golden.end())
      throw CannotRun(fmt::format("--picture {} is neither the golden of a chosen scene nor an orphan", name));
    if (!found->second && !options.prune) throw CannotRun(name + " is an orphan; to delete it, add --prune");
    choice[found->first] = at == std::string::npos ? "" : word.substr(at + 1);
  }
  return choice;
}

std::string extent_of_change(const Picture& old, const Picture& drawn) {
  if (old.w != drawn.w || old.h != drawn.h) return fmt::format("it was {} × {}", old.w, old.h);
  int pixels = 0, worst = 0;
  for (std::size_t at = 0; at < old.rgba.size(); at += 4) {
    int apart = 0;
    for (std::size_t i = at; i < at + 4; ++i) apart = std::max(apart, std::abs(old.rgba[i] - drawn.rgba[i]));
    pixels += apart > 0 ? 1 : 0;
    worst = std::max(worst, apart);
  }
  return fmt::format("{} of {} pixels, by up to {}", pixels, old.w * old.h, counted(worst, "tone"));
}

// A golden that is to be written.
struct Draft {
  std::string file;  // Its scene's.
  Golden golden;
  std::optional<std::string> old_bytes;
  std::string bytes;
  Change change;
};

// Gives the steps that have no want their goldens, in the scenes' file.
void name_goldens(const fs::path& file, const std::vector<const Draft*>& drafts) {
  const FolderLock lock(file);
  Value document = parse_json(read_text(file)), cases = document["cases"];
  std::map<std::string, std::size_t> index_by_id;
  for (std::size_t index = 0; index < cases.size(); ++index) index_by_id[cases[index].text("id")] = index;
  for (const Draft* draft : drafts) {
    const auto found = index_by_id.find(draft->change.id);
    Value entry = found == index_by_id.end() ? Value() : cases[found->second];
    Value steps = entry["steps"], step = steps[draft->golden.step];
    if (step["op"] != Value("read") || step.find("want"))
      throw CannotRun(file.string() + " has changed since it was read; run the command again");
    const std::string name = "want/" + draft->golden.path.filename().string();
    steps.set(draft->golden.step, step.set("want", object({{"$png", name}})));
    cases.set(found->second, entry.set("steps", steps));
  }
  write_file(file, format_case_file(document.set("cases", cases)));
}

// Drafts every golden first, since the pictures of an adapter that then ends badly are not worth keeping.
class Updater {
 public:
  Updater(SceneRun& run, Choice choice) : run_(run), drawer_(run.renderers[0]), choice_(std::move(choice)) {}

  // A scene with a failure gets no draft.
  std::vector<Outcome> draft(const Scene& scene, const SceneRun::Replies& replies) {
    std::vector<Outcome> failures = run_.other_failures(scene, replies);
    if (!failures.empty()) return failures;
    Standard standard(scene);
    std::vector<Draft> drafts;
    for (const Golden& golden : scene.goldens) {
      if (!is_chosen(golden.path)) continue;
      const Picture drawn = picture_at(replies[0], golden.step).value();
      const StoredPicture stored = read_stored(golden.path);
      std::optional<Change> change = change_to(scene, golden, stored, standard, drawn);
      std::optional<Change> refusal = change ? refusal_of(scene, golden, stored, drawn, *change) : std::nullopt;
      for (std::size_t other = 1; other < replies.size() && !refusal; ++other) {
        refusal = standard.dispute(golden.step, drawer_, drawn, run_.renderers[other],
                                   picture_at(replies[other], golden.step).value());
        if (refusal) refusal->lines.emplace_back("refused, as they disagree; --backend software asks no other");
      }
      if (refusal) {
        failures.push_back(run_.failure_for(scene, golden, std::move(*refusal)));
      } else if (change) {
        drafts.push_back(draft_of(scene, golden, stored, drawn, std::move(*change)));
      } else {
        ++unchanged_;
      }
    }
    if (failures.empty()) std::ranges::move(drafts, std::back_inserter(drafts_));
    return failures;
  }

  int finish() {
    Results& results = run_.recorder.results;
    if (run_.renderers.size() == 1)
      results.remarks.push_back(fmt::format("only {} drew the scenes: nothing cross-checked it", drawer_.name));
    if (!results.problems.empty()) return run_.finish("goldens, of which none was written", unchanged_);
    try {
      if (!run_.options.dry_run) name_new_goldens();
      for (Draft& each : drafts_) write(each);
      for (const Orphan& orphan : run_.orphans()) prune(orphan);
    } catch (const CannotRun& error) {
      run_.recorder.break_off(error.what());
    }
    return run_.finish(run_.options.dry_run ? "goldens, in a dry run that wrote none" : "goldens", unchanged_);
  }

 private:
  bool is_chosen(const fs::path& path) const { return choice_.empty() || choice_.contains(real_path(path)); }

  // What `check` would pass stays, unless it is another renderer's: this one takes it over, to be held to it exactly.
  std::optional<Change> change_to(const Scene& scene, const Golden& golden, const StoredPicture& stored,
                                  Standard& standard, const Picture& drawn) const {
    if (!golden.is_named || !stored.exists) return Change{.state = "new", .pictures = {{"after", encode_png(drawn)}}};
    if (!stored.picture)
      return Change{.state = "changed", .lines = {"it could not be read"}, .pictures = {{"after", encode_png(drawn)}}};
    const Picture& old = *stored.picture;
    const bool has_leeway = run_.options.leeway || scene.is_the_suites;
    const bool is_own = standard.is_own(drawer_, golden.step, stored);
    const Difference difference = has_leeway ? standard.from_anothers(golden.step, old, drawn)
                                             : standard.from_own(drawer_, golden.step, old, drawn);
    if (difference.lines.empty() && (is_own || has_leeway)) return {};
    const std::string drawer = stored.signature.empty() ? "software" : printable(stored.signature.substr(0, 220));
    const std::string origin = is_own ? "" : "; it was drawn by " + drawer;
    if (old == drawn) return Change{.state = "signed", .lines = {"the same pixels" + origin}};
    Change change{.state = "changed",
                  .lines = {extent_of_change(old, drawn) + origin},
                  .pictures = side_by_side(old, drawn, difference.tolerance)};
    change.pictures[0].role = "before";
    change.pictures[1].role = "after";
    return change;
  }

  std::optional<Change> refusal_of(const Scene& scene, const Golden& golden, const StoredPicture& stored,
                                   const Picture& drawn, const Change& change) const {
    std::string why = run_.files.why_not_writable(scene, golden, stored, drawer_);
    const std::string shown = choice_.empty() ? "" : choice_.at(real_path(golden.path));
    if (why.empty() && !shown.empty() && shown != SceneRun::digest_of_picture(scene, golden, drawn))
      why = fmt::format("would not become the picture that was shown; review it again, or leave out @{}", shown);
    if (why.empty()) return {};
    return Change{.state = "refused",
                  .lines = {fmt::format("refused: the golden {} {}", golden.path.string(), why)},
                  .pictures = change.pictures};
  }

  Draft draft_of(const Scene& scene, const Golden& golden, const StoredPicture& stored, const Picture& drawn,
                 Change change) const {
    change.path = golden.path;
    change.id = scene.test.id;
    if (run_.options.dry_run) {
      change.choice = SceneRun::choice_of(scene, golden, drawn);
    } else if (change.pictures.size() == 1) {
      change.pictures[0].path = golden.path;  // A new golden needs no copy.
    }
    run_.write_pictures_of(scene, golden, change);
    return {scene.test.file, golden, stored.exists ? std::optional(stored.bytes) : std::nullopt,
            encode_png(drawn, drawer_.name), std::move(change)};
  }

  // Names come first: a run that is cut short then leaves no file that no scene names.
  void name_new_goldens() const {
    std::map<std::string, std::vector<const Draft*>> by_file;
    for (const Draft& each : drafts_) {
      if (!each.golden.is_named) by_file[each.file].push_back(&each);
    }
    for (const auto& [file, drafts] : by_file) name_goldens(file, drafts);
  }

  void write(Draft& draft) {
    Change& change = draft.change;
    if (!run_.options.dry_run && draft.old_bytes) write_unless_changed(change.path, *draft.old_bytes, draft.bytes);
    if (!run_.options.dry_run && !draft.old_bytes) write_file(draft.golden.path, draft.bytes);
    const std::string how = change.lines.empty() ? "" : ": " + joined(change.lines, "; ");
    run_.recorder.say(fmt::format("{:<8} {}{}", change.state, change.path, how));
    for (const FailedPicture& picture : change.pictures) {
      if (!picture.path.empty() && picture.path != change.path)
        run_.recorder.say(fmt::format("  {:<6} {}", picture.role, picture.path));
    }
    if (!change.choice.empty()) run_.recorder.say("  accept " + run_.accept_command(change.choice));
    run_.recorder.results.review->changes.push_back(std::move(change));
  }

  void prune(const Orphan& orphan) {
    if (!is_chosen(orphan.path)) return;
    const bool is_deleted = run_.options.prune && !run_.options.dry_run && orphan.is_surely_golden;
    if (is_deleted) {
      require_unchanged(orphan.path, orphan.stored.bytes);
      std::error_code error;
      fs::remove(orphan.path, error);
      if (error) throw CannotRun(fmt::format("cannot delete {}: {}", orphan.path.string(), error.message()));
    }
    run_.list_orphan(orphan, is_deleted);
  }

  SceneRun& run_;
  const Renderer& drawer_;
  Choice choice_;
  std::vector<Draft> drafts_;
  std::size_t unchanged_ = 0;
};

// The played scene's calls come from the world modules, so they are renewed before its pictures. Answers a remark.
std::string replay([[maybe_unused]] const Options& options, [[maybe_unused]] const Renderer& drawer) {
#if TYCHO_CAN_PLAY
  const auto names_it = [](const std::string& pattern) { return matches(pattern, played_id); };
  if (real_path(options.path()) != own_folder() || !drawer.is_software() || !options.pictures.empty() ||
      !(options.only.empty() || std::ranges::any_of(options.only, names_it)))
    return "";
  const fs::path file = own_folder() / played_file;
  const std::string text = play();
  if (fs::exists(file) && read_text(file) == text) return "";
  if (options.dry_run) return file.string() + " would be played anew first, and its picture may then change";
  write_file(file, text);
#endif
  return "";
}

}  // namespace

int update(const Options& options, const Renderers& renderers) {
  const std::string remark = replay(options, renderers[0]);
  const Folder folder = load_scenes(options.path(), options.reports.out);
  if (options.prune && !fs::is_directory(options.path()))
    throw CannotRun("--prune takes a folder: one file does not tell what is orphaned");
  std::vector<Scene> scenes = choose_scenes(folder, options.only);
  Choice choice = choice_from(options, folder, scenes);
  const auto is_chosen = [&](const Golden& golden) { return choice.contains(real_path(golden.path)); };
  if (!choice.empty())
    std::erase_if(scenes, [&](const Scene& scene) { return std::ranges::none_of(scene.goldens, is_chosen); });
  std::vector<Case> redrawn;
  for (const Scene& scene : scenes) {
    if (!scene.is_the_suites) redrawn.push_back(scene.test);
  }
  require_no_slips(shipped_suite(), redrawn);

  SceneRun run("update", options, renderers, folder, std::move(scenes));
  if (!remark.empty()) run.recorder.results.remarks.push_back(remark);
  Updater updater(run, std::move(choice));
  run.draw_all([&](const Scene& scene, const SceneRun::Replies& replies) { return updater.draft(scene, replies); });
  return updater.finish();
}

}  // namespace tycho::golden
