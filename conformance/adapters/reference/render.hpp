#pragma once

#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {

// Draws in software.
protocol::Binding render_binding();

// Draws through OpenGL, on a context for each thread: OSMesa's where there is one, whose pictures vary least. Throws
// std::runtime_error, saying why, where there is no GL.
protocol::Binding render_gl_binding();

// The same implementation, drawing through OpenGL. Its name says so, and its version names the driver.
protocol::Implementation drawing_on_gl(protocol::Implementation implementation);

}  // namespace tycho::adapter
