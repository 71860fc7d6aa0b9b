#pragma once

#include <map>
#include <string>
#include <vector>

#include "conformance/runner/coverage.hpp"
#include "conformance/site/page.hpp"

namespace tycho::site {

// A page of numbered lines, each with the anchor "L12".
Page listing_page(const conformance::Suite& suite, const std::string& path, const std::string& title,
                  const std::vector<std::string>& lines);

// The files that cite rules.
class CitingCode {
 public:
  explicit CitingCode(const std::vector<conformance::Citation>& citations);

  // A link to the place, and the few lines that start there.
  std::string excerpt(const Page& page, const conformance::Citation& citation) const;
  // A listing of each file, and an index.
  std::vector<Page> pages(const conformance::Suite& suite) const;

 private:
  std::map<std::string, std::vector<std::string>> lines_;
};

}  // namespace tycho::site
