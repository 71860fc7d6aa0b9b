#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tycho::fuzz {

// One of our own readers. Whatever the bytes, it returns: only its own kind of refusal is caught.
struct Reader {
  std::string name;
  void (*read)(std::string_view bytes);
  std::vector<std::string> (*seeds)();
};

// All of them.
const std::vector<Reader>& readers();
std::vector<Reader> file_readers();

}  // namespace tycho::fuzz
