tycho_module(district PUBLIC tycho_common)
