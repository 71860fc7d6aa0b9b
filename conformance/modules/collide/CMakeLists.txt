tycho_suite_module(collide)
