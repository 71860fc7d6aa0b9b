# Sets the variable to the files of report/page, joined, without the imports that they have of each other.
function(join_page_parts variable)
  list(TRANSFORM ARGN PREPEND report/page/ OUTPUT_VARIABLE parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(REGEX REPLACE "(^|\n)import [^\n]*" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

join_page_parts(page_css page.css pictures.css)
join_page_parts(page_script dom.mjs data.mjs map.mjs pictures.mjs outcomes.mjs table.mjs page.mjs)
configure_file(report/page/page.hpp.in ${TYCHO_INCLUDE_DIR}/generated/report_page.hpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
tycho_library(runner SOURCES ${sources} PUBLIC tycho_pictures fmt::fmt
              PRIVATE OpenSSL::Crypto PNG::PNG PkgConfig::libuv PkgConfig::pugixml rapidcheck)
tycho_tests(runner SOURCES ${sources} LINK tycho_testing)
