#include "conformance/runner/report/recorder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

Recorder::Recorder(const Suite& suite, ReportOptions options, Results results, std::size_t total)
    : suite_(suite),
      options_(std::move(options)),
      results_(std::move(results)),
      total_(total),
      colour_(isatty(STDOUT_FILENO) && !std::getenv("NO_COLOR")),
      progress_(isatty(STDERR_FILENO)) {
  if (options_.expect.empty()) return;
  const auto list = results_.noun == "property" ? Expectations::List::properties : Expectations::List::cases;
  expectations_.emplace(options_.expect, list, options_.update_expect);
}

void Recorder::add(std::size_t index, Outcome outcome) {
  early_.emplace(index, std::move(outcome));
  while (!early_.empty() && early_.begin()->first == results_.outcomes.size())
    settle(std::move(early_.extract(early_.begin()).mapped()));
  show_progress(fmt::format("{} of {}, {} failing", results_.outcomes.size() + early_.size(),
                            counted(total_, results_.noun), failures_));
}

void Recorder::settle(Outcome outcome) {
  if (expectations_) expectations_->apply(outcome);
  if (!outcome.surprise.empty()) results_.mend = options_.mend;
  if (outcome.fails_run()) {
    ++failures_;
    write_pictures(outcome);
    if (outcome.status != Status::unsupported || !outcome.surprise.empty())
      print(failure_report(suite_, outcome, colour_) + "\n");
  }
  if (options_.html.empty()) {
    for (FailedPicture& picture : outcome.pictures) picture.png = std::string();
  }
  results_.outcomes.push_back(std::move(outcome));
}

void Recorder::write_pictures(Outcome& outcome) const {
  try {
    for (FailedPicture& picture : outcome.pictures) {
      const std::string name = fmt::format("{}.{}.png", file_name_for(outcome.id), picture.role);
      const std::filesystem::path path = std::filesystem::path(options_.out) / name;
      write_file(path, picture.png);
      picture.path = path;
    }
  } catch (const CannotRun& error) {
    outcome.lines.emplace_back(error.what());  // The verdict stands without its pictures.
  }
}

void Recorder::say(const std::string& line) { print(printable(line) + "\n"); }

void Recorder::print(const std::string& text) {
  show_progress("");
  std::cout << text << std::flush;
}

void Recorder::show_progress(const std::string& text) {
  if (progress_) std::cerr << "\r\x1b[K" + printable(text.substr(0, 78)) << std::flush;
}

int Recorder::finish(const std::set<std::string>& existing) {
  if (expectations_) results_.stale = expectations_->stale(existing);
  if (!results_.stale.empty()) results_.mend = options_.mend;
  if (expectations_ && options_.update_expect) say(expectations_->save());
  print(verdict_report(results_, colour_));
  if (!options_.json.empty()) write_file(options_.json, json_report(results_));
  if (!options_.junit.empty()) write_file(options_.junit, junit_report(suite_, results_));
  if (!options_.html.empty())
    write_file(std::filesystem::path(options_.html) / "index.html", html_report(suite_, results_));
  return results_.conforms() ? 0 : 1;
}

}  // namespace tycho::conformance
