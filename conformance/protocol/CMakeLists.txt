tycho_module(protocol PUBLIC tycho_common PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
