#include "golden/scenes.hpp"

#include <algorithm>

#include "conformance/adapters/reference/render.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

Scene scene_of(Case test) {
  Scene scene;
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Step& step = test.steps[index];
    if (step.op != "read" || !step.judge.is_null()) continue;
    if (!step.want) {
      scene.goldens.push_back({index, {}});
    } else if (step.want->has("$png")) {
      const Value& name = (*step.want)["$png"];
      if (!name.is_text())
        throw CannotRun(test.file + ", case " + test.id + ": $png must be a path, not " + to_brief_json(name, 60));
      scene.goldens.push_back(
          {index, (std::filesystem::path(test.file).parent_path() / name.as_text()).lexically_normal()});
      step.want.reset();
    }
  }
  scene.test = std::move(test);
  return scene;
}

}  // namespace

std::filesystem::path own_folder() { return shipped_folder("golden/scenes"); }

Folder load_scenes(const std::filesystem::path& path) {
  CaseSet loaded = load_cases(shipped_suite(), {path.string()}, WantedPictures::named);
  Folder folder{.path = std::filesystem::is_directory(path) ? path : std::filesystem::absolute(path).parent_path(),
                .files = loaded.files,
                .digest = loaded.digest};
  for (Case& test : loaded.cases) {
    if (test.module == "render") folder.scenes.push_back(scene_of(std::move(test)));
  }
  if (folder.scenes.empty()) throw CannotRun(path.string() + " has no case of module render");
  return folder;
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

Reply Backend::draw(const Case& test) const { return InProcess({name, "", {binding}}).run_one(test, 0); }

Backend open_backend(const std::string& name) {
  return {name, name == "gl" ? adapter::render_gl_binding() : adapter::render_binding()};
}

Case wanting(const Scene& scene, const Reply& reply) {
  Case test = scene.test;
  for (const Golden& golden : scene.goldens) {
    if (is_picture(reply.results.at(golden.step))) test.steps[golden.step].want = reply.results[golden.step];
  }
  return test;
}

Outcome hold(const Case& test, const Reply& reply, const std::string& what) {
  Outcome outcome = outcome_of(shipped_suite(), test, reply);
  if (outcome.fails_run()) outcome.lines.insert(outcome.lines.begin(), what);
  return outcome;
}

}  // namespace tycho::golden
