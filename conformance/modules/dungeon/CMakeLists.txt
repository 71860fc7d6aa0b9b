tycho_suite_module(dungeon NEEDS common)
