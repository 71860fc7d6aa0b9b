tycho_module(sight PUBLIC tycho_common)
