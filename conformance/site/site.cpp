#include "conformance/site/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/report/embed.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/site/cases.hpp"
#include "conformance/site/markdown.hpp"
#include "conformance/site/ops.hpp"
#include "conformance/site/page.hpp"
#include "conformance/site/source.hpp"
#include "generated/site_parts.hpp"

namespace tycho::site {
namespace {

namespace fs = std::filesystem;
using conformance::contains;
using conformance::Module;
using conformance::Rule;
using conformance::Suite;

// All that names a rule, folded away under a count of each kind.
class Evidence {
 public:
  Evidence(const Material& material, const CitingCode& citing)
      : material_(material), citing_(citing), candidates_(conformance::candidates_of(material.cases)) {}

  std::string operator()(const Page& page, const Rule& rule) const {
    std::vector<std::string> cases, properties, ops, citations, counts;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const conformance::Case& test = material_.cases[index];
      if (contains(candidates_[index].rules, rule.id)) cases.push_back(page.link(case_url(test), code(test.id)));
    }
    for (const conformance::Property& property : material_.suite.properties) {
      if (contains(property.rules, rule.id)) properties.push_back(page.link(property_url(property), code(property.id)));
    }
    for (const Module& module : material_.suite.modules) {
      for (const conformance::Op& op : module.declared.ops) {
        if (contains(op.rules, rule.id))
          ops.push_back(page.link(op_url(module.name, op.name), code(module.name + " " + op.name)));
      }
    }
    for (const conformance::Citation& citation : material_.citations) {
      if (citation.rule == rule.id) citations.push_back(citing_.excerpt(page, citation));
    }
    std::string lists;
    const auto add = [&](const char* label, const char* noun, const std::vector<std::string>& items, const char* gap) {
      if (items.empty()) return;
      counts.push_back(conformance::counted(items.size(), noun));
      lists += fmt::format("<dt>{}<dd>{}\n", label, conformance::joined(items, gap));
    };
    add("Cases", "case", cases, ", ");
    add("Properties", "property", properties, ", ");
    add("Ops", "op", ops, ", ");
    add("Code", "citation", citations, "");
    if (counts.empty()) return "";
    return fmt::format("<details><summary>{}</summary><dl>{}</dl></details>", conformance::joined(counts, ", "), lists);
  }

 private:
  const Material& material_;
  const CitingCode& citing_;
  std::vector<conformance::Candidate> candidates_;
};

// The Markdown knows nothing of the pages of ops and cases.
void link_to_modules(Page& page, const fs::path& file) {
  for (const Module& module : page.suite->modules) {
    const std::string ops = page.link(op_url(module.name), "The ops of " + code(module.name));
    if (file == "ops/README.md") page.contents.push_back(ops);
    if (!contains(module.declared.pages, file.string())) continue;
    page.contents.push_back(ops);
    page.contents.push_back(page.link(url_of(cases_index, module.name), "The cases of " + code(module.name)));
  }
}

std::vector<Page> spec_pages(const Suite& suite, const RuleFooter& footer) {
  std::vector<Page> pages;
  const fs::path folder = conformance::shipped_folder("spec");
  for (const fs::path& found : conformance::files_under(folder, {".md", ".json", ".png"})) {
    const fs::path file = found.lexically_relative(folder);
    const std::string path = page_of_spec_file(file), title = "spec" / file, kind = conformance::extension_of(file);
    if (kind == ".md") {
      link_to_modules(pages.emplace_back(markdown_page(suite, file, footer)), file);
    } else if (kind == ".json") {
      pages.push_back(listing_page(suite, path, title, conformance::split_lines(conformance::read_text(found))));
    } else {
      pages.emplace_back(titled_page(suite, path, title)).body += figure(found, title);
    }
  }
  return pages;
}

Page rules_page(const Suite& suite, const std::vector<Page>& pages) {
  Page index = titled_page(suite, "rules.html", "All " + conformance::counted(suite.rules.size(), "rule"));
  for (const Page& page : pages) {
    std::string items;
    for (const SearchEntry& entry : page.entries) {
      if (entry.kind != "rule") continue;
      const bool is_lockstep = suite.rule(entry.name)->level == conformance::Level::lockstep;
      items += "<li>" + index.rule_links({entry.name}) + (is_lockstep ? " (lockstep)\n" : "\n");
    }
    if (items.empty()) continue;
    index.open_section(fs::path(page.path).replace_extension(), escaped(page.title));
    index.body += "<ul class=\"columns\">" + items + "</ul>\n";
  }
  return index;
}

// The index is in the page, since a page that is opened from a file may not fetch another.
Page search_page(const Suite& suite, const std::vector<Page>& pages) {
  conformance::Value entries = conformance::list();
  for (const Page& page : pages) {
    for (const SearchEntry& entry : page.entries) {
      entries.push(
          conformance::object({{"kind", entry.kind}, {"name", entry.name}, {"url", entry.url}, {"text", entry.text}}));
    }
  }
  Page page = titled_page(suite, "search.html", "Search");
  page.body +=
      fmt::format(R"(<noscript>The search needs JavaScript. {} needs none.</noscript>
<p role="status"></p>
<ol class="found"></ol>
<script type="application/json" id="entries">{}</script>
<script type="module">
{}</script>
)",
                  page.link("rules.html", "The list of rules"), conformance::json_for_script(entries), search_script);
  return page;
}

std::vector<Page> all_pages(const Material& material) {
  const Suite& suite = material.suite;
  const CitingCode citing(material.citations);
  std::vector<Page> pages = spec_pages(suite, Evidence(material, citing));
  pages.push_back(rules_page(suite, pages));
  for (const Module& module : suite.modules) pages.push_back(ops_page(suite, module));
  std::ranges::move(case_pages(material), std::back_inserter(pages));
  std::ranges::move(citing.pages(suite), std::back_inserter(pages));
  pages.push_back(search_page(suite, pages));
  return pages;
}

}  // namespace

std::size_t write_site(const Material& material, const fs::path& folder) {
  if (folder.empty() || conformance::is_stream(folder) || (fs::exists(folder) && !fs::is_directory(folder)))
    throw conformance::CannotRun(fmt::format("cannot write the site to \"{}\": it needs a folder", folder.string()));
  const std::vector<Page> pages = all_pages(material);
  std::set<std::string> taken;
  for (const Page& page : pages) {
    if (!taken.insert(page.path).second) throw conformance::SuiteBug("the site has two pages named " + page.path);
    conformance::require_replaceable(folder / page.path, {"a page of tycho's spec", opens_like_page});
  }
  for (const Page& page : pages) conformance::write_file(folder / page.path, page.document());
  return pages.size();
}

}  // namespace tycho::site
