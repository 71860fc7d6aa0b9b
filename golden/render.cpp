#include <fmt/format.h>

#include <iostream>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/commands.hpp"
#include "golden/picture_files.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

// Only a refusal that the scene does not expect stops the drawing. Answers the step of its picture.
std::size_t strip_wants(Scene& scene) {
  std::optional<std::size_t> last_read;
  std::vector<Step>& steps = scene.test.steps;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Step& step = steps[index];
    if (step.want && is_refusal(*step.want)) continue;
    step = {.op = step.op, .args = step.args, .fresh = step.fresh, .reuse = step.reuse, .given = step.given};
    if (step.op == "read") last_read = index;
  }
  if (!last_read) scene.test.add("read", {"canvas"});
  return last_read.value_or(steps.size() - 1);
}

}  // namespace

int render(const Options& options, const Renderer& renderer, const std::filesystem::path& out) {
  const Folder folder = load_scenes(options.path());
  std::vector<Scene> scenes = choose_scenes(folder, options.only);
  require_replaceable(out, png_output);
  if (PictureFiles(folder, {}).is_in_use(out))
    throw CannotRun(
        fmt::format("cannot write {}: a scene names it, as a picture to draw or as its golden", out.string()));
  if (scenes.size() > 1) {
    std::vector<std::string> ids;
    for (const Scene& scene : scenes) ids.push_back(scene.test.id);
    throw CannotRun(fmt::format("choose one of {} scenes with --only: {}", ids.size(), joined(ids, ", ")));
  }
  Scene& scene = scenes[0];
  std::vector<std::string> remarks = ignored_settings(scene);
  point_out_slips(shipped_suite(), scene.test, remarks);
  for (const std::string& line : first_few(remarks, 20)) std::cerr << printable("NOTE " + line) << '\n';

  const std::size_t step = strip_wants(scene);
  const Reply reply = renderer.draw(scene.test);
  const Outcome outcome = outcome_apart_from_goldens(scene, reply);
  std::string failures = outcome.fails_run() ? failure_report(shipped_suite(), outcome) : "";
  for (const Problem& problem : renderer.subject->finish().problems) failures += problem_report(problem);
  std::ostream& messages = is_standard_output(out) ? std::cerr : std::cout;
  messages << failures;
  if (!renderer.is_software()) messages << printable("drawn by " + renderer.name + " " + renderer.version()) << '\n';
  if (!failures.empty()) return 1;
  const Picture picture = picture_from(reply.results[step]);
  write_file(out, encode_png(picture));
  if (!is_standard_output(out)) {
    std::cout << printable(fmt::format("wrote {}: {}, {} × {}", out.string(), scene.test.id, picture.w, picture.h))
              << '\n';
  }
  return 0;
}

}  // namespace tycho::golden
