tycho_module(path PUBLIC tycho_common)
