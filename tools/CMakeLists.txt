find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
# Only its libraries are used: its -D flags would make the compiler reject the precompiled header.
pkg_check_modules(ncursesw REQUIRED ncursesw)

tycho_glob(cli cli)
tycho_glob(play play)
tycho_glob(map map)
list(FILTER cli EXCLUDE REGEX "/(main|command)\\.cpp$")
tycho_list_files(commands.inc cli _commands)

# CLI11 is the slowest header of all, and parses one line.
tycho_library(arguments SOURCES cli/command.cpp PRIVATE CLI11::CLI11)
set_target_properties(tycho_arguments PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_compile_options(tycho_arguments PRIVATE -O0)

tycho_library(tools SOURCES ${cli} ${play} ${map}
              PUBLIC tycho_arguments tycho_bindings tycho_properties $<TARGET_NAME_IF_EXISTS:tycho_golden>
              PRIVATE PkgConfig::cairo ${ncursesw_LINK_LIBRARIES})
target_compile_options(tycho_tools PRIVATE $<$<CONFIG:Release>:-O1>)
foreach(module IN LISTS TYCHO_ENABLED_MODULES)
  string(TOUPPER ${module} name)
  if(EXISTS ${PROJECT_SOURCE_DIR}/conformance/adapters/reference/${module}.cpp)
    target_compile_definitions(tycho_tools PUBLIC TYCHO_HAS_${name}=1)
  endif()
endforeach()

add_executable(tycho cli/main.cpp)
target_include_directories(tycho PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tycho PRIVATE tycho_tools)
tycho_reuse_precompiled(tycho tycho_standard_pch)

# The build tree has the layout of an installed one, so the program finds its files in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tycho)
foreach(folder IN ITEMS spec reference conformance golden)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/tycho/${folder} SYMBOLIC)
endforeach()

tycho_tests(tools SOURCES ${cli} ${play} ${map} LINK tycho_tools tycho_testing PkgConfig::pugixml ZLIB::ZLIB)
if(TARGET tools_tests)
  add_dependencies(tools_tests tycho)
endif()

if(TYCHO_TESTS AND TARGET tycho_game AND TARGET tycho_render)
  tycho_library(readers SOURCES fuzz/readers.cpp PUBLIC tycho_testing PRIVATE ZLIB::ZLIB)
  tycho_tests(fuzz SOURCES fuzz/readers_test.cpp LINK tycho_readers)
endif()
if(TYCHO_FUZZ)
  add_executable(tycho_fuzz fuzz/main.cpp)
  target_include_directories(tycho_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho_fuzz PRIVATE tycho_readers -fsanitize=fuzzer)
endif()

if(TYCHO_BENCHMARKS)
  find_package(benchmark REQUIRED)
  pkg_check_modules(libtcod REQUIRED IMPORTED_TARGET libtcod)
  tycho_glob(benchmarks benchmarks)
  add_executable(tycho_benchmarks ${benchmarks})
  target_include_directories(tycho_benchmarks PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho_benchmarks PRIVATE tycho_testing benchmark::benchmark PkgConfig::cairo PkgConfig::libtcod)
  # No precompiled header: libtcod comes with -D flags that would make the compiler reject it.
  add_dependencies(tycho_benchmarks tycho)
endif()
