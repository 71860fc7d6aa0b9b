file(CONFIGURE OUTPUT ${TYCHO_INCLUDE_DIR}/generated/version.hpp CONTENT
     "#pragma once\nnamespace tycho {\ninline constexpr const char* suite_version = \"${PROJECT_VERSION}\";\n}\n")
tycho_register(modules.inc ${TYCHO_ENABLED_MODULES})

list(TRANSFORM TYCHO_ENABLED_MODULES APPEND .cpp OUTPUT_VARIABLE sources)
list(TRANSFORM TYCHO_ENABLED_MODULES PREPEND tycho_ OUTPUT_VARIABLE libraries)
tycho_library(bindings SOURCES implementation.cpp ${sources} PUBLIC tycho_pictures ${libraries})
tycho_optimise_less(bindings)

if(TYCHO_ADAPTER)
  add_executable(tycho-adapter main.cpp)
  target_include_directories(tycho-adapter PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tycho-adapter PRIVATE tycho_bindings)
  if(EMSCRIPTEN)
    # Node's own standard streams, and as much stack and memory as a native program has.
    target_link_options(tycho-adapter PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sSTACK_SIZE=8MB
                        -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
    if(render IN_LIST TYCHO_ENABLED_MODULES)
      # bin/tycho-webgl.mjs, the module that ../webgl loads into a page, with its WebAssembly inside it.
      add_executable(tycho-webgl webgl.cpp)
      set_target_properties(tycho-webgl PROPERTIES SUFFIX .mjs)
      target_include_directories(tycho-webgl PRIVATE ${PROJECT_SOURCE_DIR})
      target_link_libraries(tycho-webgl PRIVATE tycho_bindings)
      target_link_options(tycho-webgl PRIVATE -sENVIRONMENT=web -sSINGLE_FILE -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
                          -sEXPORTED_FUNCTIONS=_tycho_answer,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
    endif()
  elseif(MINGW)
    target_link_options(tycho-adapter PRIVATE -static)  # One file, with no DLLs to find.
  endif()
endif()
