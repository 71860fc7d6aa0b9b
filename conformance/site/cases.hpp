#pragma once

#include <string>
#include <vector>

#include "conformance/site/page.hpp"
#include "conformance/site/site.hpp"

namespace tycho::site {

inline constexpr const char* cases_index = "cases/index.html";

std::string case_url(const conformance::Case& test);
std::string property_url(const conformance::Property& property);
// A page for each case file, and an index that also lists the properties.
std::vector<Page> case_pages(const Material& material);

}  // namespace tycho::site
