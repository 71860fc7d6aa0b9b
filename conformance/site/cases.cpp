#include "conformance/site/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/site/ops.hpp"

namespace tycho::site {
namespace {

namespace fs = std::filesystem;
using conformance::Case;
using conformance::counted;
using conformance::describe;
using conformance::Level;

// A recording may have thousands of steps, and a value may be a whole map.
constexpr std::size_t most_steps = 40, value_width = 240;

fs::path from_cases(const fs::path& file) {
  static const fs::path folder = conformance::shipped_folder("conformance/cases");
  return file.lexically_relative(folder);
}

std::string page_of_cases(const fs::path& file) { return "cases" / from_cases(file).replace_extension(".html"); }

std::string command_for(const char* verb, const std::string& id, Level level) {
  std::vector<std::string> words{"tycho", verb, "--only", id};
  if (level == Level::lockstep) words.emplace_back("--lockstep");
  return code(conformance::shell_command(words));
}

std::string step_item(const Page& page, const Case& test, const conformance::Step& step) {
  std::vector<std::string> args;
  for (const conformance::Value& arg : step.args.items()) args.push_back(describe(arg, value_width));
  if (step.reuse) args.push_back(fmt::format("the result of step {}", step.reuse->step + 1));
  std::string html = step.fresh ? "<i>in a new adapter,</i> " : "";
  if (step.given) html += "<i>given</i> " + escaped(describe(*step.given, value_width)) + ", ";
  html += page.link(op_url(test.module, step.op), escaped(step.op));
  html += "(" + escaped(conformance::joined(args, ", ")) + ")";
  if (step.want) html += " → " + escaped(describe(*step.want, value_width));
  if (!step.judge.is_null()) html += " <i>judged by</i> " + escaped(describe(step.judge, value_width));
  if (!step.rules.empty()) html += " <i>for</i> " + page.rule_links(step.rules);
  return "<li>" + html + "\n";
}

void add_case(Page& page, const Case& test) {
  std::string& html = page.body;
  html += fmt::format("<article id=\"{}\"><h2>{}</h2>\n", escaped(test.id), page.link(case_url(test), code(test.id)));
  if (!test.note.empty()) html += "<p>" + page.text(test.note) + "</p>";
  html += fmt::format("<p>Rules: {}<br>Run: {}</p>\n", page.rule_links(test.rules),
                      command_for("check", test.id, test.level));
  html +=
      fmt::format("<pre><i>given</i> {}</pre>\n<ol class=\"steps\">", escaped(describe(test.given, 2 * value_width)));
  const std::size_t shown = std::min(test.steps.size(), most_steps);
  for (std::size_t step = 0; step < shown; ++step) html += step_item(page, test, test.steps[step]);
  html += "</ol>";
  if (shown < test.steps.size()) html += "<p>The file has " + counted(test.steps.size() - shown, "more step") + ".</p>";
  std::set<fs::path> seen;
  for (const fs::path& png : conformance::pictures_named_in(test)) {
    if (seen.insert(png).second)
      html += figure(png, png.lexically_relative(fs::path(test.file).parent_path()).string());
  }
  html += "</article>\n";
  page.entries.push_back({"case", test.id, case_url(test), test.note});
}

void add_properties(Page& index, const std::string& module) {
  for (const conformance::Property& property : index.suite->properties) {
    if (property.module() != module) continue;
    index.body += fmt::format("<article id=\"{}\"><h3>Property {}</h3><p>Rules: {}<br>Run: {}</p></article>\n",
                              escaped(property.id), index.link(property_url(property), code(property.id)),
                              index.rule_links(property.rules), command_for("prove", property.id, property.level));
    index.entries.push_back({"property", property.id, property_url(property), ""});
  }
}

}  // namespace

std::string case_url(const Case& test) { return url_of(page_of_cases(test.file), test.id); }

std::string property_url(const conformance::Property& property) { return url_of(cases_index, property.id); }

std::vector<Page> case_pages(const Material& material) {
  std::vector<Page> pages;
  Page index = titled_page(material.suite, cases_index, "Cases and properties");
  index.body += "<p>A case is a fixed list of calls, with what each must answer. A property generates its calls.</p>\n";
  for (const conformance::Module& module : material.suite.modules) {
    std::map<std::string, std::vector<const Case*>> by_file;
    for (const Case& test : material.cases) {
      if (test.module == module.name) by_file[test.file].push_back(&test);
    }
    index.open_section(module.name, code(module.name));
    index.body += "<ul>";
    for (const auto& [file, cases] : by_file) {
      Page& page =
          pages.emplace_back(titled_page(material.suite, page_of_cases(file), "conformance/cases" / from_cases(file)));
      for (const Case* test : cases) add_case(page, *test);
      index.body += fmt::format("<li>{}: {}\n", index.link(url_of(page.path), code(from_cases(file).string())),
                                counted(cases.size(), "case"));
    }
    index.body += "</ul>\n";
    add_properties(index, module.name);
  }
  pages.push_back(index);
  return pages;
}

}  // namespace tycho::site
