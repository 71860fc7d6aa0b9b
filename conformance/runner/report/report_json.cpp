#include <cmath>

#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"

namespace tycho::conformance {
namespace {

Value counts_value(const std::map<std::string, std::size_t>& counts) {
  Value value = object();
  for (const auto& [name, count] : counts) value.set(name, count);
  return value;
}

Value identity_value(const Identity& identity) {
  return object({{"name", identity.name}, {"version", identity.version}, {"modules", identity.modules}});
}

Value outcome_value(const Outcome& outcome) {
  Value entry = object({{"id", outcome.id},
                        {"status", name_of(outcome.status)},
                        {"module", outcome.module},
                        {"rules", outcome.rules},
                        {"seconds", std::round(outcome.seconds * 1e4) / 1e4}});
  const auto add = [&](const char* key, const Value& value) {
    const bool empty = value.is_text() ? value.as_text().empty() : !value.is_number() && value.size() == 0;
    if (!empty) entry.set(key, value);
  };
  if (outcome.found != outcome.status) add("found", name_of(outcome.found));
  if (outcome.runs > 0) {
    entry.set("runs", outcome.runs).set("runsJudged", outcome.runs_judged());
    entry.set("runsUnsupported", outcome.runs_unsupported).set("runsLeftOut", outcome.runs_left_out);
  }
  add("branches", counts_value(outcome.branches));
  add("reason", outcome.reason);
  add("surprise", outcome.surprise);
  Value failures = list();
  for (const Outcome& cause : outcome.causes) failures.push(outcome_value(cause));
  add("failures", failures);
  if (outcome.found == Status::passed) return entry;

  add("file", outcome.file);
  add("note", outcome.note);
  add("step", outcome.step);
  add("steps", outcome.step_count);
  add("call", outcome.call);
  add("message", joined(outcome.lines, "\n"));
  add("later", outcome.later);
  add("place", outcome.cause.place);
  add("blamedRules", outcome.blamed_rules);
  add("side", outcome.side);
  add("stderr", outcome.log);
  for (const FailedPicture& picture : outcome.pictures) add((picture.role + "Picture").c_str(), picture.path);
  add("saved", outcome.saved);
  add("again", outcome.again);
  add("golden", outcome.golden);
  add("accept", outcome.accept);
  return entry;
}

Value change_value(const Change& change) {
  Value entry = object({{"state", change.state}, {"path", change.path}, {"message", joined(change.lines, "\n")}});
  if (!change.id.empty()) entry.set("id", change.id);
  for (const FailedPicture& picture : change.pictures) {
    if (!picture.path.empty()) entry.set(picture.role + "Picture", picture.path);
  }
  return entry;
}

Value diagnosis_value(const Diagnosis& diagnosis) {
  Value entry = object({{"rules", diagnosis.rules},
                        {"example", diagnosis.example.id},
                        {"cases", diagnosis.cases},
                        {"common", diagnosis.common}});
  if (!diagnosis.departure.empty()) entry.set("departure", diagnosis.departure);
  return entry.set("failure", outcome_value(diagnosis.example));
}

}  // namespace

std::string json_report(const Results& results) {
  Value suite = object({{"name", "tycho"}, {"version", suite_version}, {"digest", results.digest}});
  if (results.seed) suite.set("seed", *results.seed);
  Value summary;
  for (const Status status : all_statuses) summary.set(name_of(status), results.count(status));
  Value left_out = object(), problems = list();
  for (const auto& [module, ids] : results.left_out) left_out.set(module, ids.size());
  for (const Problem& problem : results.problems)
    problems.push(object({{"id", problem.id}, {"message", joined(problem.lines, "\n")}, {"stderr", problem.log}}));
  Value head =
      object({{"suite", suite},
              {"implementation", identity_value(results.implementation)},
              {"conforms", results.conforms()},
              {"finished", results.finished},
              {"verified", object({{"passed", results.count(Status::passed)}, {"of", results.asked()}})},
              {"summary", summary},
              {"leftOut",
               object({{"modules", left_out}, {"lockstep", results.lockstep_left_out}, {"ops", results.ops_left_out}})},
              {"gone", results.stale},
              {"problems", problems},
              {"fileFaults", results.file_faults},
              {"remarks", results.remarks}});
  if (results.standard) head.set("against", identity_value(*results.standard));

  // One case a line, so that two reports can be compared.
  std::vector<std::string> parts, causes, cases;
  for (const Member& member : head.members()) parts.push_back(to_json(member.key) + ": " + to_json(member.value));
  if (results.review) {
    std::vector<std::string> changes;
    for (const Change& change : results.review->changes) changes.push_back("\n  " + to_json(change_value(change)));
    parts.push_back("\"changes\": [" + joined(changes, ",") + "]");
  }
  for (const Diagnosis& diagnosis : results.diagnoses) causes.push_back("\n  " + to_json(diagnosis_value(diagnosis)));
  parts.push_back("\"causes\": [" + joined(causes, ",") + "]");
  for (const Outcome& outcome : results.outcomes) cases.push_back("\n  " + to_json(outcome_value(outcome)));
  return "{" + joined(parts, ",\n ") + ",\n \"cases\": [" + joined(cases, ",") + "\n ]}\n";
}

}  // namespace tycho::conformance
