// The reference's adapter on the GL back end, as one function for a web page to call.

#include <iostream>
#include <sstream>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/adapters/reference/render.hpp"

// The reply to one line of the wire, valid until the next call. Null if the adapter cannot go on, with the cause
// logged.
extern "C" const char* tycho_answer(const char* line) {
  using namespace tycho;
  try {
    static const protocol::Implementation implementation = adapter::drawing_on_gl(adapter::reference_implementation());
    static std::string reply;
    std::istringstream in(line);
    std::ostringstream out;
    protocol::serve(implementation, in, out);
    reply = std::move(out).str();
    return reply.c_str();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return nullptr;
  }
}
