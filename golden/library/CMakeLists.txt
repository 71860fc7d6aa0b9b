tycho_module(golden PRIVATE tycho_pixels)
