# What each compiler is told. One that is not named here gets no option, and must not fuse a multiply with an add.
#
# TYCHO_USER_OPTIONS and TYCHO_USER_LINK_OPTIONS also reach whatever links the library: headers have arithmetic too, and it
# must round alike in a user's own files. TYCHO_OPTIMISE_NOT, _LESS and _MORE change only the speed.

if(MSVC)
  # Since Visual Studio 2022, /fp:precise fuses nothing. clang-cl has to be told.
  set(TYCHO_USER_OPTIONS /fp:precise /utf-8 $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  add_compile_options(${TYCHO_USER_OPTIONS} /bigobj $<$<BOOL:${TYCHO_WERROR}>:/WX>)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(TYCHO_USER_OPTIONS -ffp-contract=off)
  if(EMSCRIPTEN)
    # A refusal is an exception, and by default Emscripten catches none.
    list(APPEND TYCHO_USER_OPTIONS -fwasm-exceptions)
    set(TYCHO_USER_LINK_OPTIONS -fwasm-exceptions)
  endif()
  add_compile_options(${TYCHO_USER_OPTIONS} -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  if(UNIX AND NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_compile_options(-fPIC)
  endif()
  add_compile_options($<$<BOOL:${TYCHO_WERROR}>:-Werror>)
  set(TYCHO_OPTIMISE_NOT -O0)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Not for Clang, which refuses a header that was precompiled at another level, and vectorises at -O2 anyway.
  set(TYCHO_OPTIMISE_LESS $<$<CONFIG:Release>:-O1>)
  set(TYCHO_OPTIMISE_MORE $<$<CONFIG:Release>:-O3>)
  # GCC's vectoriser fuses a rotation's products in spite of -ffp-contract=off, if -march gives it the instructions.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
  endif()
  # At -O3, GCC 12 sees an overflow in every "text" + std::string. CI builds at -O2, and keeps these warnings.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13 AND NOT TYCHO_WERROR)
    add_compile_options(-Wno-stringop-overflow -Wno-array-bounds -Wno-restrict)
  endif()
endif()
if(TYCHO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} $<$<BOOL:${TYCHO_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_compile_definitions(TYCHO_SANITIZED _GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
