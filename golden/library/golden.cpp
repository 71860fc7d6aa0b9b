#include "tycho/golden/golden.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>

#include "tycho/pixels/compare.hpp"
#include "tycho/pixels/png.hpp"

namespace tycho::golden {
namespace {

namespace fs = std::filesystem;
using conformance::decode_png;
using conformance::encode_png;

// It keeps `tycho golden update --prune` off a test's goldens.
constexpr const char* test_signature = "a test";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::string size_text(int w, int h) { return std::to_string(w) + " × " + std::to_string(h); }

void require_size(int w, int h) {
  if (std::min(w, h) >= 1 && std::max(w, h) <= protocol::max_picture_side &&
      std::int64_t{w} * h <= protocol::max_picture_pixels)
    return;
  throw std::runtime_error("a picture has 1 to " + std::to_string(protocol::max_picture_side) +
                           " pixels a side and at most " + std::to_string(protocol::max_picture_pixels) +
                           " in all, not " + size_text(w, h));
}

void require_bytes(std::size_t count, int w, int h) {
  require_size(w, h);
  const std::size_t needed = std::size_t{4} * w * h;
  if (count == needed) return;
  throw std::runtime_error("an RGBA picture of " + size_text(w, h) + " has " + std::to_string(needed) + " bytes, not " +
                           std::to_string(count));
}

conformance::Tolerance tolerance_between(const Picture& want, const Picture& got, const Allowed& allowed) {
  for (const Picture* each : {&want, &got}) require_bytes(each->rgba.size(), each->w, each->h);
  if (std::min({allowed.tone, allowed.pixels, allowed.worst}) < 0)
    throw std::runtime_error("an allowed tone, pixels or worst cannot be negative");
  conformance::Tolerance tolerance{allowed.tone, allowed.pixels, allowed.worst};
  for (const auto& [x, y, w, h] : allowed.mask) tolerance.mask.push_back({x, y, w, h});
  return tolerance;
}

std::string bytes_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path))
    throw std::runtime_error("cannot read " + path.string() + ": " + std::strerror(file ? EISDIR : errno));
  return (std::ostringstream() << file.rdbuf()).str();
}

// Tests that run at once never see half a file.
void replace_file(const fs::path& path, const std::string& bytes) {
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  std::random_device random;
  const fs::path temporary = target.parent_path() / (".tycho-" + std::to_string(random()) + ".tmp");
  if (fs::exists(target) && (fs::status(target).permissions() & fs::perms::owner_write) == fs::perms::none)
    throw std::runtime_error("cannot write " + path.string() + ": it is read-only");
  fs::create_directories(target.parent_path());
  if (!(std::ofstream(temporary, std::ios::binary) << bytes << std::flush)) {
    const std::string why = std::strerror(errno);
    fs::remove(temporary);
    throw std::runtime_error("cannot write " + path.string() + ": " + why);
  }
  fs::rename(temporary, target);
}

// The pictures of one failure.
class Evidence {
 public:
  explicit Evidence(const std::string& name) {
    const std::string out = variable("TYCHO_OUT");
    stem_ = (fs::absolute(out.empty() ? "tycho-out" : out) / name).string();
  }

  // Those of this process stay: a test may fail a golden and then pass it.
  void clear_earlier() const {
    const std::scoped_lock lock(mutex_);
    std::error_code absent;
    if (written_.contains(stem_)) return;
    for (const char* role : {"want", "got", "diff"}) fs::remove(path_of(role), absent);
  }

  // Answers a line that says where it is.
  std::string write(const std::string& role, const Picture& picture) const {
    const std::scoped_lock lock(mutex_);
    written_.insert(stem_);
    try {
      write_png(path_of(role), picture);
      return "\n" + role + std::string(7 - role.size(), ' ') + path_of(role);
    } catch (const std::runtime_error& error) {
      return std::string("\n") + error.what();
    }
  }

 private:
  std::string path_of(const std::string& role) const { return stem_ + "." + role + ".png"; }

  static inline std::mutex mutex_;
  static inline std::set<std::string> written_;
  std::string stem_;
};

bool is_updating() {
  const std::string value = variable("TYCHO_UPDATE_GOLDENS");
  if (value.empty() || value == "0" || value == "1") return value == "1";
  throw std::runtime_error("TYCHO_UPDATE_GOLDENS is 1 or 0, not " + value);
}

// A second frame must not replace what the first has just been held to, or the update would pass and the next run fail.
bool is_first_in_update(const fs::path& golden, bool updates) {
  static std::mutex mutex;
  static std::set<fs::path> held;
  const std::scoped_lock lock(mutex);
  if (!updates) held.clear();
  return updates && held.insert(golden).second;
}

bool is_png(const fs::path& path) {
  return std::ranges::equal(path.extension().string(), std::string_view(".png"), {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

Verdict judge(const Picture& frame, const fs::path& golden, const Evidence& evidence, const Allowed& allowed) {
  if (!is_png(golden)) throw std::runtime_error("the golden " + golden.string() + " does not end in .png");
  if (const std::string misfit = compare(frame, frame, allowed); !misfit.empty()) throw std::runtime_error(misfit);
  const bool updates = is_updating(), may_write = is_first_in_update(golden, updates), exists = fs::exists(golden);
  std::optional<Picture> want;
  std::string signature = test_signature, fault = "there is no golden " + golden.string() + " yet";
  if (exists) {
    const std::string bytes = bytes_of(golden);
    try {
      want = decode_png(bytes, &signature);
      const std::string lines = compare(*want, frame, allowed);
      if (lines.empty()) return {.passed = true};
      fault = "it differs from the golden " + golden.string() + "\n" + lines;
    } catch (const conformance::BadPng& error) {
      fault = golden.string() + ": " + error.what();
      if (conformance::is_lfs_pointer(bytes)) return {.text = fault};
    }
  }
  if (may_write) {
    replace_file(golden, encode_png(frame, signature.empty() ? test_signature : signature));
    std::cout << (exists ? "changed  " : "new      ") + golden.string() + "\n" << std::flush;
    return {.passed = true};
  }
  if (updates) fault += "\nit is not updated, as this run has held another picture to it";
  if (want) fault += evidence.write("want", *want);
  fault += evidence.write("got", frame);
  if (want && want->w == frame.w && want->h == frame.h) fault += evidence.write("diff", diff(*want, frame, allowed));
  return {.can_update = !updates, .text = fault};
}

}  // namespace

Picture from_rgba(std::span<const std::uint8_t> bytes, int w, int h) {
  require_bytes(bytes.size(), w, h);
  return {w, h, {bytes.begin(), bytes.end()}};
}

Picture from_rgba(const void* top_row, int w, int h, std::ptrdiff_t stride) {
  require_size(w, h);
  const std::ptrdiff_t row = std::ptrdiff_t{4} * w;
  if (!top_row) throw std::runtime_error("the picture's bytes are a null pointer");
  if (stride != 0 && std::abs(stride) < row) {
    throw std::runtime_error("a stride is in bytes, and " + std::to_string(stride) + " is less than a row's " +
                             std::to_string(row));
  }
  Picture picture{w, h, std::vector<std::uint8_t>(row * h)};
  for (int y = 0; y < h; ++y)
    std::copy_n(static_cast<const std::uint8_t*>(top_row) + y * (stride != 0 ? stride : row), row,
                &picture.rgba[y * row]);
  return picture;
}

Picture read_png(const fs::path& path) {
  try {
    return decode_png(bytes_of(path));
  } catch (const conformance::BadPng& error) {
    throw std::runtime_error(path.string() + ": " + error.what());
  }
}

void write_png(const fs::path& path, const Picture& picture) {
  require_bytes(picture.rgba.size(), picture.w, picture.h);
  replace_file(path, encode_png(picture));
}

std::string compare(const Picture& want, const Picture& got, const Allowed& allowed) {
  std::string text;
  for (const std::string& line : compare_pictures(want, got, tolerance_between(want, got, allowed)))
    text += (text.empty() ? "" : "\n") + line;
  return text;
}

Picture diff(const Picture& want, const Picture& got, const Allowed& allowed) {
  return diff_picture(want, got, tolerance_between(want, got, allowed));
}

Verdict hold_to_golden(const Picture& frame, const fs::path& golden, const std::string& name, const Allowed& allowed) {
  try {
    const Evidence evidence(name);
    evidence.clear_earlier();
    return judge(frame, fs::absolute(golden).lexically_normal(), evidence, allowed);
  } catch (const std::runtime_error& error) {
    return {.text = error.what()};
  }
}

fs::path beside_source(const fs::path& source_file, const fs::path& golden) {
  if (golden.is_absolute()) return golden;
  if (const std::string folder = variable("TYCHO_GOLDEN_DIR"); !folder.empty()) return folder / golden;
  // A compiler may name the file from the top of the build, and CTest runs a test in a folder below that.
  for (fs::path base = fs::current_path();; base = base.parent_path()) {
    if (fs::exists(base / source_file)) return fs::canonical((base / source_file).parent_path()) / golden;
    if (base == base.parent_path()) break;
  }
  throw std::runtime_error("the golden " + golden.string() + " lies beside " + source_file.string() +
                           ", which is not found from here; set TYCHO_GOLDEN_DIR to its folder");
}

}  // namespace tycho::golden
