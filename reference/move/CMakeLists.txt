tycho_module(move NEEDS collide)
