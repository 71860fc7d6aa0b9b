tycho_module(common)
