# Sets the variable to the files, joined, without their imports of each other. A bare name is of report/page.
function(join_page_parts variable)
  foreach(part IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH part BASE_DIRECTORY ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/report/page)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
    file(READ ${part} text)
    string(REGEX REPLACE "(^|\n)import [^\n]*" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

join_page_parts(page_css theme.css page.css pictures.css)
join_page_parts(page_script dom.mjs data.mjs links.mjs rules.mjs map.mjs pictures.mjs outcomes.mjs causes.mjs table.mjs review.mjs page.mjs)
configure_file(report/page/page.hpp.in ${TYCHO_INCLUDE_DIR}/generated/report_page.hpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
tycho_library(runner SOURCES ${sources} PUBLIC tycho_pictures tycho_pixels fmt::fmt
              PRIVATE OpenSSL::Crypto PkgConfig::libuv PkgConfig::pugixml rapidcheck)
tycho_optimise_less(runner)
tycho_tests(runner SOURCES ${sources} LINK tycho_testing)
