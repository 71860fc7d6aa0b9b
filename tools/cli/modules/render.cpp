#include <memory>

#include "conformance/runner/load/files.hpp"
#include "golden/commands.hpp"
#include "tools/cli/suite_commands.hpp"

namespace tycho::cli {
namespace {

golden::Renderers open_renderers(golden::Options& options, const Invocation& invocation) {
  options.invocation = invocation;
  options.adapter.command = invocation.adapter;
  if (!invocation.adapter.empty()) {
    if (!options.backend.empty()) throw conformance::CannotRun("give --backend or an adapter after --, not both");
    return {golden::open_adapter(options.adapter)};
  }
  if (options.backend.empty() || options.backend == "both")
    return {golden::open_backend("software"), golden::open_backend("gl")};
  return {golden::open_backend(options.backend)};
}

using GoldenAction = int (*)(const golden::Options& options, const golden::Renderers& renderers);

std::shared_ptr<golden::Options> add_golden_flags(Command& command, const Invocation& invocation, GoldenAction action) {
  const auto options = std::make_shared<golden::Options>();
  command.text("DIR", options->folder, "A folder of scenes, or one file, in place of the project's own");
  command.texts("--only", options->only, "Only ids that match this pattern; may be repeated");
  command.choice("--backend", options->backend, {"both", "software", "gl"},
                 "What draws, with no adapter (default: both, software cross-checked by GL)");
  command.flag("--leeway", options->leeway, "Give each pixel its leeway, even in goldens that this renderer drew");
  add_jobs_flag(command, options->adapter);
  add_adapter_flags(command, options->adapter);
  add_report_flags(command, options->reports);
  command.on_failure([options](const std::string& why) {
    conformance::write_failed_reports(options->reports, why, {options->adapter.wire_log});
  });
  command.action([options, action, &invocation] {
    conformance::begin_reports(options->reports, {options->adapter.wire_log});
    return action(*options, open_renderers(*options, invocation));
  });
  return options;
}

void add_golden(Command& tycho, const Invocation& invocation) {
  Command parent = tycho.command("golden", "Check or regenerate golden pictures, of our renderer or of yours");
  Command check = parent.command("check", "Hold the adapter that follows --, or software and GL, to the goldens");
  check.flag("--lockstep", add_golden_flags(check, invocation, golden::check)->lockstep,
             "Also check an adapter on the lockstep scenes");

  Command update = parent.command("update", "Redraw the goldens with the adapter that follows --, or in software");
  const auto options = add_golden_flags(update, invocation, golden::update);
  update.texts("--picture", options->pictures,
               "Only this golden; PATH@DIGEST accepts only the picture that was shown; may be repeated");
  update.flag("--dry-run", options->dry_run, "Show what would change, and write no golden");
  update.flag("--prune", options->prune, "Delete the goldens that no scene names any more");
}

void add_render(Command& tycho, const Invocation& invocation) {
  Command render = tycho.command(
      "render",
      "Draw one scene to a PNG, in software or with the adapter that follows --: its last read, or its canvas");
  const auto options = std::make_shared<golden::Options>();
  const auto out = std::make_shared<std::string>();
  render.text("FILE", options->folder, "A case file, or a folder of them", Command::Need::required);
  render.texts("--only", options->only, "The scene's id, where there are several");
  render.text("-o,--output", *out, "The PNG to write", Command::Need::required);
  render.choice("--backend", options->backend, {"software", "gl"}, "What draws, with no adapter (default: software)");
  add_adapter_flags(render, options->adapter);
  render.action([options, out, &invocation] {
    if (options->backend.empty() && invocation.adapter.empty()) options->backend = "software";
    return golden::render(*options, open_renderers(*options, invocation)[0], *out);
  });
}

void add_diff(Command& tycho) {
  Command diff = tycho.command("diff", "Compare two PNGs, or two folders of them");
  const auto options = std::make_shared<golden::DiffOptions>();
  diff.text("A", options->want, "What is wanted. Alone, a folder of NAME.want.png and NAME.got.png",
            Command::Need::required);
  diff.text("B", options->got, "What is compared with it");
  diff.integer("--tone", options->tone, 0, 255, "How far any channel may be off");
  diff.integer("--pixels", options->pixels, 0, 1 << 24, "How many pixels may be further off");
  add_report_flags(diff, options->reports);
  diff.on_failure([options](const std::string& why) { conformance::write_failed_reports(options->reports, why); });
  diff.action([options] {
    conformance::begin_reports(options->reports);
    return golden::diff(*options);
  });
}

}  // namespace

void add_render_commands(Command& tycho, const Invocation& invocation) {
  add_golden(tycho, invocation);
  add_render(tycho, invocation);
  add_diff(tycho);
}

}  // namespace tycho::cli
