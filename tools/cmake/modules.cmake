# Which modules are built. Every folder of reference/ with a CMakeLists.txt is one.

file(GLOB module_lists RELATIVE ${PROJECT_SOURCE_DIR}/reference ${PROJECT_SOURCE_DIR}/reference/*/CMakeLists.txt)
list(TRANSFORM module_lists REPLACE "/CMakeLists.txt" "" OUTPUT_VARIABLE TYCHO_ALL_MODULES)
list(REMOVE_ITEM TYCHO_ALL_MODULES common)

if(TYCHO_MODULES)
  set(TYCHO_CHOSEN_MODULES ${TYCHO_MODULES})
else()
  set(TYCHO_CHOSEN_MODULES ${TYCHO_ALL_MODULES})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT TYCHO_SUITE)
    list(REMOVE_ITEM TYCHO_CHOSEN_MODULES game render)  # The others need nothing but a compiler.
  endif()
endif()

# tycho_enable(MODULE...): adds each to the build once. It enables those that it needs.
function(tycho_enable)
  foreach(module IN LISTS ARGN)
    if(NOT module IN_LIST TYCHO_ALL_MODULES)
      message(FATAL_ERROR "TYCHO_MODULES: there is no module \"${module}\"; there are ${TYCHO_ALL_MODULES}")
    elseif(NOT TARGET tycho_${module})
      add_subdirectory(${PROJECT_SOURCE_DIR}/reference/${module} ${PROJECT_BINARY_DIR}/reference/${module})
    endif()
  endforeach()
endfunction()

# tycho_sources(VARIABLE NEEDS modules FILES files): appends the files if all those modules are built.
function(tycho_sources variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;FILES")
  list(REMOVE_ITEM arg_NEEDS ${TYCHO_ENABLED_MODULES})
  if(NOT arg_NEEDS)
    set(${variable} ${${variable}} ${arg_FILES} PARENT_SCOPE)
  endif()
endfunction()

# tycho_register(FILE NAME...): writes TYCHO_EACH(name) for each into generated/FILE.
function(tycho_register file)
  list(TRANSFORM ARGN REPLACE "(.+)" "TYCHO_EACH(\\1)\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" lines)
  file(CONFIGURE OUTPUT ${TYCHO_INCLUDE_DIR}/generated/${file} CONTENT "${lines}")
endfunction()
