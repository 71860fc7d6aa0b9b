tycho_module(dungeon PUBLIC tycho_common)
