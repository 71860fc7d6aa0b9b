#pragma once

#include "tycho/dungeon/options.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::adapter {

// The options of `generate`. Null gives the defaults.
dungeon::Options dungeon_options(const protocol::Value& value);

}  // namespace tycho::adapter
