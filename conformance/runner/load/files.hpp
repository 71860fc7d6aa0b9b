#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tycho::conformance {

// A command cannot do its work: a bad file, a bad flag, an adapter that will not start. Its exit code is 2.
class CannotRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A generator or a judge is at fault, and the implementation is not.
class SuiteBug : public CannotRun {
 public:
  explicit SuiteBug(const std::string& what)
      : CannotRun("this is a bug in the suite, not in the implementation under test: " + what) {}
};

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

// The bytes as they are. Throws CannotRun, naming the file and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);
// The same without a byte-order mark, and with "\n" for each "\r\n".
std::string read_text(const std::filesystem::path& path);
// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);
// The files with those extensions, in any case, at any depth and through links, sorted. Hidden ones, such as editors
// leave, are passed over. Throws CannotRun for a link that leads nowhere.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               const std::vector<std::string>& extensions);
// With every link followed, a dangling one too, so that two names for one file are equal. Throws CannotRun.
std::filesystem::path real_path(const std::filesystem::path& path);
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);
// A name for one file inside a folder, whatever the id holds. Different ids get different names.
std::string file_name_for(std::string_view id);
// SHA-256, in hexadecimal.
std::string digest_of(std::string_view bytes);

}  // namespace tycho::conformance
