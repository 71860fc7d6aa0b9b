tycho_module(collide NEEDS grid PUBLIC tycho_common)
