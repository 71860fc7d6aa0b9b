#include "tycho/render/limits.hpp"

#include <charconv>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::render {
namespace {

std::string text(double number) {
  char digits[32];
  return {digits, std::to_chars(digits, digits + sizeof digits, number, std::chars_format::general, 15).ptr};
}

}  // namespace

// [render.lockstep.limits]
void require_at_most(double value, double limit, const char* what) {
  if (!(value <= limit)) throw Refusal(what + (" is " + text(value)) + ", past the limit of " + text(limit));
}

void require_at_least(double value, double least, const char* what) {
  if (!(value >= least)) throw Refusal(what + (" is " + text(value)) + ", and must be at least " + text(least));
}

void require_size(double w, double h, int max_side, const char* what) {
  if (w >= 1 && h >= 1 && w <= max_side && h <= max_side && w * h <= max_pixels) return;
  throw Refusal(what + (" is " + text(w)) + " x " + text(h) + ", but the limit is 1 to " + text(max_side) +
                " px a side, and " + text(max_pixels) + " px in all");
}

}  // namespace tycho::render
