#pragma once

#include <cstddef>
#include <functional>

#include "conformance/modules/render/envelope.hpp"
#include "conformance/runner/case.hpp"
#include "conformance/runner/judge/tolerance.hpp"

// What right renderers may make of any scene. It follows the rules by itself, and shares no code with the reference.
namespace tycho::conformance::render {

// Shows the layer at each `read`. A call that the spec refuses changes nothing.
void follow_scene(const Case& test, Precision precision,
                  const std::function<void(std::size_t step, const Surface&)>& show);

// Of each `read` that states no tolerance.
Leeways leeways_of(const Case& test);

}  // namespace tycho::conformance::render
