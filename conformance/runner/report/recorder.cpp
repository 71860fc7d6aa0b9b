#include "conformance/runner/report/recorder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

Recorder::Recorder(const Suite& suite, ReportOptions options, Results start, std::size_t total)
    : results(std::move(start)),
      suite_(suite),
      options_(std::move(options)),
      total_(total),
      out_(options_.takes_standard_output() ? std::cerr : std::cout),
      colour_(isatty(options_.takes_standard_output() ? STDERR_FILENO : STDOUT_FILENO) && !std::getenv("NO_COLOR")),
      progress_(isatty(STDERR_FILENO)) {}

void Recorder::add(std::size_t index, Outcome outcome) {
  early_.emplace(index, std::move(outcome));
  while (!early_.empty() && early_.begin()->first == results.outcomes.size())
    settle(std::move(early_.extract(early_.begin()).mapped()));
  show_progress(fmt::format("{} of {}, {} failing", results.outcomes.size() + early_.size(),
                            counted(total_, results.noun), failures_));
}

void Recorder::announce(Outcome& failure, bool in_full) {
  write_pictures(failure);
  // The verdict lists unsupported calls together.
  if (failure.status == Status::unsupported && failure.surprise.empty()) return;
  print((in_full ? failure_report(suite_, failure, colour_) : brief_report(failure, colour_)) + "\n");
}

void Recorder::settle(Outcome outcome) {
  if (outcome.fails_run()) ++failures_;
  if (outcome.fails_run() && std::ranges::none_of(outcome.causes, &Outcome::fails_run)) announce(outcome);
  if (options_.html.empty()) {
    for (FailedPicture& picture : outcome.pictures) picture.png = std::string();
  }
  results.outcomes.push_back(std::move(outcome));
}

void Recorder::write_pictures(Outcome& outcome) const {
  try {
    for (FailedPicture& picture : outcome.pictures) {
      if (!picture.path.empty()) continue;
      const std::string name =
          fmt::format("{}.{}.png", file_name_for(outcome.shrunk ? outcome.shrunk->id : outcome.id), picture.role);
      const std::filesystem::path path = std::filesystem::path(options_.out) / name;
      require_replaceable(path, png_output);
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
  out_ << text << std::flush;
}

void Recorder::show_progress(const std::string& text) {
  if (progress_) std::cerr << "\r\x1b[K" + printable(text.substr(0, 78)) << std::flush;
}

void Recorder::break_off(const std::string& why) {
  while (!early_.empty()) settle(std::move(early_.extract(early_.begin()).mapped()));
  results.finished = false;
  results.not_run = total_ - results.outcomes.size();
  results.problems.push_back(unfinished(why));
  show_progress("");
  std::cerr << "tycho: " << printable(split_lines(why).at(0)) << '\n';
}

int Recorder::finish() {
  print(verdict_report(results, colour_));
  write_reports(options_, suite_, results);
  return !results.finished ? 2 : results.conforms() ? 0 : 1;
}

}  // namespace tycho::conformance
