# Which modules are built. Every folder of reference/ with a CMakeLists.txt is one.

file(GLOB module_lists RELATIVE ${PROJECT_SOURCE_DIR}/reference ${PROJECT_SOURCE_DIR}/reference/*/CMakeLists.txt)
list(TRANSFORM module_lists REPLACE "/CMakeLists.txt" "" OUTPUT_VARIABLE TYCHO_ALL_MODULES)
list(REMOVE_ITEM TYCHO_ALL_MODULES common)

if(TYCHO_MODULES)
  set(waiting ${TYCHO_MODULES})
else()
  set(waiting ${TYCHO_ALL_MODULES})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT TYCHO_SUITE)
    list(REMOVE_ITEM waiting game render)  # The others need nothing but a compiler.
  endif()
endif()

# A module brings in each that its CMakeLists.txt names.
set(TYCHO_ENABLED_MODULES "")
list(JOIN TYCHO_ALL_MODULES "|" any_module)
while(waiting)
  list(POP_FRONT waiting module)
  if(NOT module IN_LIST TYCHO_ALL_MODULES)
    message(FATAL_ERROR "TYCHO_MODULES: there is no module \"${module}\"; there are ${TYCHO_ALL_MODULES}")
  elseif(NOT module IN_LIST TYCHO_ENABLED_MODULES)
    list(APPEND TYCHO_ENABLED_MODULES ${module})
    file(READ ${PROJECT_SOURCE_DIR}/reference/${module}/CMakeLists.txt declaration)
    string(REGEX MATCHALL "tycho_(${any_module})" needed "${declaration}")
    list(TRANSFORM needed REPLACE "^tycho_" "")
    list(APPEND waiting ${needed})
  endif()
endwhile()
list(SORT TYCHO_ENABLED_MODULES)
