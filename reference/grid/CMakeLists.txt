tycho_module(grid PUBLIC tycho_common)
