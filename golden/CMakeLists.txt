file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(move IN_LIST TYCHO_ENABLED_MODULES AND path IN_LIST TYCHO_ENABLED_MODULES)
  set(can_play 1)
else()
  set(can_play 0)
  list(FILTER sources EXCLUDE REGEX "/played[^/]*\\.cpp$")
endif()

tycho_library(golden_commands SOURCES ${sources} PUBLIC tycho_bindings tycho_suite)
target_compile_options(tycho_golden_commands PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(update.cpp PROPERTIES COMPILE_DEFINITIONS TYCHO_CAN_PLAY=${can_play})
tycho_tests(golden SOURCES ${sources} LINK tycho_golden tycho_golden_commands tycho_testing)

# A process has one GL driver, chosen by its environment. So the other two each get a run of their own.
if(TYCHO_TESTS)
  add_test(NAME Golden.CasesPassThroughEgl COMMAND golden_tests --gtest_filter=*RenderCases*:-*/strain)
  add_test(NAME Golden.RecordedCasesPassOnSoftpipe COMMAND golden_tests --gtest_filter=*RenderCases*/recorded)
  set_tests_properties(Golden.CasesPassThroughEgl PROPERTIES ENVIRONMENT TYCHO_GL=egl)
  set_tests_properties(Golden.RecordedCasesPassOnSoftpipe PROPERTIES ENVIRONMENT GALLIUM_DRIVER=softpipe)
  set_tests_properties(Golden.CasesPassThroughEgl Golden.RecordedCasesPassOnSoftpipe
                       PROPERTIES LABELS golden TIMEOUT 600 FAIL_REGULAR_EXPRESSION "Running 0 tests")
endif()
