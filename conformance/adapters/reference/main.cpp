// tycho-adapter: `tycho serve` with software drawing, as a program that needs only what the library needs.

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <cstdio>
#include <iostream>

#include "conformance/adapters/reference/implementation.hpp"

int main(int argc, char**) {
  if (argc > 1) {
    std::cerr << "tycho-adapter takes no arguments. It answers the suite: tycho check -- tycho-adapter\n";
    return 2;
  }
#ifdef _WIN32
  // In text mode Windows rewrites line ends, and takes the byte 26 for the end of the input.
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  std::ios::sync_with_stdio(false);
  tycho::protocol::serve(tycho::adapter::reference_implementation(), std::cin, std::cout);
}
