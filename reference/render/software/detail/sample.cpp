#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {

void RowSampler::add(double v, float weight, std::span<Tones> sums) {
  const Tap y = tap_at(v, plane_.size().h);
  const Pixel *upper = plane_.row(y.first), *lower = plane_.row(y.second);
  for (std::size_t x = 0; x < mixed_.size(); ++x) mixed_[x] = mix(load(upper[x]), load(lower[x]), y.share);
  for (std::size_t column = 0; column < taps_.size(); ++column) {
    const Tap& x = taps_[column];
    sums[column] = sums[column] + mix(mixed_[x.first], mixed_[x.second], x.share) * weight;
  }
}

}  // namespace tycho::render::software
