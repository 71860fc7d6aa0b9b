#include "conformance/runner/load/outputs.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <optional>

#include "conformance/runner/load/files.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

using FileStatus = struct stat;

[[noreturn]] void cannot_write(const fs::path& path, const std::string& why) {
  throw CannotRun(fmt::format("cannot write {}: {}", path.string(), why));
}

std::optional<FileStatus> status_of(const fs::path& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

// Opened again, a standard stream would have a position of its own, and the two would write over each other.
std::FILE* standard_stream_at(const fs::path& path) {
  if (path == "-") return stdout;
  if (path == "/dev/stderr") return stderr;
  const std::optional<FileStatus> named = status_of(path);
  for (std::FILE* stream : {stdout, stderr}) {
    FileStatus open{};
    if (named && fstat(fileno(stream), &open) == 0 && open.st_dev == named->st_dev && open.st_ino == named->st_ino)
      return stream;
  }
  return nullptr;
}

bool put(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

void write_through(const fs::path& path, const char* mode, std::string_view bytes, const fs::path& shown) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  const bool written = file && put(file, bytes) && (mode[0] == 'a' || fsync(fileno(file)) == 0);
  const int cause = errno;
  if (file) std::fclose(file);
  if (!written) cannot_write(shown, std::strerror(cause));
}

// The mode counts as well, since the superuser may write anything.
void require_writable(const fs::path& path, const FileStatus& status) {
  if ((status.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0) cannot_write(path, "it is read-only");
}

void replace(const fs::path& target, const fs::path& temporary, std::string_view bytes, const fs::path& shown) {
  fs::create_directories(target.parent_path());
  const std::optional<FileStatus> old = status_of(target);
  if (old) require_writable(shown, *old);
  write_through(temporary, "wbe", bytes, shown);
  if (old && chown(temporary.c_str(), old->st_uid, old->st_gid) != 0) {
    // A file that is another's stays theirs only if it is written in place.
    write_through(target, "wbe", bytes, shown);
    fs::remove(temporary);
    return;
  }
  if (old) fs::permissions(temporary, fs::status(target).permissions());
  fs::rename(temporary, target);
}

}  // namespace

const OutputKind png_output{"a PNG", [](std::string_view head) { return head.starts_with("\x89PNG"); }};

bool is_stream(const fs::path& path) {
  const std::optional<FileStatus> status = status_of(path);
  const bool is_descriptor = path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
  return is_descriptor || standard_stream_at(path) ||
         (status && !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode));
}

bool is_standard_output(const fs::path& path) { return standard_stream_at(path) == stdout; }

void append_to_file(const fs::path& path, std::string_view bytes) {
  std::FILE* stream = standard_stream_at(path);
  if (!stream) return write_through(path, "abe", bytes, path);
  std::cout.flush();
  if (!put(stream, bytes)) cannot_write(path, std::strerror(errno));
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (is_stream(path)) return append_to_file(path, bytes);
  const fs::path target = real_path(path), temporary = target.parent_path() / fmt::format(".tycho-{}.tmp", getpid());
  try {
    replace(target, temporary, bytes, path);
  } catch (const fs::filesystem_error& error) {
    std::remove(temporary.c_str());
    cannot_write(path, error.code().message());
  } catch (const CannotRun&) {
    std::remove(temporary.c_str());
    throw;
  }
}

void require_unchanged(const fs::path& path, std::string_view as_read) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status || read_file(path) != as_read)
    cannot_write(path, "it has changed since it was read, so it is left as it is now; run the command again");
  require_writable(path, *status);
}

void write_unless_changed(const fs::path& path, std::string_view as_read, std::string_view bytes) {
  const FolderLock lock(path);
  require_unchanged(path, as_read);
  write_file(path, bytes);
}

void require_replaceable(const fs::path& path, const OutputKind& kind) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status || is_stream(path)) return;
  if (S_ISDIR(status->st_mode)) cannot_write(path, "it is a folder");
  std::string head(4096, '\0');
  head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  if (status->st_size > 0 && !kind.opens_like(head))
    cannot_write(path, fmt::format("a file is there that is not {}; delete it, or choose another name", kind.name));
  require_writable(path, *status);
}

FolderLock::FolderLock(const fs::path& file) {
  const fs::path folder = real_path(file).parent_path();
  std::error_code reported_below;
  fs::create_directories(folder, reported_below);
  descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) cannot_write(file, std::strerror(errno));
  // A file system that has no locks still gets the fresh read and the atomic write.
  flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace tycho::conformance
