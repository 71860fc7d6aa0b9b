tycho_suite_module(floor)
