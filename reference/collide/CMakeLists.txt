tycho_module(collide PUBLIC tycho_common tycho_grid)
