find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
# Of the protocol it takes only the type of a picture, and so needs no JSON.
tycho_expose_headers(${PROJECT_SOURCE_DIR}/conformance/protocol protocol)
if(TYCHO_INSTALL)
  install(FILES ../protocol/picture.hpp ../protocol/value.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tycho/protocol)
endif()
tycho_module(pixels PRIVATE fmt::fmt PNG::PNG)
