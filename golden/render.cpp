#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/commands.hpp"

namespace tycho::golden {

using namespace conformance;

int render(const Options& options, const Backend& backend, const std::filesystem::path& out) {
  const Folder folder = load_scenes(options.path());
  const std::vector<Scene> scenes = choose_scenes(folder, options.only);
  require_replaceable(out, png_output);
  if (std::ranges::count(folder.files, real_path(out), real_path) > 0)
    throw CannotRun(
        fmt::format("cannot write {}: a scene names it, as a picture to draw or as its golden", out.string()));
  if (scenes.size() > 1) {
    std::vector<std::string> ids;
    for (const Scene& scene : scenes) ids.push_back(scene.test.id);
    throw CannotRun(fmt::format("choose one of {} scenes with --only: {}", ids.size(), joined(ids, ", ")));
  }
  // Only a refusal that the scene does not expect stops the drawing.
  Case test = scenes[0].test;
  std::optional<std::size_t> last_read;
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Step& step = test.steps[index];
    if (step.want && is_refusal(*step.want)) continue;
    step = {step.op, step.args};
    if (step.op == "read") last_read = index;
  }
  if (!last_read) test.add("read", {"canvas"});

  const Reply reply = backend.draw(test);
  const Outcome outcome = hold(test, reply, backend.name + " cannot draw it:");
  if (outcome.fails_run()) {
    std::cout << failure_report(shipped_suite(), outcome);
    return 1;
  }
  const Picture picture = picture_from(reply.results[last_read.value_or(test.steps.size() - 1)]);
  write_file(out, encode_png(picture));
  if (!is_standard_output(out))
    std::cout << printable(fmt::format("wrote {}: {}, {} × {}", out.string(), test.id, picture.w, picture.h)) << '\n';
  return 0;
}

}  // namespace tycho::golden
