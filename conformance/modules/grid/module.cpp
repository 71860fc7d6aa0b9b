#include "conformance/runner/module.hpp"

namespace tycho::conformance {

// Every grid call has one right answer, so there are no judges.
Module grid_module() {
  return {.name = "grid",
          .given_keys = {"w", "h", "chunk", "flat", "make", "layers"},
          .ops = {{"layer", {"grid.layer.name"}},
                  {"get", {"grid.get.inside", "grid.get.edge"}},
                  {"set", {"grid.set.result"}},
                  {"fill", {"grid.fill.rectangle"}},
                  {"array", {"grid.flat.array"}},
                  {"has", {"grid.chunk.has", "grid.chunk.touch"}},
                  {"chunkAt", {"grid.chunk.at", "grid.chunk.make"}},
                  {"takeDirty", {"grid.dirty.bounds", "grid.dirty.order"}},
                  {"seal", {"grid.save.seal"}},
                  {"changes", {"grid.save.changes", "grid.save.seed"}},
                  {"apply", {"grid.save.apply"}},
                  {"remake", {"grid.save.round-trip"}},
                  {"poke", {"grid.flat.data"}},
                  {"peek", {"grid.flat.data"}}}};
}

}  // namespace tycho::conformance
