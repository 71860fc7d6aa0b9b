#include "conformance/site/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/embed.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/site_parts.hpp"
#include "generated/version.hpp"

namespace tycho::site {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view id_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
constexpr std::string_view own_mark = R"(<meta name="generator" content="tycho spec">)";

constexpr std::string_view frame = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title} · Tycho {version}</title>
<style>
{css}</style>
<a class="skip" href="#main">Skip to the content</a>
<header>
<nav aria-label="Site">{places}</nav>
<form role="search" action="{search}"><input type="search" name="q" aria-label="Search the spec" placeholder="Rule, op, case or words"><button>Search</button></form>
</header>
{contents}<main id="main">
{body}</main>
</html>
)";

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const bool is_plain = letter == '/' || id_letters.find(letter) != std::string_view::npos;
    encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return encoded;
}

std::string relative_url(const std::string& from, const std::string& url) {
  if (const std::string own = url_of(from); url.starts_with(own + "#")) return url.substr(own.size());
  std::string up;
  for (const char letter : from) up += letter == '/' ? "../" : "";
  return up + url;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    if (letter == '&') {
      html += "&amp;";
    } else if (letter == '<') {
      html += "&lt;";
    } else if (letter == '"') {
      html += "&quot;";
    } else {
      html += letter;
    }
  }
  return html;
}

std::string code(std::string_view text) { return "<code>" + escaped(text) + "</code>"; }

std::string url_of(std::string_view page, std::string_view anchor) {
  return percent_encoded(page) + (anchor.empty() ? "" : "#") + percent_encoded(anchor);
}

std::string page_of_spec_file(fs::path file) {
  if (file.filename() == "README.md") return file.replace_filename("index.html");
  return file.extension() == ".md" ? file.replace_extension(".html").string() : file.string() + ".html";
}

std::string rule_url(const conformance::Rule& rule) {
  return url_of(page_of_spec_file(fs::path(rule.page).lexically_relative("spec")), rule.id);
}

std::string figure(const fs::path& png, std::string_view caption) {
  return fmt::format(R"(<figure><img src="{0}" alt="{1}"><figcaption>{1}</figcaption></figure>)",
                     conformance::png_url(conformance::read_file(png)), escaped(caption));
}

std::string Page::link(const std::string& url, std::string_view html) const {
  return fmt::format(R"(<a href="{}">{}</a>)", escaped(relative_url(path, url)), html);
}

std::string Page::text(std::string_view plain) const {
  std::string html;
  while (!plain.empty()) {
    std::string_view word = plain.substr(0, std::max<std::size_t>(plain.find_first_not_of(id_letters), 1));
    while (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
    const conformance::Rule* rule = word.find('.') == std::string_view::npos ? nullptr : suite->rule(word);
    html += rule ? link(rule_url(*rule), word) : escaped(word);
    plain.remove_prefix(word.size());
  }
  return html;
}

std::string Page::rule_links(const std::vector<std::string>& ids) const {
  std::vector<std::string> links;
  links.reserve(ids.size());
  for (const std::string& id : ids) links.push_back("<code>" + text(id) + "</code>");
  return conformance::joined(links, ", ");
}

void Page::open_section(const std::string& anchor, std::string_view html) {
  body += fmt::format("<h2 id=\"{}\">{}</h2>\n", escaped(anchor), html);
  contents.push_back(link(url_of(path, anchor), html));
}

std::string Page::document() const {
  const std::string places = link("index.html", fmt::format("<b>Tycho {}</b>", suite_version)) +
                             link("rules.html", "Rules") + link("ops/index.html", "Ops") +
                             link("cases/index.html", "Cases") + link("source/index.html", "Code");
  const std::string side =
      contents.empty() ? "" : "<nav aria-label=\"Contents\">" + conformance::joined(contents, "\n") + "</nav>\n";
  return fmt::format(frame, fmt::arg("mark", own_mark), fmt::arg("title", escaped(title)),
                     fmt::arg("version", suite_version), fmt::arg("css", site_css), fmt::arg("places", places),
                     fmt::arg("search", relative_url(path, "search.html")), fmt::arg("contents", side),
                     fmt::arg("body", body));
}

Page titled_page(const conformance::Suite& suite, std::string path, const std::string& title) {
  return {.suite = &suite, .path = std::move(path), .title = title, .body = "<h1>" + escaped(title) + "</h1>\n"};
}

bool opens_like_page(std::string_view head) { return head.find(own_mark) != std::string_view::npos; }

}  // namespace tycho::site
