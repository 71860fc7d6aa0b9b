#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/suite.hpp"

// One page of the site. A URL here starts from the site's root; a page makes it relative, so the site can be moved.
namespace tycho::site {

std::string escaped(std::string_view text);
std::string code(std::string_view text);
std::string url_of(std::string_view page, std::string_view anchor = "");
// The page that shows a file of spec/: "grid.md" gives "grid.html", and "ops/README.md" gives "ops/index.html".
std::string page_of_spec_file(std::filesystem::path file);
std::string rule_url(const conformance::Rule& rule);
// A <figure> that holds the PNG itself.
std::string figure(const std::filesystem::path& png, std::string_view caption);

struct SearchEntry {
  std::string kind, name, url, text;
};

struct Page {
  const conformance::Suite* suite;
  std::string path, title;
  std::string body;
  std::vector<std::string> contents;  // Links to its parts, and to pages that go with it.
  std::vector<SearchEntry> entries;

  std::string link(const std::string& url, std::string_view html) const;
  // Escaped, with each rule's id as a link.
  std::string text(std::string_view plain) const;
  std::string rule_links(const std::vector<std::string>& ids) const;
  // Appends a heading to the body, and enters it in the contents.
  void open_section(const std::string& anchor, std::string_view html);
  std::string document() const;
};

// A page whose body opens with its title.
Page titled_page(const conformance::Suite& suite, std::string path, const std::string& title);
// Whether a file that starts so is a page of some version's site.
bool opens_like_page(std::string_view head);

}  // namespace tycho::site
