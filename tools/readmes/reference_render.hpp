#pragma once

#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/software/renderer.hpp"

namespace readme {

extern tycho::render::software::Renderer on_cpu;
extern tycho::render::gl::Renderer on_gl;

}  // namespace readme
