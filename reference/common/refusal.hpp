#pragma once

#include <stdexcept>

namespace tycho {

// A call that the spec refuses. The message names the bad value. Any other exception is a bug.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tycho
