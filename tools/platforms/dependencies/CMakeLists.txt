# Installs what the library needs into a prefix for another platform: zlib from its source, and this system's copies of the
# libraries that are only headers. A cross compiler must not see the rest of /usr/include.
cmake_minimum_required(VERSION 3.22)
project(tycho_dependencies LANGUAGES C)

set(ZLIB_SOURCE "" CACHE PATH "The folder of zlib's source")
set(sources adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
list(TRANSFORM sources PREPEND ${ZLIB_SOURCE}/)
add_library(z STATIC ${sources})
target_compile_options(z PRIVATE -w)  # Its warnings are not ours to mend.
install(TARGETS z DESTINATION lib)
install(FILES ${ZLIB_SOURCE}/zlib.h ${ZLIB_SOURCE}/zconf.h DESTINATION include)

install(DIRECTORY /usr/include/nlohmann /usr/include/EGL /usr/include/GLES3 /usr/include/KHR DESTINATION include)
install(DIRECTORY /usr/share/cmake/nlohmann_json DESTINATION share/cmake)
