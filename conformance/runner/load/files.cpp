#include "conformance/runner/load/files.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <set>

#include "conformance/runner/report/text.hpp"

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

void gather_files(const fs::path& folder, const std::vector<std::string>& extensions, std::set<fs::path>& visited,
                  std::vector<fs::path>& files) {
  if (!visited.insert(real_path(folder)).second) return;
  const std::set<fs::path> entries{fs::directory_iterator(folder), fs::directory_iterator()};
  for (const fs::path& entry : entries) {
    const std::string name = entry.filename();
    if (name.starts_with('.') || name == "node_modules") continue;
    if (fs::is_directory(entry)) {
      gather_files(entry, extensions, visited, files);
    } else if (contains(extensions, extension_of(entry))) {
      files.push_back(entry);
    } else if (!entry.has_extension() && !fs::exists(entry)) {
      cannot("follow the link", entry, "it leads nowhere, and may have been a folder");
    }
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
  std::string text = read_file(path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    cannot("read", path, "it is UTF-16; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
  }
  text.resize(kept);
  return text;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension()); }

std::vector<fs::path> files_under(const fs::path& folder, const std::vector<std::string>& extensions) {
  std::vector<fs::path> files;
  std::set<fs::path> visited;
  try {
    gather_files(folder, extensions, visited, files);
  } catch (const fs::filesystem_error& error) {
    cannot("read the folder", error.path1(), error.code().message());
  }
  return files;
}

fs::path real_path(const fs::path& path) {
  try {
    fs::path found = fs::weakly_canonical(fs::absolute(path));
    while (fs::is_symlink(found)) found = fs::weakly_canonical(found.parent_path() / fs::read_symlink(found));
    return found;
  } catch (const fs::filesystem_error& error) {
    cannot("follow the path", path, error.code().message());
  }
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return *real_path(path).lexically_relative(real_path(folder)).begin() != "..";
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
