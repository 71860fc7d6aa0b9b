#include "conformance/runner/report/embed.hpp"

#include <openssl/evp.h>

namespace tycho::conformance {

std::string png_url(const std::string& png) {
  std::string digits((png.size() + 2) / 3 * 4 + 1, '\0');
  digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                reinterpret_cast<const unsigned char*>(png.data()), static_cast<int>(png.size())));
  return "data:image/png;base64," + digits;
}

std::string json_for_script(const Value& data) {
  std::string inert;
  for (const char letter : to_json(data)) inert += letter == '<' ? "\\u003c" : std::string(1, letter);
  return inert;
}

}  // namespace tycho::conformance
