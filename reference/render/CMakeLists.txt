tycho_module(render PUBLIC tycho_common)

# These files' loops over pixels are worth vectorising. No flag here lets the compiler change a result.
set_source_files_properties(software/blend.cpp software/bloom.cpp software/blur.cpp software/plane.cpp
                            software/renderer.cpp software/sample.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
