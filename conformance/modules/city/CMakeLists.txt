tycho_suite_module(city NEEDS common EXCEPT routes_test.cpp)

# It searches whole cities with the module `path`, which is too slow without optimisation.
if(TYCHO_TESTS AND TARGET tycho_path)
  target_sources(city_suite_tests PRIVATE routes_test.cpp)
  set_source_files_properties(routes_test.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
endif()
