#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "tycho/protocol/picture.hpp"

namespace tycho::conformance {

class BadPng : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A golden's *signature* says what drew it. It is a tEXt chunk with the keyword "Drawn by", and empty where there is
// none.

// Every kind of PNG gives its stored samples: no gamma is applied. These two throw BadPng.
protocol::Picture decode_png(std::string_view bytes, std::string* signature = nullptr);
std::string encode_png(const protocol::Picture& picture, const std::string& signature = "");

// What a clone holds in place of a picture that Git LFS has not fetched.
bool is_lfs_pointer(std::string_view bytes);

}  // namespace tycho::conformance
