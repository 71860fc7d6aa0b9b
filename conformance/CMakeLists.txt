find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)

file(CONFIGURE OUTPUT ${TYCHO_INCLUDE_DIR}/generated/version.hpp CONTENT
     "#pragma once\nnamespace tycho {\ninline constexpr const char* suite_version = \"${PROJECT_VERSION}\";\n}\n")

file(READ runner/page/page.css page_css)
file(READ runner/page/page.mjs page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runner/page/page.css runner/page/page.mjs)
configure_file(runner/page/page.hpp.in ${TYCHO_INCLUDE_DIR}/generated/report_page.hpp @ONLY)

tycho_glob(runner runner)
tycho_library(runner SOURCES ${runner} PUBLIC tycho_protocol fmt::fmt
              PRIVATE OpenSSL::Crypto PNG::PNG PkgConfig::libuv PkgConfig::pugixml rapidcheck)

list(TRANSFORM TYCHO_ENABLED_MODULES PREPEND tycho_ OUTPUT_VARIABLE module_libraries)
tycho_glob(bindings adapters/reference)
tycho_list_files(bindings.inc adapters/reference "")
tycho_library(bindings SOURCES ${bindings} PUBLIC tycho_runner ${module_libraries})

# Judges and oracles are not linked with the reference, so they cannot call it.
tycho_glob(judges judges)
tycho_list_files(modules.inc judges "")
tycho_library(judges SOURCES ${judges} PUBLIC tycho_runner PRIVATE ZLIB::ZLIB)

tycho_glob(properties properties)
tycho_list_files(properties.inc properties "")
tycho_library(properties SOURCES ${properties} PUBLIC tycho_judges)

# The modules do the heavy work. For these, -O2 would double their time to compile.
foreach(library IN ITEMS tycho_runner tycho_bindings tycho_judges tycho_properties)
  target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

if(TYCHO_SUBJECTS)
  add_subdirectory(adapters/pathfinders)
endif()

if(TYCHO_TESTS)
  pkg_check_modules(vterm REQUIRED IMPORTED_TARGET GLOBAL vterm)
  tycho_glob(testing testing)
  tycho_library(testing SOURCES ${testing} PUBLIC tycho_bindings tycho_properties PRIVATE PkgConfig::libuv PkgConfig::vterm)
  tycho_tests(runner SOURCES ${runner} LINK tycho_testing)
  tycho_tests(judges SOURCES ${judges} ${bindings} LINK tycho_testing ZLIB::ZLIB)
  tycho_tests(properties SOURCES ${properties} LINK tycho_testing)
endif()
