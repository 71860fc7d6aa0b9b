#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "conformance/site/page.hpp"

namespace tycho::site {

// The HTML that follows a rule's own words.
using RuleFooter = std::function<std::string(const Page& page, const conformance::Rule& rule)>;

// A Markdown file, named from spec/, with an anchor and a search entry for each heading and each rule.
Page markdown_page(const conformance::Suite& suite, const std::filesystem::path& file, const RuleFooter& footer);

}  // namespace tycho::site
