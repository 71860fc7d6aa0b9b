#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/commands.hpp"
#include "golden/played.hpp"

namespace tycho::golden {

using namespace conformance;
namespace fs = std::filesystem;

namespace {

// How often each picture is named in the folder's case files.
struct Mentions {
  std::map<fs::path, int> as_golden;
  std::set<fs::path> as_input;
};

// One file does not tell which pictures its neighbours name, so the whole folder is read. What is no case file names
// none.
Mentions mentions_in(const Folder& folder) {
  Mentions mentions;
  std::vector<fs::path> files = files_under(folder.path, {".json"});
  for (const Scene& scene : folder.scenes) files.emplace_back(scene.test.file);
  std::set<fs::path> seen;
  for (const fs::path& file : files) {
    if (!seen.insert(real_path(file)).second) continue;
    std::vector<Case> cases;
    try {
      cases = load_case_file(shipped_suite(), file, WantedPictures::unread).cases;
    } catch (const CannotRun&) {
      continue;
    }
    for (Case& test : cases) {
      for (Step& step : test.steps) {
        const std::optional<Value> want = std::exchange(step.want, {});
        if (want && (*want)["$png"].is_text()) ++mentions.as_golden[real_path(file.parent_path() / want->text("$png"))];
      }
      for (const fs::path& input : pictures_named_in(test)) mentions.as_input.insert(real_path(input));
    }
  }
  return mentions;
}

// Gives a step that has no want its golden, in the scene's file.
void name_golden(const Scene& scene, const Golden& golden) {
  const FolderLock lock(scene.test.file);
  Value document = parse_json(read_text(scene.test.file)), cases = document["cases"];
  const std::string name = golden.path.lexically_relative(fs::path(scene.test.file).parent_path().lexically_normal());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (cases[index].text("id") != scene.test.id) continue;
    Value entry = cases[index], steps = entry["steps"], step = steps[golden.step];
    if (step["op"] != Value("read") || step.find("want"))
      throw CannotRun(scene.test.file + " has changed since it was read; run the command again");
    steps.set(golden.step, step.set("want", object({{"$png", name}})));
    cases.set(index, entry.set("steps", steps));
  }
  write_file(scene.test.file, format_case_file(document.set("cases", cases)));
}

// How a picture differs from the file; "" if it does not.
std::string change_to(const fs::path& path, const Picture& drawn) {
  try {
    const Picture old = read_png(path);
    if (old.w != drawn.w || old.h != drawn.h) return fmt::format("it was {} × {}", old.w, old.h);
    int pixels = 0, worst = 0;
    for (std::size_t at = 0; at < old.rgba.size(); at += 4) {
      int apart = 0;
      for (std::size_t i = at; i < at + 4; ++i) apart = std::max(apart, std::abs(old.rgba[i] - drawn.rgba[i]));
      pixels += apart > 0 ? 1 : 0;
      worst = std::max(worst, apart);
    }
    return pixels == 0 ? ""
                       : fmt::format("{} of {} pixels, by up to {}", pixels, old.w * old.h, counted(worst, "tone"));
  } catch (const CannotRun&) {
    return "it could not be read";
  }
}

class Updater {
 public:
  Updater(const Folder& folder, Recorder& recorder)
      : folder_(folder), recorder_(recorder), mentions_(mentions_in(folder)) {
    const fs::path cases = shipped_folder("conformance/cases/render");
    for (const Case& test : load_cases(shipped_suite(), {cases}, WantedPictures::unread).cases)
      suite_ids_.insert(test.id);
  }

  // The suite's own pictures, the original's among them, judge the reference. So it never draws them, even in a copy.
  bool is_kept(const Scene& scene) const {
    return suite_ids_.contains(scene.test.id) || std::ranges::any_of(scene.goldens, [](const Golden& golden) {
             return !golden.path.empty() && is_inside(golden.path, shipped_folder("conformance/cases"));
           });
  }

  Outcome keep(const Scene& scene, const std::vector<Backend>& backends, const Options& options) {
    Outcome outcome = check_scene(scene, backends, options);
    std::erase_if(outcome.lines, [](const std::string& line) { return line.starts_with("accept "); });
    if (outcome.fails_run())
      outcome.lines.emplace_back("refused: the conformance suite's pictures are never rewritten");
    kept_ += scene.goldens.size();
    return outcome;
  }

  Outcome redraw(const Scene& scene, const Backend& drawer, const Backend& witness) {
    for (const Golden& golden : scene.goldens) {
      const std::string why = why_not_writable(path_for(scene, golden), golden.path.empty() ? 0 : 1);
      if (!why.empty())
        return failure_of(scene, {fmt::format("refused: the golden {} {}", path_for(scene, golden).string(), why)});
    }
    const Reply drawn = drawer.draw(scene.test);
    const Case test = wanting(scene, drawn);
    Outcome outcome = hold(test, drawn, "refused, as " + drawer.name + " cannot draw it:");
    if (outcome.fails_run()) return outcome;
    outcome = hold(test, witness.draw(test),
                   fmt::format("refused, as {} (got) disagrees with {} (want):", witness.name, drawer.name));
    if (outcome.fails_run()) return outcome;
    for (const Golden& golden : scene.goldens) write(scene, golden, picture_from(drawn.results[golden.step]));
    return outcome;
  }

  // An orphan is a PNG that no scene names, in a folder of goldens. It is listed, and left for its owner to delete.
  void summarise(bool whole_folder) {
    std::set<fs::path> homes;
    for (const auto& [path, count] : mentions_.as_golden) homes.insert(path.parent_path());
    std::size_t orphans = 0;
    for (const fs::path& file : whole_folder ? files_under(folder_.path, {".png"}) : std::vector<fs::path>()) {
      if (mentions_.as_golden.contains(real_path(file)) || mentions_.as_input.contains(real_path(file))) continue;
      if (!homes.contains(real_path(file).parent_path()) && file.parent_path().filename() != "want") continue;
      recorder_.say("orphaned " + file.string());
      ++orphans;
    }
    recorder_.say(fmt::format("goldens: {} new, {} changed, {} unchanged, {} orphaned{}", new_, changed_, unchanged_,
                              orphans,
                              kept_ > 0 ? fmt::format(", {} of the conformance suite left alone", kept_) : ""));
  }

 private:
  static fs::path path_for(const Scene& scene, const Golden& golden) {
    if (!golden.path.empty()) return golden.path;
    const std::string step = scene.goldens.size() > 1 ? fmt::format(".{}", golden.step + 1) : "";
    return (fs::path(scene.test.file).parent_path() / "want" / (file_name_for(scene.test.id) + step + ".png"))
        .lexically_normal();
  }

  std::string why_not_writable(const fs::path& path, int own_mentions) const {
    const auto named = mentions_.as_golden.find(real_path(path));
    if (!is_inside(path, folder_.path)) return "is outside " + folder_.path.string();
    if (real_path(path).extension() != ".png") return "does not end in .png";
    if (mentions_.as_input.contains(real_path(path))) return "is also a picture that a scene draws";
    if (own_mentions == 0 && named == mentions_.as_golden.end() && fs::exists(path))
      return "is a file that no scene names; delete it, or name it as the step's want";
    return named != mentions_.as_golden.end() && named->second > own_mentions ? "belongs to another step too" : "";
  }

  void write(const Scene& scene, const Golden& golden, const Picture& drawn) {
    const fs::path path = path_for(scene, golden);
    const bool is_new = !fs::exists(path);
    const std::string change = change_to(path, drawn);
    if (!change.empty()) {
      write_file(path, encode_png(drawn));
      recorder_.say(is_new ? "new      " + path.string() : fmt::format("changed  {}: {}", path.string(), change));
    }
    ++(is_new ? new_ : change.empty() ? unchanged_ : changed_);
    if (!golden.path.empty()) return;
    name_golden(scene, {golden.step, path});
    ++mentions_.as_golden[real_path(path)];
  }

  const Folder& folder_;
  Recorder& recorder_;
  Mentions mentions_;
  std::set<std::string> suite_ids_;
  std::size_t new_ = 0, changed_ = 0, unchanged_ = 0, kept_ = 0;
};

// The played scene's calls come from the world modules, so they are renewed before its pictures.
void replay([[maybe_unused]] const Options& options) {
#if TYCHO_CAN_PLAY
  const auto names_it = [](const std::string& pattern) { return matches(pattern, played_id); };
  if (real_path(options.path()) != own_folder() ||
      !(options.only.empty() || std::ranges::any_of(options.only, names_it)))
    return;
  const fs::path file = own_folder() / played_file;
  const std::string text = play();
  if (!fs::exists(file) || read_text(file) != text) write_file(file, text);
#endif
}

}  // namespace

int update(const Options& options, const Backend& drawer, const Backend& witness) {
  replay(options);
  const Folder folder = load_scenes(options.path());
  const std::vector<Scene> scenes = choose_scenes(folder, options.only);
  Recorder recorder(shipped_suite(), options.reports, results_for(folder, scenes, {drawer, witness}), scenes.size());
  Updater updater(folder, recorder);
  std::vector<Case> redrawn;
  for (const Scene& scene : scenes) {
    if (!updater.is_kept(scene)) redrawn.push_back(scene.test);
  }
  require_no_slips(shipped_suite(), redrawn);
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    const Scene& scene = scenes[index];
    Outcome outcome = updater.is_kept(scene) ? updater.keep(scene, {drawer, witness}, options)
                                             : updater.redraw(scene, drawer, witness);
    if (outcome.fails_run()) outcome.again = options.command("update", scene.test.id);
    recorder.add(index, std::move(outcome));
  }
  updater.summarise(fs::is_directory(options.path()));
  return recorder.finish();
}

}  // namespace tycho::golden
