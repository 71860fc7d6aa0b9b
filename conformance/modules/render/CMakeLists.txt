tycho_suite_module(render)
