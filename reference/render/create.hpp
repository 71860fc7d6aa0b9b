#pragma once

#include <memory>
#include <string>

#include "tycho/render/renderer.hpp"

namespace tycho::render {

struct Created {
  std::unique_ptr<Renderer> renderer;
  std::string why_not_gl;  // Empty if it draws through GL.
};

// On a real GPU if there is one, else on a GL driver that uses the CPU, and else in software.
Created create(const Options& options);

}  // namespace tycho::render
