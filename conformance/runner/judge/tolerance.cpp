#include "conformance/runner/judge/tolerance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>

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

struct Drift {
  std::size_t channel = 0;
  int pixels = 0;
  double mean = 0;
};

// A channel wanted at 0 or 255 may have been clamped there, which hides its error.
bool shows_drift(std::uint8_t wanted) { return wanted > 0 && wanted < 255; }

// The channel whose mean error is furthest past the tolerance.
std::optional<Drift> drift_between(const Picture& want, const Picture& got, Tolerance tolerance) {
  std::optional<Drift> furthest;
  for (std::size_t channel = 0; channel < 4 && tolerance.mean < Tolerance().mean; ++channel) {
    int pixels = 0;
    double sum = 0;
    for (std::size_t at = channel; at < want.rgba.size(); at += 4) {
      if (!shows_drift(want.rgba[at])) continue;
      ++pixels;
      sum += got.rgba[at] - want.rgba[at];
    }
    if (pixels < Tolerance::least_pixels_for_mean) continue;
    if (std::abs(sum / pixels) > (furthest ? std::abs(furthest->mean) : tolerance.mean)) {
      furthest = Drift{channel, pixels, sum / pixels};
    }
  }
  return furthest;
}

}  // namespace

Tolerance tolerance_from(const protocol::Value& value) {
  const Tolerance usual;
  if (value.is_null()) return usual;
  for (const protocol::Member& member : value.members()) {
    if (member.key != "tone" && member.key != "pixels" && member.key != "worst" && member.key != "mean") {
      throw protocol::BadValue(fmt::format("a tolerance has tone, pixels, worst and mean, but no \"{}\"", member.key));
    }
  }
  const Tolerance given{value.integer("tone", usual.tone), value.integer("pixels", usual.pixels),
                        value.integer("worst", usual.worst), value.number("mean", usual.mean)};
  if (std::min({given.tone, given.pixels, given.worst}) < 0 || std::max(given.tone, given.worst) > 255) {
    throw protocol::BadValue("a tolerance's tone and worst are 0 to 255, and its pixels 0 or more");
  }
  if (given.mean < 0 || given.mean > 255) throw protocol::BadValue("a tolerance's mean is 0 to 255");
  return given;
}

std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, Tolerance tolerance) {
  if (want.w != got.w || want.h != got.h) {
    return {fmt::format("want a picture of {} × {}, got {} × {}", want.w, want.h, got.w, got.h)};
  }
  const Differences found = differences_between(want, got, tolerance);
  const std::optional<Drift> drift = drift_between(want, got, tolerance);
  std::vector<std::string> lines;
  if (found.over_tone > tolerance.pixels || found.worst > tolerance.worst) {
    lines.push_back(fmt::format("{} of {} pixels are off by more than {} tones, between ({}, {}) and ({}, {})",
                                found.over_tone, want.w * want.h, std::min(tolerance.tone, tolerance.worst), found.x0,
                                found.y0, found.x1, found.y1));
  }
  if (drift) {
    lines.push_back(
        fmt::format("{} is {:.3f} tones too {} on average, over the {} pixels where it is wanted from 1 to 254",
                    std::array{"red", "green", "blue", "alpha"}[drift->channel], std::abs(drift->mean),
                    drift->mean > 0 ? "high" : "low", drift->pixels));
  }
  if (lines.empty()) return lines;
  const std::size_t index = found.worst_at / 4, width = static_cast<std::size_t>(want.w);
  lines.push_back(fmt::format("the worst, at ({}, {}), is off by {}: want {}, got {}", index % width, index / width,
                              found.worst, pixel_text(want, found.worst_at), pixel_text(got, found.worst_at)));
  lines.push_back(fmt::format("tolerance: tone {}, pixels {}, worst {}{}", tolerance.tone, tolerance.pixels,
                              tolerance.worst,
                              tolerance.mean < Tolerance().mean ? fmt::format(", mean {}", tolerance.mean) : ""));
  return lines;
}

Picture diff_picture(const Picture& want, const Picture& got, Tolerance tolerance) {
  using Color = std::array<std::uint8_t, 4>;
  constexpr Color tolerated{255, 210, 0, 255}, failed{255, 0, 0, 255};
  const bool same_size = want.w == got.w && want.h == got.h;
  // While the pixels over `tone` are few enough, only those over `worst` fail.
  const bool few = same_size && differences_between(want, got, tolerance).over_tone <= tolerance.pixels;
  const int allowed = few ? tolerance.worst : std::min(tolerance.tone, tolerance.worst);
  const std::optional<Drift> drift = same_size ? drift_between(want, got, tolerance) : std::nullopt;
  const auto adds_to_drift = [&](std::size_t at) {
    return shows_drift(want.rgba[at]) && (got.rgba[at] - want.rgba[at]) * drift->mean > 0;
  };
  Picture diff = want;
  for (std::size_t at = 0; at < diff.rgba.size(); at += 4) {
    const int apart = same_size ? tones_apart(want, got, at) : 256;
    const auto grey = static_cast<std::uint8_t>(24 + (want.rgba[at] + want.rgba[at + 1] + want.rgba[at + 2]) / 9);
    const bool fails = apart > allowed || (drift && adds_to_drift(at + drift->channel));
    const Color color = fails ? failed : apart > 0 ? tolerated : Color{grey, grey, grey, 255};
    std::copy(color.begin(), color.end(), &diff.rgba[at]);
  }
  return diff;
}

}  // namespace tycho::conformance
