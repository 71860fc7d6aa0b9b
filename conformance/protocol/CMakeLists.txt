find_package(nlohmann_json 3.10 REQUIRED)
tycho_module(protocol PUBLIC tycho_common PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
             EXCEPT ${CMAKE_CURRENT_SOURCE_DIR}/picture.cpp)
tycho_library(pictures SOURCES picture.cpp PUBLIC tycho_protocol)
tycho_export(pictures)
