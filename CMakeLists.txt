cmake_minimum_required(VERSION 3.22)
project(tycho VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Specification, reference implementation and conformance suite of the Tycho engine")

option(TYCHO_SUITE "Build the conformance suite and the tycho command, besides the library" ${PROJECT_IS_TOP_LEVEL})
option(TYCHO_TESTS "Build the tests" ${TYCHO_SUITE})
option(TYCHO_BENCHMARKS "Build the benchmarks" OFF)
option(TYCHO_WERROR "Treat warnings as errors" OFF)
option(TYCHO_PCH "Use precompiled headers" ${PROJECT_IS_TOP_LEVEL})
set(TYCHO_MODULES "" CACHE STRING "The modules to build; empty for the default set")

include(GNUInstallDirs)
include(tools/cmake/targets.cmake)

add_subdirectory(reference)
if(TYCHO_SUITE)
  add_subdirectory(conformance)
  if(render IN_LIST TYCHO_ENABLED_MODULES AND EXISTS ${PROJECT_SOURCE_DIR}/golden/CMakeLists.txt)
    add_subdirectory(golden)
  endif()
  add_subdirectory(tools)
endif()
