#include "conformance/site/markdown.hpp"

#include <fmt/format.h>
#include <md4c-html.h>

#include <cctype>
#include <map>
#include <pugixml.hpp>
#include <utility>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::site {
namespace {

namespace fs = std::filesystem;
using conformance::Rule;
using Node = pugi::xml_node;

// Raw HTML in the Markdown stays text, so the result is well-formed XML.
void parse_markdown(const fs::path& file, pugi::xml_document& tree) {
  std::string markdown, xhtml = "<body>";
  for (const std::string& line : conformance::split_lines(conformance::read_text(file))) {
    if (line.starts_with("> **`")) markdown += '\n';  // A rule may follow another at once, and is a quote of its own.
    markdown += line + '\n';
  }
  const auto append = [](const MD_CHAR* part, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(part, size);
  };
  const int failure = md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &xhtml,
                              MD_FLAG_TABLES | MD_FLAG_NOHTML, MD_HTML_FLAG_XHTML);
  xhtml += "</body>";
  if (failure != 0 || !tree.load_string(xhtml.c_str(), pugi::parse_default | pugi::parse_ws_pcdata))
    throw conformance::CannotRun("cannot turn " + file.string() + " into HTML");
}

std::string plain_text(Node node) {
  std::string text = node.value();
  for (const Node child : node.children()) text += plain_text(child);
  return text;
}

// As GitHub makes them, so that a link to a heading works in both places.
std::string slug_of(const std::string& heading) {
  std::string slug;
  for (const char letter : conformance::lower_case(heading)) {
    if (letter == ' ') slug += '-';
    if (std::isalnum(static_cast<unsigned char>(letter)) || letter == '-' || letter == '_') slug += letter;
  }
  return slug;
}

class Converter {
 public:
  Converter(Page& page, fs::path file, const RuleFooter& footer)
      : page_(page), file_(std::move(file)), footer_(footer) {}

  void add_block(Node block) {
    const std::string name = block.name();
    const Rule* rule = page_.suite->rule(block.child("p").child("strong").child_value("code"));
    if (name.size() == 2 && name[0] == 'h' && name != "hr") return add_heading(block);
    if (name == "blockquote" && rule) return add_rule(block, *rule);
    page_.body += html_of(block, true);
    if (section_ < page_.entries.size()) page_.entries[section_].text += plain_text(block);
  }

 private:
  void add_heading(Node heading) {
    const std::string text = plain_text(heading), name = heading.name();
    std::string anchor = slug_of(text);
    if (const int earlier = slugs_[anchor]++; earlier > 0) anchor += fmt::format("-{}", earlier);
    const std::string url = url_of(page_.path, anchor);
    if (name == "h1") page_.title = text;
    if (name == "h2") page_.contents.push_back(page_.link(url, escaped(text)));
    page_.body += fmt::format(R"(<{0} id="{1}">{2}</{0}>)", name, anchor, inside(heading, true));
    section_ = page_.entries.size();
    page_.entries.push_back({"section", name == "h1" ? text : page_.title + " › " + text, url, ""});
  }

  void add_rule(Node quote, const Rule& rule) {
    page_.body += fmt::format(R"(<article class="rule" id="{}">{}{}</article>)", rule.id, inside(quote, true),
                              footer_(page_, rule));
    const std::string text = plain_text(quote);
    page_.entries.push_back({"rule", rule.id, rule_url(rule), text.substr(text.find(rule.id) + rule.id.size())});
  }

  fs::path from_spec(const std::string& target) const { return (file_.parent_path() / target).lexically_normal(); }

  std::string link(Node node) const {
    const std::string href = node.attribute("href").value(), label = inside(node, false);
    if (href.starts_with("https://") || href.starts_with("http://"))
      return fmt::format(R"(<a href="{}">{}</a>)", escaped(href), label);
    const std::string target = href.substr(0, href.find('#'));
    const fs::path file = target.empty() ? file_ : from_spec(target);
    // The site holds the spec alone, so a link that leaves it says where in the project to look.
    if (*file.begin() == "..") return label + " (" + code(("spec" / file).lexically_normal().string()) + ")";
    return page_.link(page_of_spec_file(file) + href.substr(target.size()), label);
  }

  std::string inside(Node node, bool may_link) const {
    std::string html;
    for (const Node child : node.children()) html += html_of(child, may_link);
    return html;
  }

  std::string html_of(Node node, bool may_link) const {
    const std::string name = node.name();
    if (name.empty()) return may_link ? page_.text(node.value()) : escaped(node.value());
    if (name == "a") return link(node);
    if (name == "br" || name == "hr") return "<" + name + ">";
    if (name == "em" && plain_text(node) == "Example:" && node.previous_sibling()) return "<br><em>Example:</em>";
    if (name == "img") {
      return figure(conformance::shipped_folder("spec") / from_spec(node.attribute("src").value()),
                    node.attribute("alt").value());
    }
    std::string attributes;
    for (const pugi::xml_attribute each : node.attributes())
      attributes += fmt::format(R"( {}="{}")", each.name(), escaped(each.value()));
    // What scrolls sideways on a phone must do so by keyboard too.
    if (name == "table") attributes += R"( tabindex="0")";
    return fmt::format("<{0}{1}>{2}</{0}>", name, attributes, inside(node, may_link));
  }

  Page& page_;
  fs::path file_;
  const RuleFooter& footer_;
  std::map<std::string, int> slugs_;
  std::size_t section_ = std::string::npos;  // The search entry of the last heading.
};

}  // namespace

Page markdown_page(const conformance::Suite& suite, const fs::path& file, const RuleFooter& footer) {
  pugi::xml_document tree;
  parse_markdown(conformance::shipped_folder("spec") / file, tree);
  Page page{.suite = &suite, .path = page_of_spec_file(file), .title = file.string()};
  Converter converter(page, file, footer);
  for (const Node block : tree.child("body").children()) converter.add_block(block);
  return page;
}

}  // namespace tycho::site
