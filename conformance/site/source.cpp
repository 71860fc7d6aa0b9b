#include "conformance/site/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::site {
namespace {

constexpr std::size_t excerpt_lines = 6;

std::string file_of(const conformance::Citation& citation) {
  return citation.place.substr(0, citation.place.rfind(':'));
}
std::string page_of_source(const std::string& file) { return "source/" + file + ".html"; }

// Outside a comment, what reads like a rule's id is a member of some variable.
std::string line_of_code(const Page& page, const std::string& line) {
  const std::size_t comment = line.find("//");
  if (comment == std::string::npos) return escaped(line);
  return escaped(line.substr(0, comment)) + "<i>" + page.text(line.substr(comment)) + "</i>";
}

}  // namespace

Page listing_page(const conformance::Suite& suite, const std::string& path, const std::string& title,
                  const std::vector<std::string>& lines) {
  Page page = titled_page(suite, path, title);
  page.body += "<ol class=\"listing\">";
  for (std::size_t index = 0; index < lines.size(); ++index) {
    page.body += fmt::format("<li id=\"L{}\">{}</li>\n", index + 1,
                             title.ends_with(".json") ? page.text(lines[index]) : line_of_code(page, lines[index]));
  }
  page.body += "</ol>\n";
  return page;
}

CitingCode::CitingCode(const std::vector<conformance::Citation>& citations) {
  for (const conformance::Citation& citation : citations) {
    const std::string file = file_of(citation);
    if (!lines_.contains(file))
      lines_[file] = conformance::split_lines(conformance::read_text(conformance::shipped_folder(file)));
  }
}

std::string CitingCode::excerpt(const Page& page, const conformance::Citation& citation) const {
  const std::string file = file_of(citation), number = citation.place.substr(file.size() + 1);
  const std::vector<std::string>& lines = lines_.at(file);
  const std::size_t first = std::stoul(number) - 1, end = std::min(first + excerpt_lines, lines.size());
  const std::size_t indent = lines.at(first).find_first_not_of(' ');
  std::string html;
  // It ends early with the paragraph or the block that it starts in.
  for (std::size_t at = first; at < end && !lines[at].empty() && lines[at].find_first_not_of(' ') >= indent; ++at)
    html += line_of_code(page, lines[at].substr(indent)) + "\n";
  return page.link(url_of(page_of_source(file), "L" + number), code(citation.place)) + "<pre>" + html + "</pre>";
}

std::vector<Page> CitingCode::pages(const conformance::Suite& suite) const {
  std::vector<Page> pages;
  Page index = titled_page(suite, "source/index.html", "The code that cites the rules");
  std::map<std::string, std::string> items_by_folder;
  for (const auto& [file, lines] : lines_) {
    pages.push_back(listing_page(suite, page_of_source(file), file, lines));
    const std::filesystem::path path = file;
    items_by_folder[path.parent_path()] +=
        "<li>" + index.link(url_of(pages.back().path), code(path.filename().string()));
  }
  for (const auto& [folder, items] : items_by_folder) {
    index.open_section(folder, code(folder));
    index.body += "<ul>" + items + "</ul>\n";
  }
  pages.push_back(index);
  return pages;
}

}  // namespace tycho::site
