#include "tycho/pixels/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <optional>

namespace tycho::conformance {
namespace {

using protocol::Picture;

// The boxes lie inside the picture. Empty for no boxes.
std::vector<bool> masked_pixels(const std::vector<PixelBox>& mask, int w, int h) {
  std::vector<bool> masked(mask.empty() ? 0 : static_cast<std::size_t>(w) * h);
  for (const PixelBox& box : mask) {
    for (int y = box.y; y < box.y + box.h; ++y) std::fill_n(masked.begin() + (y * w + box.x), box.w, true);
  }
  return masked;
}

// Why the two cannot be laid over each other; empty if they can.
std::string misfit_of(const Picture& want, const Picture& got, const Tolerance& tolerance) {
  if (want.w == got.w && want.h == got.h) return fault_of_mask(tolerance.mask, want.w, want.h);
  return fmt::format("want a picture of {} × {}, got {} × {}", want.w, want.h, got.w, got.h);
}

std::string pixel_text(const Picture& picture, std::size_t at) {
  const std::uint8_t* pixel = &picture.rgba[at];
  return fmt::format("({}, {}, {}, {})", pixel[0], pixel[1], pixel[2], pixel[3]);
}

// A channel wanted at 0 or 255 may have been clamped there, which hides its error.
bool shows_drift(std::uint8_t wanted) { return wanted > 0 && wanted < 255; }

// Two pictures that fit. A pixel is named by its first byte.
class Comparison {
 public:
  Comparison(const Picture& want, const Picture& got, const Tolerance& tolerance)
      : want_(want), got_(got), tolerance_(tolerance), masked_(masked_pixels(tolerance.mask, want.w, want.h)) {
    const Leeway* leeway = tolerance.leeway.get();
    if (leeway && leeway->low.w == want.w && leeway->low.h == want.h) leeway_ = leeway;
    count_differences();
    find_drift();
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    if (over_tone_ > tolerance_.pixels || worst_ > tolerance_.worst) {
      const std::ptrdiff_t compared = std::ptrdiff_t{want_.w} * want_.h - std::ranges::count(masked_, true);
      const std::string how =
          tone() == 0 ? "differ" : fmt::format("are off by more than {} tone{}", tone(), tone() == 1 ? "" : "s");
      lines.push_back(fmt::format("{} of {} pixels {}{}, between ({}, {}) and ({}, {})", over_tone_, compared, how,
                                  leeway_ ? " and past their leeway" : "", x0_, y0_, x1_, y1_));
    }
    if (drift_) {
      lines.push_back(
          fmt::format("{} is {:.3f} tones too {} on average, over the {} pixels where it is wanted from 1 to 254",
                      std::array{"red", "green", "blue", "alpha"}[drift_->channel], std::abs(drift_->mean),
                      drift_->mean > 0 ? "high" : "low", drift_->pixels));
    }
    if (lines.empty()) return lines;
    const std::size_t index = worst_at_ / 4, width = static_cast<std::size_t>(want_.w);
    lines.push_back(fmt::format("the worst, at ({}, {}), is off by {}: want {}, got {}", index % width, index / width,
                                tones_off(worst_at_), pixel_text(want_, worst_at_), pixel_text(got_, worst_at_)));
    lines.push_back(leeway_ ? leeway_text() : tolerance_text());
    return lines;
  }

  Picture diff() const {
    using Color = std::array<std::uint8_t, 4>;
    // While the pixels over `tone` are few enough, only those over `worst` fail.
    const int allowed = over_tone_ <= tolerance_.pixels ? tolerance_.worst : tone();
    const auto color_at = [&](std::size_t at) -> Color {
      const auto grey = static_cast<std::uint8_t>(24 + (want_.rgba[at] + want_.rgba[at + 1] + want_.rgba[at + 2]) / 9);
      if (is_masked(at)) return {40, 60, static_cast<std::uint8_t>(grey + 120), 255};
      if (tones_off(at) > allowed || adds_to_drift(at)) return {255, 0, 0, 255};
      const int apart = tones_apart(at, false);
      if (apart > allowed) return {0, 200, 120, 255};
      return apart > 0 ? Color{255, 210, 0, 255} : Color{grey, grey, grey, 255};
    };
    Picture diff = want_;
    for (std::size_t at = 0; at < diff.rgba.size(); at += 4) std::ranges::copy(color_at(at), &diff.rgba[at]);
    return diff;
  }

 private:
  struct Drift {
    std::size_t channel = 0;
    int pixels = 0;
    double mean = 0;
  };

  int tone() const { return std::min(tolerance_.tone, tolerance_.worst); }
  bool is_masked(std::size_t at) const { return !masked_.empty() && masked_[at / 4]; }

  bool is_in_leeway(const Picture& picture, std::size_t byte) const {
    return picture.rgba[byte] >= leeway_->low.rgba[byte] && picture.rgba[byte] <= leeway_->high.rgba[byte];
  }

  bool has_leeway(std::size_t at) const {
    return leeway_ && is_in_leeway(want_, at) && is_in_leeway(want_, at + 1) && is_in_leeway(want_, at + 2) &&
           is_in_leeway(want_, at + 3);
  }

  // The largest difference among a pixel's channels.
  int tones_apart(std::size_t at, bool but_for_leeway) const {
    int most = 0;
    for (std::size_t byte = at; byte < at + 4; ++byte) {
      if (!but_for_leeway || !is_in_leeway(got_, byte))
        most = std::max(most, std::abs(want_.rgba[byte] - got_.rgba[byte]));
    }
    return most;
  }

  int tones_off(std::size_t at) const { return is_masked(at) ? 0 : tones_apart(at, has_leeway(at)); }

  int tones_past_leeway(std::size_t at) const {
    int most = 0;
    for (std::size_t byte = at; byte < at + 4; ++byte)
      most = std::max({most, leeway_->low.rgba[byte] - got_.rgba[byte], got_.rgba[byte] - leeway_->high.rgba[byte]});
    return most;
  }

  // An open pixel may be far from the wanted one and yet only just wrong, so it is ranked by how far it is past.
  void count_differences() {
    int highest_rank = 0;
    std::size_t at = 0;
    for (int y = 0; y < want_.h; ++y) {
      for (int x = 0; x < want_.w; ++x, at += 4) {
        const int off = tones_off(at);
        const int rank = off > tone() && has_leeway(at) ? tone() + tones_past_leeway(at) : off;
        if (rank > highest_rank) {
          highest_rank = rank;
          worst_at_ = at;
        }
        worst_ = std::max(worst_, off);
        if (off <= tone()) continue;
        ++over_tone_;
        x0_ = std::min(x0_, x);
        y0_ = std::min(y0_, y);
        x1_ = std::max(x1_, x);
        y1_ = std::max(y1_, y);
      }
    }
  }

  // Of the channel whose mean error is furthest past the tolerance.
  void find_drift() {
    for (std::size_t channel = 0; channel < 4 && tolerance_.mean < Tolerance().mean; ++channel) {
      int pixels = 0;
      double sum = 0;
      for (std::size_t byte = channel; byte < want_.rgba.size(); byte += 4) {
        if (!shows_drift(want_.rgba[byte]) || is_masked(byte)) continue;
        ++pixels;
        sum += got_.rgba[byte] - want_.rgba[byte];
      }
      if (pixels < Tolerance::least_pixels_for_mean) continue;
      if (std::abs(sum / pixels) > (drift_ ? std::abs(drift_->mean) : tolerance_.mean))
        drift_ = Drift{channel, pixels, sum / pixels};
    }
  }

  bool adds_to_drift(std::size_t at) const {
    if (!drift_) return false;
    const std::size_t byte = at + drift_->channel;
    return shows_drift(want_.rgba[byte]) && (got_.rgba[byte] - want_.rgba[byte]) * drift_->mean > 0;
  }

  std::string leeway_text() const {
    return fmt::format("leeway: there the scene gives {} to {}{}", pixel_text(leeway_->low, worst_at_),
                       pixel_text(leeway_->high, worst_at_),
                       has_leeway(worst_at_) ? "" : ", and not the wanted pixel: was that drawn from another scene?");
  }

  std::string tolerance_text() const {
    if (tolerance_.tone == 0 && tolerance_.pixels == 0) return "tolerance: none";
    return fmt::format("tolerance: tone {}, pixels {}, worst {}{}", tolerance_.tone, tolerance_.pixels,
                       tolerance_.worst,
                       tolerance_.mean < Tolerance().mean ? fmt::format(", mean {}", tolerance_.mean) : "");
  }

  const Picture &want_, &got_;
  const Tolerance& tolerance_;
  std::vector<bool> masked_;
  const Leeway* leeway_ = nullptr;
  int over_tone_ = 0, worst_ = 0;
  std::size_t worst_at_ = 0;
  int x0_ = protocol::max_picture_side, y0_ = protocol::max_picture_side, x1_ = 0, y1_ = 0;  // Around those over.
  std::optional<Drift> drift_;
};

}  // namespace

std::string fault_of_mask(const std::vector<PixelBox>& mask, int w, int h) {
  for (const PixelBox& box : mask) {
    if (box.x >= 0 && box.y >= 0 && box.w > 0 && box.h > 0 && box.w <= w - box.x && box.h <= h - box.y) continue;
    return fmt::format("mask: [{}, {}, {}, {}] is no rectangle [x, y, w, h] inside the picture of {} × {}", box.x,
                       box.y, box.w, box.h, w, h);
  }
  const std::vector<bool> masked = masked_pixels(mask, w, h);
  if (mask.empty() || std::find(masked.begin(), masked.end(), false) != masked.end()) return "";
  return fmt::format("mask: it covers the whole picture of {} × {}, so nothing would be verified", w, h);
}

std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, const Tolerance& tolerance) {
  const std::string misfit = misfit_of(want, got, tolerance);
  if (!misfit.empty()) return {misfit};
  return want == got ? std::vector<std::string>() : Comparison(want, got, tolerance).lines();
}

Picture diff_picture(const Picture& want, const Picture& got, const Tolerance& tolerance) {
  if (misfit_of(want, got, tolerance).empty()) return Comparison(want, got, tolerance).diff();
  Picture failed = want;
  for (std::size_t byte = 0; byte < failed.rgba.size(); ++byte) failed.rgba[byte] = byte % 4 % 3 == 0 ? 255 : 0;
  return failed;
}

}  // namespace tycho::conformance
