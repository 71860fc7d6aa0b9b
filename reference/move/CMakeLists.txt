tycho_module(move PUBLIC tycho_collide)
