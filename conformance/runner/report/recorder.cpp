#include "conformance/runner/report/recorder.hpp"

#include <fmt/format.h>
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
      colour_(isatty(options_.takes_standard_output() ? STDERR_FILENO : STDOUT_FILENO) && !std::getenv("NO_COLOR")) {}

void Recorder::add(std::size_t index, Outcome outcome) {
  early_.emplace(index, std::move(outcome));
  while (!early_.empty() && early_.begin()->first == results.outcomes.size())
    settle(std::move(early_.extract(early_.begin()).mapped()));
  show_progress(fmt::format("{} of {}", results.outcomes.size() + early_.size(), counted(total_, results.noun)));
}

void Recorder::announce(Outcome& failure) {
  write_pictures(failure);
  if (!options_.by_cause && !failure.is_plainly_unsupported()) print(failure_report(suite_, failure, colour_) + "\n");
}

void Recorder::give_notice(const Outcome& failure) {
  if (options_.by_cause && !failure.is_plainly_unsupported()) print(brief_report(failure, colour_) + "\n");
}

void Recorder::settle(Outcome outcome) {
  if (options_.fail_fast && failures_ > 0) return;
  if (outcome.fails_run() && failures_++ == 0) first_failure_ = outcome.id;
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
  progress_.show("");
  out_ << text << std::flush;
}

void Recorder::show_progress(const std::string& text) {
  progress_.show(failures_ == 0 ? text : fmt::format("{}; {} failing, the first {}", text, failures_, first_failure_));
}

void Recorder::break_off(const std::string& why) {
  while (!early_.empty()) settle(std::move(early_.extract(early_.begin()).mapped()));
  results.finished = false;
  results.problems.push_back(unfinished(why));
  progress_.show("");
  std::cerr << "tycho: " << printable(split_lines(why).at(0)) << '\n';
}

int Recorder::finish() {
  results.not_run = total_ - results.outcomes.size();
  if (options_.by_cause) print(diagnoses_report(suite_, results, colour_));
  print(verdict_report(results, colour_));
  write_reports(options_, suite_, results);
  return !results.finished ? 2 : results.conforms() ? 0 : 1;
}

}  // namespace tycho::conformance
