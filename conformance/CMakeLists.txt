find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)

file(CONFIGURE OUTPUT ${TYCHO_INCLUDE_DIR}/generated/version.hpp CONTENT
     "#pragma once\nnamespace tycho {\ninline constexpr const char* suite_version = \"${PROJECT_VERSION}\";\n}\n")
tycho_register(modules.inc ${TYCHO_ENABLED_MODULES})

# The reference does the heavy work. For the suite, -O2 would double the time to compile.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_subdirectory(runner)
add_subdirectory(site)
add_subdirectory(adapters/reference)
add_subdirectory(modules)
if(TYCHO_SUBJECTS)
  add_subdirectory(adapters/pathfinders)
endif()
if(TYCHO_TESTS)
  add_subdirectory(testing)
endif()
