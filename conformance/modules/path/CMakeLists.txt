tycho_suite_module(path NEEDS common)
