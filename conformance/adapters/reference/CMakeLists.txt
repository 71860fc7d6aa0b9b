list(TRANSFORM TYCHO_ENABLED_MODULES APPEND .cpp OUTPUT_VARIABLE sources)
list(TRANSFORM TYCHO_ENABLED_MODULES PREPEND tycho_ OUTPUT_VARIABLE libraries)
tycho_library(bindings SOURCES implementation.cpp ${sources} PUBLIC tycho_pictures ${libraries} PRIVATE fmt::fmt)
