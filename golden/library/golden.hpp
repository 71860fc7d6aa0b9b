#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "tycho/protocol/picture.hpp"

// Golden pictures for any program's tests. Errors are std::runtime_error, and name the file or the size at fault.
namespace tycho::golden {

using protocol::Picture;  // {w, h, rgba}: 8-bit RGBA, rows from the top.

// A copy of exactly w × h × 4 bytes.
Picture from_rgba(std::span<const std::uint8_t> bytes, int w, int h);
// A copy of rows that begin `stride` bytes apart, or with 0, follow each other. For rows that are stored from the
// bottom, as glReadPixels gives them, point at the last one and give a negative stride.
Picture from_rgba(const void* top_row, int w, int h, std::ptrdiff_t stride = 0);

// Any kind of PNG, with no gamma applied.
Picture read_png(const std::filesystem::path& path);
// Makes its folder, and replaces the file atomically.
void write_png(const std::filesystem::path& path, const Picture& picture);

struct Box {
  int x, y, w, h;
};

// At most `pixels` pixels have a channel off by more than `tone`, and none by more than `worst`. The default is exact.
struct Allowed {
  int tone = 0, pixels = 0, worst = 255;
  std::vector<Box> mask = {};  // Not compared.
};

// How `got` differs, in lines for a person. Empty if it is as allowed.
std::string compare(const Picture& want, const Picture& got, const Allowed& allowed = {});
// `want` dimmed, with failed pixels red, tolerated ones yellow and masked ones blue.
Picture diff(const Picture& want, const Picture& got, const Allowed& allowed = {});

struct Verdict {
  bool passed = false;
  bool can_update = false;  // It failed, and TYCHO_UPDATE_GOLDENS=1 would mend that.
  std::string text;
};

// Holds a frame to a golden file, for any test framework, and throws nothing. A failure writes NAME.want.png,
// NAME.got.png and NAME.diff.png into $TYCHO_OUT, or tycho-out; a pass clears away those of an earlier run. With
// TYCHO_UPDATE_GOLDENS=1, a golden that is missing or differs is written, and passes.
Verdict hold_to_golden(const Picture& frame, const std::filesystem::path& golden, const std::string& name,
                       const Allowed& allowed = {});

// A relative `golden` as seen from the folder of a source file, or from $TYCHO_GOLDEN_DIR if that is set.
std::filesystem::path beside_source(const std::filesystem::path& source_file, const std::filesystem::path& golden);

}  // namespace tycho::golden
