#include "conformance/runner/load/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void cannot(const char* verb, const fs::path& path, const std::string& why) {
  throw CannotRun(fmt::format("cannot {} {}: {}", verb, path.string(), why));
}

void write_in_place(const fs::path& path, std::string_view bytes, const fs::path& shown) {
  const File file(std::fopen(path.c_str(), "wbe"));
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0 ||
      (fs::is_regular_file(path) && fsync(fileno(file.get())) != 0)) {
    cannot("write", shown, std::strerror(errno));
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) cannot("read", path, std::strerror(errno));
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
    if (bytes.size() + count > max_bytes)
      cannot("read", path, fmt::format("it is past the limit of {} bytes", max_bytes));
    bytes.append(piece.data(), count);
  }
  if (std::ferror(file.get())) cannot("read", path, std::strerror(errno));
  return bytes;
}

std::string read_text(const fs::path& path) {
  const std::string bytes = read_file(path);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    cannot("read", path, "it is UTF-16; save it as UTF-8");
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') text += bytes[i];
  }
  return text;
}

void write_file(const fs::path& path, std::string_view bytes) {
  fs::path temporary;
  try {
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (fs::exists(path) && !fs::is_regular_file(path)) return write_in_place(path, bytes, path);
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    fs::create_directories(target.parent_path());
    temporary = target.parent_path() / fmt::format(".tycho-{}.tmp", getpid());
    write_in_place(temporary, bytes, path);
    if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
    fs::rename(temporary, target);
  } catch (const fs::filesystem_error& error) {
    std::remove(temporary.c_str());
    cannot("write", path, error.code().message());
  } catch (const CannotRun&) {
    std::remove(temporary.c_str());
    throw;
  }
}

std::string file_name_for(std::string_view id) {
  // One '/' becomes '.', which no plain id holds. Any other id is told apart by its digest.
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  std::string name;
  bool is_plain = !id.empty() && id.size() <= 100;
  for (const char letter : id.substr(0, 100)) {
    const bool separates = letter == '/' && !name.empty() && name.back() != '.';
    const bool kept = plain.find(letter) != std::string_view::npos;
    name += separates ? '.' : kept ? letter : '_';
    is_plain = is_plain && (separates || kept);
  }
  return is_plain ? name : name + "+" + digest_of(id).substr(0, 12);
}

std::string digest_of(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string text;
  for (const unsigned char byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

}  // namespace tycho::conformance
