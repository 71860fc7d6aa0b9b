# cmake --install, find_package(tycho), and CPack's .deb and tarball. Each module installs its own library and headers.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tycho)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/tycho-config.cmake.in ${PROJECT_BINARY_DIR}/package/tycho-config.cmake
                              INSTALL_DESTINATION ${config_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/tycho-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT tycho NAMESPACE tycho:: FILE tycho-targets.cmake DESTINATION ${config_dir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${config_dir})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/conformance_test.cmake DESTINATION ${config_dir})

if(TYCHO_SUITE)
  # The program looks in ../share/tycho. The reference's source goes too: `tycho spec` shows where it cites a rule.
  install(TARGETS tycho EXPORT tycho DESTINATION bin)
  set(leave_out PATTERN node_modules EXCLUDE PATTERN "*_test.cpp" EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
  install(FILES README.md DESTINATION share/tycho)
  install(DIRECTORY spec reference golden DESTINATION share/tycho ${leave_out})
  install(DIRECTORY conformance/cases conformance/adapters DESTINATION share/tycho/conformance USE_SOURCE_PERMISSIONS
          ${leave_out})
  install(DIRECTORY tools/package/example DESTINATION share/tycho/tools/package)
  install(DIRECTORY tools/init/templates DESTINATION share/tycho/tools/init)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Tycho project")
set(CPACK_PACKAGE_VENDOR "The Tycho project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core, zlib1g-dev, libpng-dev, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libosmesa6)  # Mesa 25.1 removed it.
include(CPack)
