#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tycho::conformance {

// A command cannot do its work: a bad file, a bad flag, an adapter that will not start. Its exit code is 2.
class CannotRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

// The bytes as they are. Throws CannotRun, naming the file and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);
// The same without a byte-order mark, and with "\n" for each "\r\n".
std::string read_text(const std::filesystem::path& path);
// Replaces the file atomically, keeping its permissions, and makes its folder. Throws CannotRun.
void write_file(const std::filesystem::path& path, std::string_view bytes);
// A name for one file inside a folder, whatever the id holds. Different ids get different names.
std::string file_name_for(std::string_view id);
// SHA-256, in hexadecimal.
std::string digest_of(std::string_view bytes);

}  // namespace tycho::conformance
