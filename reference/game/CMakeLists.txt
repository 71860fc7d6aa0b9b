find_package(nlohmann_json 3.10 REQUIRED)
find_package(ZLIB REQUIRED)
tycho_module(game NEEDS sight dungeon PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ZLIB::ZLIB
             TEST_LINK ZLIB::ZLIB)
