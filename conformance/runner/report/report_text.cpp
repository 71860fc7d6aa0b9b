#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"

namespace tycho::conformance {
namespace {

constexpr std::size_t rules_quoted = 2;

std::string painted(const std::string& text, const char* code, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

// A labelled line, or nothing where there is nothing to say.
std::string field(const char* label, const std::string& text) {
  return text.empty() ? "" : fmt::format("  {:<6} {}\n", label, printable(text));
}

std::string wrapped_field(const char* label, const std::string& text) {
  constexpr std::size_t width = 110;
  std::string lines;
  for (std::string rest : split_lines(text)) {
    while (!rest.empty()) {
      const std::size_t space = rest.size() > width ? rest.rfind(' ', width) : std::string::npos;
      lines += field(lines.empty() ? label : "", rest.substr(0, space));
      rest.erase(0, space == std::string::npos ? space : space + 1);
    }
  }
  return lines;
}

// A long run of equal rows is printed once.
std::string map_rows(const std::vector<std::string>& rows) {
  std::string text;
  for (auto row = rows.begin(); row != rows.end();) {
    const auto equal = std::find_if(row, rows.end(), [&](const std::string& other) { return other != *row; }) - row;
    text += field("", equal > 5 ? fmt::format("{}  ({} such rows)", *row, equal) : *row);
    row += equal > 5 ? equal : 1;
  }
  return text;
}

std::string rule_fields(const Suite& suite, const std::vector<std::string>& ids) {
  std::string text;
  std::vector<std::string> others;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Rule* rule = suite.rule(ids[i]);
    if (i >= rules_quoted) {
      others.push_back(ids[i]);
    } else {
      text += wrapped_field(
          "rule", rule ? fmt::format("{} ({}): {}", rule->id, rule->page, rule->claim) : ids[i] + " (not in the spec)");
    }
  }
  return text + wrapped_field("see", joined(others, ", "));
}

// A half-finished port lacks the same few calls in many cases, so they are listed by call.
std::string unsupported_report(const Results& results) {
  std::map<std::string, std::vector<const Outcome*>> by_call;
  for (const Outcome& outcome : results.outcomes) {
    for (const Outcome& each : outcome.causes.empty() ? std::span(&outcome, 1) : std::span(outcome.causes)) {
      if (each.is_plainly_unsupported())
        by_call[each.module + " " + each.op + (each.side == "against" ? " (--against)" : "")].push_back(&each);
    }
  }
  std::string text;
  for (const auto& [call, outcomes] : by_call) {
    const Outcome& first = *outcomes[0];
    text += printable(fmt::format("UNSUPPORTED {} in {}, such as {}: {}", call, counted(outcomes.size(), results.noun),
                                  first.id, joined(first.lines, "; "))) +
            "\n";
  }
  const char* hint = results.review ? "" : "to accept these for now, add --expect FILE --update-expect";
  return text.empty() ? "" : text + field("hint", hint) + "\n";
}

// Empty where all were judged.
std::string judged_runs(const Outcome& outcome) {
  std::vector<std::string> others;
  if (outcome.runs_unsupported > 0) others.push_back(fmt::format("{} unsupported", outcome.runs_unsupported));
  if (outcome.runs_left_out > 0) others.push_back(fmt::format("{} left out by --op", outcome.runs_left_out));
  if (others.empty()) return "";
  return fmt::format("{} of {} ({})", outcome.runs_judged(), counted(outcome.runs, "run"), joined(others, ", "));
}

std::string partly_judged_report(const Results& results) {
  std::string text;
  for (const Outcome& outcome : results.outcomes) {
    if (outcome.runs_judged() > 0 && outcome.runs_judged() < outcome.runs)
      text += fmt::format("JUDGED {} in {}\n", outcome.id, judged_runs(outcome));
  }
  return text;
}

std::string left_out_report(const Results& results) {
  std::vector<std::string> modules;
  for (const auto& [module, ids] : results.left_out)
    modules.push_back(fmt::format("{} ({})", module, counted(ids.size(), results.noun)));
  std::string text;
  if (!modules.empty()) {
    text += fmt::format("  left out, as {} does not list them: {}\n",
                        results.standard ? "one of the adapters" : "the adapter", joined(modules, ", "));
  }
  if (results.lockstep_left_out > 0)
    text += "  left out without --lockstep: " + counted(results.lockstep_left_out, results.noun) + "\n";
  if (results.ops_left_out > 0)
    text += "  left out, as they need other ops too: " + counted(results.ops_left_out, results.noun) + "\n";
  Outcome all;
  for (const Outcome& outcome : results.outcomes) {
    for (const auto count : {&Outcome::runs, &Outcome::runs_left_out, &Outcome::runs_unsupported})
      all.*count += outcome.*count;
  }
  text += field("judged", judged_runs(all));
  if (!results.file_faults.empty())
    text += "  in doubt, as their own file is at fault: " + counted(results.file_faults.size(), "line") + "\n";
  return text;
}

std::string title_of(const Results& results) {
  if (results.review && !results.review->title.empty()) return results.review->title;
  const std::string basis =
      results.seed ? fmt::format("seed {}", *results.seed) : fmt::format("{}s {}", results.noun, results.digest);
  const auto& standard = results.standard;
  return fmt::format("{} {} against {}suite {} ({})", results.implementation.name, results.implementation.version,
                     standard ? standard->name + " " + standard->version + ", on the scripts of " : "", suite_version,
                     basis);
}

std::string verdict_of(const Results& results, bool colour) {
  if (!results.finished) return painted("DID NOT FINISH", "1;31", colour);
  if (!results.conforms()) return painted("FAILED", "1;31", colour);
  if (results.count(Status::passed) == results.asked()) return painted("PASSED", "1;32", colour);
  return painted("PASSED", "1;33", colour) + ", but only " + share_passed(results) + " really passed";
}

}  // namespace

std::string headline(const Outcome& outcome) {
  constexpr const char* labels[] = {"PASS",     "FAIL",     "UNSUPPORTED",     "CRASH",     "TIMEOUT",
                                    "PROTOCOL", "EXPECTED", "UNEXPECTED PASS", "UNRECORDED"};
  const std::string step =
      outcome.step ? fmt::format(", step {} of {}: {}", *outcome.step, outcome.step_count, outcome.call) : "";
  return printable(fmt::format("{} {}{}", labels[static_cast<int>(outcome.status)], outcome.id, step));
}

namespace {

// `of_group` speaks of the other failures with the same cause.
std::string full_block(const Suite& suite, const Outcome& outcome, const std::string& of_group, bool colour) {
  std::string text = painted(headline(outcome), "1;31", colour) + "\n";
  text += wrapped_field("note", outcome.note) + field("given", outcome.given) +
          field(outcome.step ? "after" : "steps", outcome.after);
  for (const std::string& line : outcome.lines) text += "  " + printable(line) + "\n";
  if (const auto& sketch = outcome.sketch) {
    text += field("map", fmt::format("from ({}, {}): {}", sketch->x0, sketch->y0, sketch->legend));
    text += map_rows(sketch->rows);
  }
  for (const FailedPicture& picture : outcome.pictures) text += field(picture.role.c_str(), picture.path);
  for (const std::string& line : split_lines(outcome.log)) text += field("stderr", line);
  for (const std::string& line : outcome.later) text += field("also", line);
  text += outcome.step || !of_group.empty() ? rule_fields(suite, outcome.blamed_rules) + of_group
                                            : wrapped_field("rules", joined(outcome.blamed_rules, ", "));
  text += field("listed", outcome.surprise) + field("reason", outcome.reason);
  return text + field("found", outcome.origin) + field("saved", outcome.saved) + field("again", outcome.again) +
         field("accept", outcome.accept);
}

std::string brief_block(const Outcome& outcome, const std::string& of_group, bool colour) {
  return painted(headline(outcome), "1;31", colour) + "\n" +
         (outcome.lines.empty() ? "" : "  " + printable(outcome.lines[0]) + "\n") +
         field("rules", joined(outcome.blamed_rules, ", ")) + of_group + field("listed", outcome.surprise) +
         field("again", outcome.again);
}

std::string group_fields(const Diagnosis& diagnosis, const std::string& noun) {
  std::vector<std::string> others = diagnosis.cases;
  std::erase(others, diagnosis.example.id);
  const std::string count = counted(others.size(), "other " + noun);
  const char* lead = others.size() > 2 ? ", such as " : ": ";
  others.resize(std::min<std::size_t>(others.size(), 2));
  std::string text = others.empty() ? "" : field("with", count + lead + joined(others, " and "));
  for (const std::string& sentence : diagnosis.common) text += field("common", sentence);
  return text + wrapped_field("known", diagnosis.departure);
}

std::size_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

}  // namespace

std::string failure_report(const Suite& suite, const Outcome& outcome, bool colour) {
  return full_block(suite, outcome, "", colour);
}

std::string brief_report(const Outcome& outcome, bool colour) { return brief_block(outcome, "", colour); }

std::string diagnoses_report(const Suite& suite, const Results& results, bool colour) {
  constexpr std::size_t lines_in_full = 90, lines_in_all = 125;
  std::string text;
  std::size_t shown = 0;
  std::set<std::string> ids;
  bool has_room = true;
  for (const Diagnosis& diagnosis : results.diagnoses) {
    ids.insert(diagnosis.cases.begin(), diagnosis.cases.end());
    if (lines_in(text) >= lines_in_all) continue;
    const std::string of_group = group_fields(diagnosis, results.noun);
    const std::string full = full_block(suite, diagnosis.example, of_group, colour);
    has_room = has_room && (shown == 0 || lines_in(text) + lines_in(full) <= lines_in_full);
    text += (has_room ? full : brief_block(diagnosis.example, of_group, colour)) + "\n";
    ++shown;
  }
  const std::size_t all = results.diagnoses.size();
  if (has_room && ids.size() <= all) return text;
  return text + fmt::format("{} for {}{}. --all prints every failure in full.\n\n",
                            counted(all, results.diagnoses[0].rules.empty() ? "block" : "likely cause"),
                            counted(ids.size(), results.noun),
                            shown < all ? fmt::format(", of which {} are shown", shown) : "");
}

std::string problem_report(const Problem& problem, bool colour) {
  std::string text = painted(printable("FAIL " + problem.id), "1;31", colour) + "\n";
  for (const std::string& line : problem.lines) text += "  " + printable(line) + "\n";
  for (const std::string& line : split_lines(problem.log)) text += field("stderr", line);
  return text;
}

std::string share_passed(const Results& results) {
  const std::size_t passed = results.count(Status::passed), asked = results.asked();
  return fmt::format("{} of {} ({}%)", passed, counted(asked, results.noun), asked == 0 ? 0 : 100 * passed / asked);
}

std::string tally(const Results& results) {
  std::vector<std::string> parts;
  const auto add = [&](Status status, const std::string& words) {
    if (results.count(status) > 0 || status <= Status::failed)
      parts.push_back(fmt::format("{} {}", results.count(status), words));
  };
  std::vector<std::string> lacking;
  for (const Outcome& outcome : results.outcomes) {
    if (outcome.status == Status::unsupported && !contains(lacking, outcome.module)) lacking.push_back(outcome.module);
  }
  add(Status::passed, "passed");
  add(Status::failed, "failed");
  add(Status::crashed, "crashed");
  add(Status::timeout, "timed out");
  add(Status::protocol, "broke the protocol");
  add(Status::expected, "failed as expected");
  add(Status::unexpected_pass, "passed unexpectedly");
  add(Status::unsupported, "unsupported (" + joined(lacking, ", ") + ")");
  add(Status::unrecorded, "not recorded yet");
  if (results.not_run > 0) parts.push_back(fmt::format("{} not run", results.not_run));
  if (!results.problems.empty()) parts.push_back(counted(results.problems.size(), "fault") + " of the whole run");
  if (!results.stale.empty()) parts.push_back(fmt::format("{} listed but gone", results.stale.size()));
  return joined(parts, ", ");
}

std::string verdict_report(const Results& results, bool colour) {
  std::string text = unsupported_report(results) + partly_judged_report(results);
  for (const std::string& id : results.stale) {
    text += printable(fmt::format("GONE {} is in the expectations, but there is no such {}", id, results.noun)) + "\n";
  }
  for (const Problem& problem : results.problems) text += problem_report(problem, colour) + "\n";
  for (const std::string& line : first_few(results.file_faults, 10)) text += printable("FILE " + line) + "\n";
  for (const std::string& line : first_few(results.remarks, 20)) text += printable("NOTE " + line) + "\n";
  if (!results.mend.empty())
    text += "The expectations are out of date. If that is right, mend them:\n  " + printable(results.mend) + "\n\n";
  text += printable(title_of(results)) + ": " + verdict_of(results, colour) + "\n";
  return text + left_out_report(results) + "  " + tally(results) + "\n";
}

}  // namespace tycho::conformance
