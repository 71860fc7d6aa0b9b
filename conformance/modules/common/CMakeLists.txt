tycho_suite_module(common)
