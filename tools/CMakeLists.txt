find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
# Only its libraries are used: its -D flags would make the compiler reject the precompiled header.
pkg_check_modules(ncursesw REQUIRED ncursesw)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS cli/*.cpp init/*.cpp)
list(REMOVE_ITEM sources cli/main.cpp cli/command.cpp)
list(APPEND sources map/drawing.cpp map/drawing_test.cpp play/terminal.cpp)
tycho_sources(sources NEEDS render FILES cli/modules/render.cpp cli/modules/render_test.cpp)
tycho_sources(sources NEEDS dungeon FILES cli/modules/dungeon.cpp map/dungeon_map.cpp map/dungeon_test.cpp)
tycho_sources(sources NEEDS game FILES cli/modules/game.cpp play/game_loop.cpp play/game_loop_test.cpp play/game_screen.cpp)
tycho_sources(sources NEEDS city
              FILES cli/modules/city.cpp map/city_block.cpp map/city_journey.cpp map/city_test.cpp map/city_words.cpp)
tycho_sources(sources NEEDS floor
              FILES cli/modules/floor.cpp map/floor_layout.cpp map/floor_map.cpp map/floor_test.cpp map/floor_words.cpp
                    play/floor_screen.cpp play/floor_walk.cpp play/floor_walk_test.cpp)
tycho_sources(sources NEEDS city district floor
              FILES play/dialogs.cpp play/district_links.cpp play/explorer.cpp play/explorer_screen.cpp play/explorer_test.cpp)
foreach(module IN ITEMS city dungeon floor game render)
  tycho_sources(with_commands NEEDS ${module} FILES ${module})
endforeach()
tycho_register(commands.inc ${with_commands})

# CLI11 is the slowest header of all, and parses one line. But it is not built at -O0, since the linker would then give the
# whole program this file's unoptimised copies of std::string's functions.
tycho_library(arguments SOURCES cli/command.cpp PRIVATE CLI11::CLI11)
set_target_properties(tycho_arguments PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
tycho_optimise_less(arguments)

tycho_library(tools SOURCES ${sources}
              PUBLIC tycho_arguments tycho_bindings tycho_suite $<TARGET_NAME_IF_EXISTS:tycho_golden_commands>
              PRIVATE tycho_site PkgConfig::cairo PkgConfig::glib ${ncursesw_LINK_LIBRARIES})
tycho_optimise_less(tools)
foreach(module IN LISTS TYCHO_ENABLED_MODULES)
  string(TOUPPER ${module} name)
  target_compile_definitions(tycho_tools PUBLIC TYCHO_HAS_${name}=1)
endforeach()

add_executable(tycho cli/main.cpp)
target_include_directories(tycho PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tycho PRIVATE tycho_tools)
tycho_reuse_precompiled(tycho tycho_standard_pch)

# The build tree has the layout of an installed one, so the program finds its files in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tycho)
foreach(folder IN ITEMS spec reference conformance golden tools)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/tycho/${folder} SYMBOLIC)
endforeach()

tycho_tests(tools SOURCES ${sources} LINK tycho_tools tycho_testing PkgConfig::pugixml ZLIB::ZLIB)
if(TARGET tools_tests)
  add_dependencies(tools_tests tycho)
endif()

if(TYCHO_TESTS AND TARGET tycho_game AND TARGET tycho_path AND TARGET tycho_render)
  tycho_library(readers SOURCES fuzz/file_readers.cpp fuzz/readers.cpp PUBLIC tycho_testing
                PRIVATE tycho_golden_commands ZLIB::ZLIB)
  tycho_tests(fuzz SOURCES fuzz/readers_test.cpp LINK tycho_readers)
endif()
if(TYCHO_TESTS AND TYCHO_ENABLED_MODULES STREQUAL TYCHO_ALL_MODULES)
  add_subdirectory(readmes)
endif()
if(TYCHO_FUZZ)
  add_executable(tycho_fuzz fuzz/main.cpp)
  target_include_directories(tycho_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho_fuzz PRIVATE tycho_readers -fsanitize=fuzzer)
endif()

if(TYCHO_BENCHMARKS)
  find_package(benchmark REQUIRED)
  pkg_check_modules(libtcod REQUIRED IMPORTED_TARGET libtcod)
  pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
  set(benchmarks benchmarks/main.cpp benchmarks/check.cpp)
  foreach(module IN ITEMS city dungeon grid move path render)
    tycho_sources(benchmarks NEEDS ${module} FILES benchmarks/${module}.cpp)
  endforeach()
  add_executable(tycho_benchmarks ${benchmarks})
  target_include_directories(tycho_benchmarks PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho_benchmarks PRIVATE tycho_testing benchmark::benchmark PkgConfig::cairo PkgConfig::libtcod
                                                 PkgConfig::sdl2)
  # No precompiled header: libtcod comes with -D flags that would make the compiler reject it.
  add_dependencies(tycho_benchmarks tycho)
endif()
