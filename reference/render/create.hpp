#pragma once

#include <memory>
#include <string>

#include "tycho/render/renderer.hpp"

namespace tycho::render {

struct Created {
  std::unique_ptr<Renderer> renderer;
  std::string why_not_gl;  // Empty if it draws through GL.
};

// On GL where there is one, and else in software.
Created create(const Options& options);

}  // namespace tycho::render
