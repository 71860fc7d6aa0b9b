#include <cerrno>
#include <memory>

#include "golden/commands.hpp"
#include "tools/cli/suite_commands.hpp"

namespace tycho::cli {
namespace {

std::shared_ptr<golden::Options> add_golden_flags(Command& command) {
  const auto options = std::make_shared<golden::Options>();
  options->program = program_invocation_name;
  command.text("DIR", options->folder, "A folder of scenes, in place of the project's own");
  command.texts("--only", options->only, "Only ids that match this pattern; may be repeated");
  add_report_flags(command, options->reports);
  command.on_failure([options](const std::string& why) { conformance::write_failed_reports(options->reports, why); });
  return options;
}

void add_golden_check(Command& parent) {
  Command check = parent.command("check", "Hold software and GL to the golden pictures, and to each other");
  const auto options = add_golden_flags(check);
  const auto backend = std::make_shared<std::string>("both");
  check.choice("--backend", *backend, {"both", "software", "gl"}, "Hold only one back end");
  check.action([options, backend] {
    conformance::begin_reports(options->reports);
    if (*backend != "both") return golden::check(*options, {golden::open_backend(*backend)});
    return golden::check(*options, {golden::open_backend("software"), golden::open_backend("gl")});
  });
}

void add_golden_update(Command& parent) {
  Command update = parent.command("update", "Redraw the golden pictures in software, where GL agrees");
  const auto options = add_golden_flags(update);
  update.action([options] {
    conformance::begin_reports(options->reports);
    return golden::update(*options, golden::open_backend("software"), golden::open_backend("gl"));
  });
}

void add_render(Command& tycho) {
  Command render =
      tycho.command("render", "Draw one scene to a PNG: the last picture that it reads, or else its canvas");
  const auto options = std::make_shared<golden::Options>();
  const auto out = std::make_shared<std::string>(), backend = std::make_shared<std::string>("software");
  render.text("FILE", options->folder, "A case file, or a folder of them", Command::Need::required);
  render.texts("--only", options->only, "The scene's id, where there are several");
  render.text("-o,--output", *out, "The PNG to write", Command::Need::required);
  render.choice("--backend", *backend, {"software", "gl"}, "What draws it");
  render.action([options, out, backend] { return golden::render(*options, golden::open_backend(*backend), *out); });
}

}  // namespace

void add_render_commands(Command& tycho) {
  Command parent = tycho.command("golden", "Check or regenerate the golden pictures");
  add_golden_check(parent);
  add_golden_update(parent);
  add_render(tycho);
}

}  // namespace tycho::cli
