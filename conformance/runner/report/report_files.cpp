#include "conformance/runner/report/report_files.hpp"

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

struct Report {
  std::string path;
  OutputKind kind;
  std::string (*text)(const Suite& suite, const Results& results);
};

std::vector<Report> reports_in(const ReportFiles& files) {
  const auto is_json = [](std::string_view head) {
    try {
      return parse_json(head)["suite"]["name"] == Value("tycho");
    } catch (const protocol::BadJson& cut_short) {
      return cut_short.partial["suite"]["name"] == Value("tycho");
    }
  };
  const auto is_junit = [](std::string_view head) { return holds(head, "<testsuites name=\"tycho\""); };
  const auto is_page = [](std::string_view head) { return holds(head, "<title>Tycho conformance report</title>"); };
  std::vector<Report> reports{{files.json,
                               {"a JSON report of tycho's", is_json},
                               [](const Suite&, const Results& results) { return json_report(results); }},
                              {files.junit, {"a JUnit report of tycho's", is_junit}, junit_report},
                              {files.page(), {"a report page of tycho's", is_page}, html_report}};
  std::erase_if(reports, [](const Report& report) { return report.path.empty(); });
  return reports;
}

void require_own_place(const std::string& path, const std::vector<std::string>& others) {
  const auto is_same = [&](const std::string& other) { return !other.empty() && real_path(other) == real_path(path); };
  if (!path.empty() && !is_stream(path) && std::ranges::any_of(others, is_same))
    throw CannotRun("cannot write " + path + ": the run has another use for that file");
}

Results unfinished_results(const std::string& why) {
  return {.implementation = {"tycho", "run"}, .problems = {unfinished(why)}, .finished = false};
}

}  // namespace

std::string ReportFiles::page() const {
  return html.empty() || is_stream(html) ? html : (std::filesystem::path(html) / "index.html").string();
}

Problem unfinished(const std::string& why) { return {"run/unfinished", split_lines("the run did not finish: " + why)}; }

void begin_reports(const ReportFiles& files, const std::vector<std::string>& other_files) {
  std::vector<std::string> taken;
  for (const std::string& path : other_files) {
    require_own_place(path, taken);
    taken.push_back(path);
  }
  for (const Report& report : reports_in(files)) {
    require_own_place(report.path, taken);
    require_replaceable(report.path, report.kind);
    taken.push_back(report.path);
  }
  const Results results = unfinished_results("it is still going, or it was interrupted");
  for (const Report& report : reports_in(files)) {
    if (!is_stream(report.path)) write_file(report.path, report.text({}, results));
  }
}

void write_reports(const ReportFiles& files, const Suite& suite, const Results& results) {
  for (const Report& report : reports_in(files)) {
    require_replaceable(report.path, report.kind);
    write_file(report.path, report.text(suite, results));
  }
}

void write_failed_reports(const ReportFiles& files, const std::string& why,
                          const std::vector<std::string>& other_files) {
  for (const Report& report : reports_in(files)) {
    try {
      require_own_place(report.path, other_files);
      require_replaceable(report.path, report.kind);
      write_file(report.path, report.text({}, unfinished_results(why)));
    } catch (const CannotRun&) {
      // No report of ours stands there.
    }
  }
}

}  // namespace tycho::conformance
