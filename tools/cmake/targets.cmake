# How every target of the project is declared.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  # -O3 takes half as long again to compile. Loops that need vectorising ask for it themselves.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${CMAKE_CURRENT_LIST_DIR}/flags.cmake)

# Public headers are included as "tycho/<folder>/<file>" both here and once installed.
set(TYCHO_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${TYCHO_INCLUDE_DIR}/tycho)

# tycho_expose_headers(FOLDER NAME): makes the folder's headers "tycho/NAME/...".
function(tycho_expose_headers folder name)
  set(exposed ${TYCHO_INCLUDE_DIR}/tycho/${name})
  file(CREATE_LINK ${folder} ${exposed} SYMBOLIC RESULT link_error)
  if(link_error AND NOT IS_SYMLINK ${exposed})  # Windows lets few users make links.
    file(GLOB_RECURSE headers RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.hpp)
    foreach(header IN LISTS headers)
      file(CONFIGURE OUTPUT ${exposed}/${header} CONTENT "#include \"${folder}/${header}\"\n")
    endforeach()
  endif()
endfunction()

set(standard_headers <algorithm> <array> <cmath> <cstdint> <filesystem> <functional> <map> <memory> <numeric>
    <optional> <queue> <set> <span> <stdexcept> <string> <string_view> <unordered_map> <variant> <vector>)

function(tycho_precompile name)
  if(TYCHO_PCH)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_precompile_headers(${name} PRIVATE ${ARGN})
  endif()
endfunction()

function(tycho_reuse_precompiled target name)
  # flags.cmake gives -fPIC to every target; CMake's own -fPIE would make executables reject the header.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  if(TYCHO_PCH)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()

tycho_precompile(tycho_standard_pch ${standard_headers})

# tycho_optimise_less(NAME): for a library that leaves the heavy work to the reference. -O2 would double its time to compile.
function(tycho_optimise_less name)
  target_compile_options(tycho_${name} PRIVATE ${TYCHO_OPTIMISE_LESS})
  if(NOT TYCHO_PCH OR NOT TYCHO_OPTIMISE_LESS)
    return()
  endif()
  # A current GCC will not use a header that was precompiled at -O2.
  if(NOT TARGET tycho_less_pch)
    tycho_precompile(tycho_less_pch ${standard_headers})
    target_compile_options(tycho_less_pch PRIVATE ${TYCHO_OPTIMISE_LESS})
  endif()
  tycho_reuse_precompiled(tycho_${name} tycho_less_pch)
endfunction()

if(TYCHO_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
  tycho_precompile(tycho_test_pch ${standard_headers} <gtest/gtest.h>)
  if(TYCHO_PCH)
    target_compile_options(tycho_test_pch PRIVATE ${TYCHO_OPTIMISE_NOT})
    target_link_libraries(tycho_test_pch PRIVATE GTest::gtest_main)
  endif()
endif()

# tycho_library(NAME SOURCES ... [PUBLIC libraries] [PRIVATE libraries]): the static library tycho_NAME.
function(tycho_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  list(FILTER arg_SOURCES EXCLUDE REGEX "_test\\.cpp$")
  add_library(tycho_${name} STATIC ${arg_SOURCES})
  add_library(tycho::${name} ALIAS tycho_${name})
  target_compile_features(tycho_${name} PUBLIC cxx_std_20)
  target_include_directories(tycho_${name} PUBLIC $<BUILD_INTERFACE:${TYCHO_INCLUDE_DIR}> PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tycho_reuse_precompiled(tycho_${name} tycho_standard_pch)
endfunction()

# tycho_tests(NAME SOURCES ... LINK libraries): the program NAME_tests, with a CTest entry for each test.
# Tests are not optimised: they take longer to compile than to run. RapidCheck's seed is fixed, so CI repeats itself.
function(tycho_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  list(FILTER arg_SOURCES INCLUDE REGEX "_test\\.cpp$")
  if(NOT TYCHO_TESTS OR NOT arg_SOURCES)
    return()
  endif()
  add_executable(${name}_tests ${arg_SOURCES})
  target_compile_options(${name}_tests PRIVATE ${TYCHO_OPTIMISE_NOT})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_tests PRIVATE ${arg_LINK} GTest::gtest_main)
  tycho_reuse_precompiled(${name}_tests tycho_test_pch)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# tycho_module(NAME [NEEDS modules] [PUBLIC libraries] [PRIVATE libraries]): the current folder as the installed library
# tycho::NAME. Each *_test.cpp is a unit test.
function(tycho_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;PUBLIC;PRIVATE;TEST_LINK;EXCEPT")
  tycho_enable(${arg_NEEDS})
  list(TRANSFORM arg_NEEDS PREPEND tycho_)
  list(APPEND arg_PUBLIC ${arg_NEEDS})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  tycho_expose_headers(${CMAKE_CURRENT_SOURCE_DIR} ${name})
  tycho_library(${name} SOURCES ${sources} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tycho_tests(${name} SOURCES ${sources} LINK tycho_${name} rapidcheck ${arg_TEST_LINK})
  tycho_export(${name})
  if(TYCHO_INSTALL)
    tycho_install_headers(${name})
  endif()
endfunction()

# tycho_install_headers(NAME): the current folder's public headers, and those under detail/ that they need.
function(tycho_install_headers name)
  file(GLOB_RECURSE waiting RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.hpp)
  list(FILTER waiting EXCLUDE REGEX "(^|/)detail/")
  set(installed "")
  while(waiting)
    list(POP_FRONT waiting header)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tycho/${name}/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} needed REGEX "^#include \"tycho/${name}/")
    list(TRANSFORM needed REPLACE "^#include \"tycho/${name}/([^\"]+).*" "\\1")
    list(REMOVE_ITEM needed ${installed} ${waiting})
    list(APPEND waiting ${needed})
  endwhile()
endfunction()

# tycho_export(NAME): installs the library as tycho::NAME. In a user's project it is built only if they link it.
function(tycho_export name)
  target_compile_options(tycho_${name} INTERFACE ${TYCHO_USER_OPTIONS})
  target_link_options(tycho_${name} INTERFACE ${TYCHO_USER_LINK_OPTIONS})
  if(NOT TYCHO_INSTALL)
    set_target_properties(tycho_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  set_target_properties(tycho_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS tycho_${name} EXPORT tycho INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()
