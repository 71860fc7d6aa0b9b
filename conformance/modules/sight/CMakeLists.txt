tycho_suite_module(sight NEEDS common)
