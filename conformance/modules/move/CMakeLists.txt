tycho_suite_module(move NEEDS collide)
