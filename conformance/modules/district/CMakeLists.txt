tycho_suite_module(district NEEDS common)
