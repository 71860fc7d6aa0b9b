find_package(nlohmann_json 3.10 REQUIRED)
tycho_module(protocol PUBLIC tycho_common PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
