# GL is loaded at run time. Building takes only its headers.
find_path(TYCHO_GLES3_INCLUDE_DIR GLES3/gl3.h REQUIRED)
find_path(TYCHO_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

tycho_module(render PUBLIC tycho_common PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(tycho_render SYSTEM PUBLIC $<BUILD_INTERFACE:${TYCHO_GLES3_INCLUDE_DIR}>
                           PRIVATE ${TYCHO_EGL_INCLUDE_DIR})

# The shaders are embedded, and a build after one has changed embeds it again.
file(GLOB shaders CONFIGURE_DEPENDS gl/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(embedded "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND embedded "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${TYCHO_INCLUDE_DIR}/generated/shaders.inc CONTENT "@embedded@" @ONLY)

# These files' loops over pixels are worth vectorising. No flag here lets the compiler change a result.
set_source_files_properties(software/detail/bloom.cpp software/detail/blur.cpp software/detail/draw.cpp
                            software/detail/fast/avx2.cpp software/detail/fast/painter.cpp
                            software/plane.cpp software/renderer.cpp software/detail/sample.cpp
                            PROPERTIES COMPILE_OPTIONS "${TYCHO_OPTIMISE_MORE}")

if(EMSCRIPTEN)
  target_link_options(tycho_render INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endif()
