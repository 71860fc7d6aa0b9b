#include "golden/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "tycho/render/color.hpp"

namespace tycho::golden {

using namespace conformance;
namespace fs = std::filesystem;

namespace {

const std::set<std::string>& suite_ids() {
  static const std::set<std::string> ids = [] {
    std::set<std::string> found;
    const fs::path cases = shipped_folder("conformance/cases/render");
    for (const Case& test : load_cases(shipped_suite(), {cases}, WantedPictures::unread).cases) found.insert(test.id);
    return found;
  }();
  return ids;
}

Scene scene_of(Case test) {
  Scene scene{.is_the_suites = suite_ids().contains(test.id)};
  const fs::path home = fs::path(test.file).parent_path();
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Step& step = test.steps[index];
    if (step.op != "read" || !step.judge.is_null()) continue;
    if (!step.want) {
      scene.goldens.push_back({index, {}, false});
    } else if (step.want->has("$png")) {
      const Value& name = (*step.want)["$png"];
      if (!name.is_text())
        throw CannotRun(test.file + ", case " + test.id + ": $png must be a path, not " + to_brief_json(name, 60));
      scene.goldens.push_back({index, (home / name.as_text()).lexically_normal(), true});
      step.want.reset();
    }
  }
  for (Golden& golden : scene.goldens) {
    const std::string step = scene.goldens.size() > 1 ? fmt::format(".{}", golden.step + 1) : "";
    if (!golden.is_named) golden.path = (home / "want" / (file_name_for(test.id) + step + ".png")).lexically_normal();
    if (is_inside(golden.path, shipped_folder("conformance/cases"))) scene.is_the_suites = true;
  }
  scene.test = std::move(test);
  return scene;
}

// [render.context.ignored]
std::string why_ignored(const Value& property, const Value& value) {
  if (property == Value("fillStyle") && value.is_text() && !render::parse_color(value.as_text()))
    return "an unknown colour";
  if (property == Value("globalCompositeOperation") && value.is_text() &&
      !contains({"source-over", "lighter", "destination-out", "multiply"}, value.as_text()))
    return "an unknown mode";
  if (property == Value("globalAlpha") && value.is_number() && (value.as_number() < 0 || value.as_number() > 1))
    return "an alpha outside 0 to 1";
  return "";
}

bool is_output(const fs::path& file, const fs::path& out, const fs::path& folder) {
  return !out.empty() && is_inside(file, out) && !is_inside(folder, out);
}

bool is_expectations(const Value& document) {
  const Value& entries = document["cases"];
  const auto is_entry = [](const Value& entry) {
    return entry.has("id") && !entry.has("module") && !entry.has("steps");
  };
  return document.has("format") &&
         (entries.is_list() ? std::ranges::all_of(entries.items(), is_entry) : document.has("properties"));
}

}  // namespace

JsonKind kind_of_json(const std::string& text) {
  const auto has_word = [&](const char* word) { return text.find(word) != std::string::npos; };
  Value document;
  try {
    document = parse_json(text);
    if (document["suite"]["name"] == Value("tycho")) return JsonKind::report;
    if (is_expectations(document) && has_word("\"op\"") == has_word("\"witness\"")) return JsonKind::other;
  } catch (const protocol::BadJson& error) {
    // Many tools' files have comments. But one with no key at all may be what is left of a scene.
    if (!has_word("\":") || has_word("\"cases\"")) return JsonKind::cases;
    if (error.partial["format"] == Value(case_file_format)) return JsonKind::cases;
  }
  const bool has_calls = has_word("\"$png\"") || (has_word("\"steps\"") && has_word("\"op\""));
  return has_calls || (document.has("cases") && document.has("format")) ? JsonKind::cases : JsonKind::other;
}

std::vector<fs::path> pngs_apart_from(const fs::path& out, const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder, {".png"});
  std::erase_if(files, [&](const fs::path& file) { return is_output(file, out, folder); });
  return files;
}

fs::path own_folder() { return shipped_folder("golden/scenes"); }

Folder load_scenes(const fs::path& path, const fs::path& out) {
  Folder folder{.path = path};
  std::vector<std::string> case_files;
  if (fs::is_directory(path)) {
    for (const fs::path& file : files_under(path, {".json"})) {
      const bool has_cases = !is_output(file, out, path) && kind_of_json(read_text(file)) == JsonKind::cases;
      (has_cases ? case_files : folder.passed_over).push_back(file);
    }
  } else {
    folder.path = path.has_parent_path() ? path.parent_path() : ".";
    case_files = {path};
  }
  if (!case_files.empty()) {
    CaseSet loaded = load_cases(shipped_suite(), case_files, WantedPictures::named);
    folder.digest = loaded.digest;
    for (Case& test : loaded.cases) {
      if (test.module == "render") folder.scenes.push_back(scene_of(std::move(test)));
    }
  }
  if (!folder.scenes.empty()) return folder;
  const std::string others = joined(first_few(folder.passed_over, 5), ", ");
  throw CannotRun(fmt::format("{} has no scene, which is a case of module render{}", path.string(),
                              others.empty() ? "" : "; these are no case files: " + others));
}

std::vector<Scene> choose_scenes(const Folder& folder, const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(folder.scenes, [&](const Scene& scene) { return matches(pattern, scene.test.id); })) {
      throw CannotRun("no scene matches " + shell_command({"--only", pattern}));
    }
  }
  std::vector<Scene> chosen;
  for (const Scene& scene : folder.scenes) {
    const auto fits = [&](const std::string& pattern) { return matches(pattern, scene.test.id); };
    if (patterns.empty() || std::ranges::any_of(patterns, fits)) chosen.push_back(scene);
  }
  return chosen;
}

std::vector<std::string> ignored_settings(const Scene& scene) {
  std::vector<std::string> lines;
  const Case& test = scene.test;
  for (std::size_t index = 0; index < test.steps.size() && !scene.is_the_suites; ++index) {
    const Step& step = test.steps[index];
    const std::string why = step.op.ends_with(".set") ? why_ignored(step.args[0], step.args[1]) : "";
    if (why.empty()) continue;
    lines.push_back(fmt::format("{}, case {}, step {}: {} is {}, so it is ignored and the {} before it stays",
                                test.file, test.id, index + 1, to_brief_json(step.args[1], 60), why,
                                step.args.text(0)));
  }
  return lines;
}

}  // namespace tycho::golden
