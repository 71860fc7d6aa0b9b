# tycho_suite_module(NAME [NEEDS folders of conformance/modules] [PRIVATE libraries] [EXCEPT files]): the current folder as
# the library tycho_NAME_suite, with its tests. It is not linked with the reference, so a judge cannot call what it judges.
function(tycho_suite_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;PRIVATE;EXCEPT")
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  list(TRANSFORM arg_NEEDS REPLACE "(.+)" "tycho::\\1_suite")
  tycho_library(${name}_suite SOURCES ${sources} PUBLIC tycho_runner ${arg_NEEDS} PRIVATE ${arg_PRIVATE})
  tycho_optimise_less(${name}_suite)
  tycho_tests(${name}_suite SOURCES ${sources} LINK tycho_testing ${arg_PRIVATE})
endfunction()

foreach(folder IN LISTS TYCHO_ENABLED_MODULES ITEMS common)
  add_subdirectory(${folder})
endforeach()

list(TRANSFORM TYCHO_ENABLED_MODULES REPLACE "(.+)" "tycho_\\1_suite" OUTPUT_VARIABLE libraries)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tycho_library(suite SOURCES ${sources} PUBLIC ${libraries})
tycho_optimise_less(suite)
tycho_tests(suite SOURCES ${sources} LINK tycho_testing)
