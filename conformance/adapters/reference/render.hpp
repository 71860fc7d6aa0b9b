#pragma once

#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {

// Draws in software.
protocol::Binding render_binding();

// Draws through OpenGL, on a context for each thread. Throws std::runtime_error, saying why, where there is no GL.
protocol::Binding render_gl_binding();

}  // namespace tycho::adapter
