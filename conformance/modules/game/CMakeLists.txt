tycho_suite_module(game NEEDS common sight dungeon PRIVATE ZLIB::ZLIB)
