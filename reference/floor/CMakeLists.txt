tycho_module(floor PUBLIC tycho_common)
