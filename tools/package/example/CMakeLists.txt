# A user's project: a game on the library, and a half-finished port under test.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(TYCHO_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tycho GIT_REPOSITORY ${TYCHO_GIT_URL} GIT_TAG ${TYCHO_GIT_TAG})
  FetchContent_MakeAvailable(tycho)
else()
  find_package(tycho 1.0 REQUIRED)
endif()
enable_testing()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE tycho::grid tycho::path)
add_test(NAME game COMMAND game)
set_tests_properties(game PROPERTIES PASS_REGULAR_EXPRESSION "^12 steps")

# FetchContent gives it with -DTYCHO_PROTOCOL=ON.
if(TARGET tycho::protocol)
  add_executable(adapter adapter.cpp)
  target_link_libraries(adapter PRIVATE tycho::protocol)
endif()
# FetchContent gives it with -DTYCHO_GOLDEN=ON.
find_package(GTest)
if(TARGET tycho::golden AND TARGET GTest::gmock_main)
  add_executable(minimap_test minimap_test.cpp)
  target_link_libraries(minimap_test PRIVATE tycho::golden tycho::grid GTest::gmock_main)
  include(GoogleTest)
  gtest_discover_tests(minimap_test)
endif()
if(TARGET tycho::tycho)
  tycho_add_conformance_test(port COMMAND adapter MODULES grid EXPECT known.json SHARDS 2 PROVE)
endif()
