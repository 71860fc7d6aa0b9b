#pragma once

#include <cstdint>
#include <vector>

#include "tycho/render/renderer.hpp"

namespace readme {

using tycho::render::Layer;
extern tycho::render::Renderer* renderer;
extern std::vector<std::uint8_t> bytes;
extern tycho::render::Image frame;

}  // namespace readme
