tycho_suite_module(grid)
