#include <fmt/core.h>

#include <algorithm>
#include <map>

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
    if (outcome.status == Status::unsupported && outcome.surprise.empty())
      by_call[outcome.module + " " + outcome.op].push_back(&outcome);
  }
  std::string text;
  for (const auto& [call, outcomes] : by_call) {
    const Outcome& first = *outcomes[0];
    text += printable(fmt::format("UNSUPPORTED {} in {}, such as {}: {}", call, counted(outcomes.size(), results.noun),
                                  first.id, joined(first.lines, "; "))) +
            "\n";
  }
  return text.empty() ? "" : text + field("hint", "to accept these for now, add --expect FILE --update-expect") + "\n";
}

std::string left_out_report(const Results& results) {
  std::vector<std::string> modules;
  for (const auto& [module, count] : results.left_out)
    modules.push_back(fmt::format("{} ({})", module, counted(count, results.noun)));
  std::string text;
  if (!modules.empty()) text += "  left out, as the adapter does not list them: " + joined(modules, ", ") + "\n";
  if (results.lockstep_left_out > 0)
    text += "  left out without --lockstep: " + counted(results.lockstep_left_out, results.noun) + "\n";
  return text;
}

}  // namespace

std::string headline(const Outcome& outcome) {
  constexpr const char* labels[] = {"PASS",    "FAIL",     "UNSUPPORTED", "CRASH",
                                    "TIMEOUT", "PROTOCOL", "EXPECTED",    "UNEXPECTED PASS"};
  const std::string step =
      outcome.step ? fmt::format(", step {} of {}: {}", *outcome.step, outcome.step_count, outcome.call) : "";
  return printable(fmt::format("{} {}{}", labels[static_cast<int>(outcome.status)], outcome.id, step));
}

std::string failure_report(const Suite& suite, const Outcome& outcome, bool colour) {
  std::string text = painted(headline(outcome), "1;31", colour) + "\n";
  text += wrapped_field("note", outcome.note) + field("given", outcome.given) +
          field(outcome.step ? "after" : "steps", outcome.after);
  for (const std::string& line : outcome.lines) text += "  " + printable(line) + "\n";
  if (const auto& sketch = outcome.sketch) {
    text += field("map", fmt::format("from ({}, {}): {}", sketch->x0, sketch->y0, sketch->legend));
    for (const std::string& row : sketch->rows) text += field("", row);
  }
  for (const FailedPicture& picture : outcome.pictures) text += field(picture.role.c_str(), picture.path);
  for (const std::string& line : split_lines(outcome.log)) text += field("stderr", line);
  text += outcome.step ? rule_fields(suite, outcome.blamed_rules)
                       : wrapped_field("rules", joined(outcome.blamed_rules, ", "));
  text += field("listed", outcome.surprise) + field("reason", outcome.reason);
  return text + field("found", outcome.origin) + field("saved", outcome.saved) + field("again", outcome.again);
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
  if (!results.stale.empty()) parts.push_back(fmt::format("{} listed but gone", results.stale.size()));
  return joined(parts, ", ");
}

std::string verdict_report(const Results& results, bool colour) {
  std::string text = unsupported_report(results);
  for (const std::string& id : results.stale) {
    text += printable(fmt::format("GONE {} is in the expectations, but there is no such {}", id, results.noun)) + "\n";
  }
  if (!results.mend.empty())
    text += "The expectations are out of date. If that is right, mend them:\n  " + printable(results.mend) + "\n\n";
  const std::string basis =
      results.seed ? fmt::format("seed {}", *results.seed) : fmt::format("{}s {}", results.noun, results.digest);
  const std::string verdict =
      results.conforms() ? painted("PASSED", "1;32", colour) : painted("FAILED", "1;31", colour);
  text += fmt::format("{} {} against suite {} ({}): {}\n", printable(results.implementation.name),
                      printable(results.implementation.version), suite_version, basis, verdict);
  return text + left_out_report(results) + "  " + tally(results) + "\n";
}

}  // namespace tycho::conformance
