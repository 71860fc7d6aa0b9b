pkg_check_modules(vterm REQUIRED IMPORTED_TARGET GLOBAL vterm)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tycho_library(testing SOURCES ${sources} PUBLIC tycho_bindings tycho_suite PRIVATE PkgConfig::libuv PkgConfig::vterm)
tycho_tests(project SOURCES ${sources} LINK tycho_testing)
