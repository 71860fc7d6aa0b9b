add_subdirectory(common)
foreach(module IN LISTS TYCHO_ENABLED_MODULES)
  add_subdirectory(${module})
endforeach()
