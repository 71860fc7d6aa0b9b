#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Writing that loses nothing. Each function throws CannotRun, naming the file and the cause.
namespace tycho::conformance {

// "-", this program's standard output or error by any name, a pipe or a device: it is added to, never replaced.
bool is_stream(const std::filesystem::path& path);
bool is_standard_output(const std::filesystem::path& path);

// Replaces the file atomically, keeping its permissions and its owner, and makes its folder. A link is followed, a
// stream is added to, and a read-only file is refused.
void write_file(const std::filesystem::path& path, std::string_view bytes);
// Adds to the end of a file or a stream.
void append_to_file(const std::filesystem::path& path, std::string_view bytes);
// Passes a file that can be written, and still holds the bytes `as_read`.
void require_unchanged(const std::filesystem::path& path, std::string_view as_read);
// As write_file, but only for such a file.
void write_unless_changed(const std::filesystem::path& path, std::string_view as_read, std::string_view bytes);

// What a flag writes, and how a file of that kind is known from its first few thousand bytes.
struct OutputKind {
  const char* name;  // "a JSON report"
  bool (*opens_like)(std::string_view head);
};
extern const OutputKind png_output;
// Passes a stream, a path with nothing at it, an empty file, and a writable file of that kind.
void require_replaceable(const std::filesystem::path& path, const OutputKind& kind);

// While it lives, other runs of tycho wait to read and rewrite a file of the same folder.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& file);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace tycho::conformance
