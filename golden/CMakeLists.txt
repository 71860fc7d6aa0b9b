file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(move IN_LIST TYCHO_ENABLED_MODULES AND path IN_LIST TYCHO_ENABLED_MODULES)
  set(can_play 1)
else()
  set(can_play 0)
  list(FILTER sources EXCLUDE REGEX "/played[^/]*\\.cpp$")
endif()

tycho_library(golden_commands SOURCES ${sources} PUBLIC tycho_bindings tycho_suite)
tycho_optimise_less(golden_commands)
set_source_files_properties(update.cpp PROPERTIES COMPILE_DEFINITIONS TYCHO_CAN_PLAY=${can_play})
tycho_tests(golden SOURCES ${sources} LINK tycho_golden tycho_golden_commands tycho_testing)

# A process has one GL driver, chosen by its environment. So each of the others gets a run of its own.
function(tycho_test_on_driver name environment filter)
  add_test(NAME Golden.${name} COMMAND golden_tests --gtest_filter=${filter})
  set_tests_properties(Golden.${name} PROPERTIES ENVIRONMENT ${environment} LABELS golden TIMEOUT 600
                       FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()

if(TYCHO_TESTS)
  tycho_test_on_driver(CasesPassThroughEgl TYCHO_GL=egl *RenderCases*:-*/strain)
  tycho_test_on_driver(RecordedCasesPassThroughDesktopEgl TYCHO_GL=egl-desktop *RenderCases*/recorded)
  tycho_test_on_driver(RecordedCasesPassOnSoftpipe GALLIUM_DRIVER=softpipe *RenderCases*/recorded)
endif()
