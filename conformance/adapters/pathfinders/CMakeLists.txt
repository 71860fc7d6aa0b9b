pkg_check_modules(libtcod REQUIRED IMPORTED_TARGET libtcod)
add_executable(libtcod_adapter libtcod.cpp)
target_link_libraries(libtcod_adapter PRIVATE tycho_protocol PkgConfig::libtcod)
