#include "conformance/runner/judge/tolerance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tycho::conformance {
namespace {

// The largest difference among the channels of the pixel that starts at byte `at`.
int tones_apart(const Picture& want, const Picture& got, std::size_t at) {
  int most = 0;
  for (std::size_t i = at; i < at + 4; ++i) most = std::max(most, std::abs(want.rgba[i] - got.rgba[i]));
  return most;
}

std::string pixel_text(const Picture& picture, std::size_t at) {
  const std::uint8_t* pixel = &picture.rgba[at];
  return fmt::format("({}, {}, {}, {})", pixel[0], pixel[1], pixel[2], pixel[3]);
}

struct Differences {
  int over_tone = 0;
  int worst = 0;
  std::size_t worst_at = 0;
  int x0 = max_picture_side, y0 = max_picture_side, x1 = 0, y1 = 0;  // Around the pixels that are over.
};

Differences differences_between(const Picture& want, const Picture& got, Tolerance tolerance) {
  Differences found;
  std::size_t at = 0;
  for (int y = 0; y < want.h; ++y) {
    for (int x = 0; x < want.w; ++x, at += 4) {
      const int apart = tones_apart(want, got, at);
      if (apart > found.worst) {
        found.worst = apart;
        found.worst_at = at;
      }
      if (apart <= std::min(tolerance.tone, tolerance.worst)) continue;
      ++found.over_tone;
      found.x0 = std::min(found.x0, x);
      found.y0 = std::min(found.y0, y);
      found.x1 = std::max(found.x1, x);
      found.y1 = std::max(found.y1, y);
    }
  }
  return found;
}

}  // namespace

Tolerance tolerance_from(const protocol::Value& value) {
  const Tolerance usual;
  if (value.is_null()) return usual;
  for (const protocol::Member& member : value.members()) {
    if (member.key != "tone" && member.key != "pixels" && member.key != "worst") {
      throw protocol::BadValue(fmt::format("a tolerance has tone, pixels and worst, but no \"{}\"", member.key));
    }
  }
  const Tolerance given{value.integer("tone", usual.tone), value.integer("pixels", usual.pixels),
                        value.integer("worst", usual.worst)};
  if (std::min({given.tone, given.pixels, given.worst}) < 0 || std::max(given.tone, given.worst) > 255) {
    throw protocol::BadValue("a tolerance's tone and worst are 0 to 255, and its pixels 0 or more");
  }
  return given;
}

std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, Tolerance tolerance) {
  if (want.w != got.w || want.h != got.h) {
    return {fmt::format("want a picture of {} × {}, got {} × {}", want.w, want.h, got.w, got.h)};
  }
  const Differences found = differences_between(want, got, tolerance);
  if (found.over_tone <= tolerance.pixels && found.worst <= tolerance.worst) return {};
  const std::size_t index = found.worst_at / 4, width = static_cast<std::size_t>(want.w);
  return {
      fmt::format("{} of {} pixels are off by more than {} tones, between ({}, {}) and ({}, {})", found.over_tone,
                  want.w * want.h, std::min(tolerance.tone, tolerance.worst), found.x0, found.y0, found.x1, found.y1),
      fmt::format("the worst, at ({}, {}), is off by {}: want {}, got {}", index % width, index / width, found.worst,
                  pixel_text(want, found.worst_at), pixel_text(got, found.worst_at)),
      fmt::format("tolerance: tone {}, pixels {}, worst {}", tolerance.tone, tolerance.pixels, tolerance.worst)};
}

Picture diff_picture(const Picture& want, const Picture& got, Tolerance tolerance) {
  using Color = std::array<std::uint8_t, 4>;
  constexpr Color tolerated{255, 210, 0, 255}, failed{255, 0, 0, 255};
  const bool same_size = want.w == got.w && want.h == got.h;
  // While the pixels over `tone` are few enough, only those over `worst` fail.
  const bool few = same_size && differences_between(want, got, tolerance).over_tone <= tolerance.pixels;
  const int allowed = few ? tolerance.worst : std::min(tolerance.tone, tolerance.worst);
  Picture diff = want;
  for (std::size_t at = 0; at < diff.rgba.size(); at += 4) {
    const int apart = same_size ? tones_apart(want, got, at) : 256;
    const auto grey = static_cast<std::uint8_t>(24 + (want.rgba[at] + want.rgba[at + 1] + want.rgba[at + 2]) / 9);
    const Color color = apart > allowed ? failed : apart > 0 ? tolerated : Color{grey, grey, grey, 255};
    std::copy(color.begin(), color.end(), &diff.rgba[at]);
  }
  return diff;
}

}  // namespace tycho::conformance
