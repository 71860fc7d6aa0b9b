find_package(nlohmann_json 3.10 REQUIRED)
tycho_module(protocol PUBLIC tycho_common PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
             EXCEPT ${CMAKE_CURRENT_SOURCE_DIR}/picture.cpp)

# A library apart, so that an adapter with no pictures needs no OpenSSL.
if(TYCHO_SUITE)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  tycho_library(pictures SOURCES picture.cpp PUBLIC tycho_protocol PRIVATE OpenSSL::Crypto)
  tycho_export(pictures)
endif()
