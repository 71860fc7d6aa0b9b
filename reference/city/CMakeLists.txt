tycho_module(city PUBLIC tycho_common)
