tycho_suite_module(floor NEEDS common)
