#pragma once

namespace tycho {

// The base of a class that refers to things of its caller's. A copy, or a move, would still refer to the old ones, and
// those are most often members of the same struct, which is about to go. So neither compiles.
class Pinned {
 public:
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;

 protected:
  Pinned() = default;
  ~Pinned() = default;
};

}  // namespace tycho
