#include <fmt/format.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"

namespace tycho::conformance {
namespace {

void set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = printable(value).c_str();
}

class JunitWriter {
 public:
  explicit JunitWriter(const Results& results) : results_(results), root_(document_.append_child("testsuites")) {
    start_counts(root_, "tycho");
  }

  // `verdict` is the element that says why it did not pass, or null.
  pugi::xml_node add(const std::string& module, const std::string& id, double seconds, const char* verdict) {
    pugi::xml_node group = group_for(module), test = group.append_child("testcase");
    set_attribute(test, "classname", module);
    set_attribute(test, "name", id);
    set_attribute(test, "time", fmt::format("{:.4f}", seconds));
    const std::string kind = verdict ? verdict : "";
    for (pugi::xml_node counter : {root_, group}) {
      increment(counter.attribute("tests"));
      if (verdict) increment(counter.attribute((kind == "skipped" ? kind : kind + "s").c_str()));
      counter.attribute("time") = fmt::format("{:.3f}", seconds_[counter] += seconds).c_str();
    }
    return verdict ? test.append_child(verdict) : pugi::xml_node();
  }

  std::string text() const {
    std::ostringstream out;
    document_.save(out, " ");
    return out.str();
  }

 private:
  static void increment(pugi::xml_attribute count) { count = count.as_int() + 1; }

  static void start_counts(pugi::xml_node node, const std::string& name) {
    set_attribute(node, "name", name);
    for (const char* count : {"tests", "failures", "errors", "time"}) node.append_attribute(count) = 0;
  }

  pugi::xml_node group_for(const std::string& module) {
    pugi::xml_node& group = groups_[module];
    if (group) return group;
    group = root_.append_child("testsuite");
    start_counts(group, module);
    group.append_attribute("skipped") = 0;  // The schema has no such count on the root.
    pugi::xml_node properties = group.append_child("properties");
    const auto describe = [&](const char* name, const std::string& value) {
      const pugi::xml_node property = properties.append_child("property");
      set_attribute(property, "name", name);
      set_attribute(property, "value", value);
    };
    describe("suite.version", suite_version);
    describe("suite.digest", results_.digest);
    describe("implementation", results_.implementation.name + " " + results_.implementation.version);
    describe("verified", share_passed(results_));
    if (results_.seed) describe("seed", std::to_string(*results_.seed));
    return group;
  }

  const Results& results_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  std::map<std::string, pugi::xml_node> groups_;
  std::map<pugi::xml_node, double> seconds_;
};

// Whatever fails the run is a failure or an error here too, so that a CI page agrees with the exit code.
const char* junit_verdict(Status status) {
  switch (status) {
    case Status::passed: return nullptr;
    case Status::expected: return "skipped";
    case Status::crashed:
    case Status::timeout:
    case Status::protocol: return "error";
    default: return "failure";
  }
}

}  // namespace

std::string junit_report(const Suite& suite, const Results& results) {
  JunitWriter writer(results);
  for (const Outcome& outcome : results.outcomes) {
    const pugi::xml_node verdict =
        writer.add(outcome.module, outcome.id, outcome.seconds, junit_verdict(outcome.status));
    if (!verdict) continue;
    set_attribute(verdict, "message", headline(outcome) + (outcome.reason.empty() ? "" : " (" + outcome.reason + ")"));
    if (outcome.status == Status::expected) continue;
    set_attribute(verdict, "type", name_of(outcome.status));
    std::string text;
    for (const Outcome& cause : outcome.causes) text += cause.fails_run() ? failure_report(suite, cause) + "\n" : "";
    verdict.text() = (text.empty() ? failure_report(suite, outcome) : text).c_str();
  }
  for (const Problem& problem : results.problems) {
    const pugi::xml_node verdict = writer.add("run", problem.id, 0, "error");
    set_attribute(verdict, "message", problem.lines.at(0));
    verdict.text() = problem_report(problem).c_str();
  }
  for (const auto& [module, ids] : results.left_out) {
    set_attribute(writer.add(module, module + "/*", 0, "skipped"), "message",
                  counted(ids.size(), results.noun) + " left out, as the adapter does not list the module");
  }
  for (const std::string& id : results.stale) {
    const pugi::xml_node verdict = writer.add("expectations", id, 0, "failure");
    set_attribute(verdict, "message", "it is in the expectations, but no longer exists");
    verdict.text() = printable(results.mend).c_str();
  }
  return writer.text();
}

}  // namespace tycho::conformance
