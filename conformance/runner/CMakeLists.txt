file(READ report/page/page.css page_css)
file(READ report/page/page.mjs page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/page.css report/page/page.mjs)
configure_file(report/page/page.hpp.in ${TYCHO_INCLUDE_DIR}/generated/report_page.hpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
tycho_library(runner SOURCES ${sources} PUBLIC tycho_pictures fmt::fmt
              PRIVATE OpenSSL::Crypto PNG::PNG PkgConfig::libuv PkgConfig::pugixml rapidcheck)
tycho_tests(runner SOURCES ${sources} LINK tycho_testing)
