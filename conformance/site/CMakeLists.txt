pkg_check_modules(md4c REQUIRED IMPORTED_TARGET GLOBAL md4c-html)

join_page_parts(site_css theme.css ${CMAKE_CURRENT_SOURCE_DIR}/site.css)
join_page_parts(search_script dom.mjs ${CMAKE_CURRENT_SOURCE_DIR}/search.mjs)
configure_file(site_parts.hpp.in ${TYCHO_INCLUDE_DIR}/generated/site_parts.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tycho_library(site SOURCES ${sources} PUBLIC tycho_runner PRIVATE PkgConfig::md4c PkgConfig::pugixml)
tycho_optimise_less(site)
