# bin/tycho-webgl.mjs, a module for a page, with its WebAssembly inside it.
add_executable(tycho-webgl answer.cpp)
set_target_properties(tycho-webgl PROPERTIES SUFFIX .mjs)
target_include_directories(tycho-webgl PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tycho-webgl PRIVATE tycho_bindings)
target_link_options(tycho-webgl PRIVATE -sENVIRONMENT=web -sSINGLE_FILE -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
                    -sEXPORTED_FUNCTIONS=_tycho_answer,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
