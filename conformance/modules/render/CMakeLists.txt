tycho_suite_module(render)

# A process has one GL driver, chosen by its environment.
if(TYCHO_TESTS)
  add_test(NAME LeewayOnGl.Softpipe COMMAND render_suite_tests --gtest_filter=LeewayOnGl.*)
  set_tests_properties(LeewayOnGl.Softpipe PROPERTIES ENVIRONMENT GALLIUM_DRIVER=softpipe LABELS render_suite TIMEOUT 600
                       FAIL_REGULAR_EXPRESSION "Running 0 tests")
endif()
