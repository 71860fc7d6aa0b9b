#include "tycho/render/gradient.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"
#include "tycho/render/limits.hpp"

namespace tycho::render {

std::vector<Stops::Stop>::const_iterator Stops::first_after(double offset) const {
  return std::upper_bound(sorted_.begin(), sorted_.end(), offset,
                          [](double wanted, const Stop& stop) { return wanted < stop.offset; });
}

// [render.refuse.gradient]
Stops& Stops::add(double offset, Color color) {
  require_at_least(offset, 0, "a stop's offset");
  require_at_most(offset, 1, "a stop's offset");
  require_at_most(sorted_.size() + 1, max_gradient_stops, "the number of stops");
  sorted_.insert(first_after(offset), {offset, color});
  return *this;
}

Stops& Stops::add(double offset, std::string_view css) {
  const std::optional<Color> color = parse_color(css);
  if (!color) throw Refusal("a stop's color is \"" + std::string(css) + "\", which is not a CSS color");
  return add(offset, *color);
}

// [render.gradient.stops]
Color Stops::at(double offset) const {
  if (sorted_.empty()) return {0, 0, 0, 0};
  const auto after = first_after(offset);
  if (after == sorted_.begin()) return after->color;
  const Stop& before = after[-1];
  if (after == sorted_.end()) return before.color;
  const double share = (offset - before.offset) / (after->offset - before.offset);
  const auto mix = [&](double Color::*channel) {
    return before.color.*channel + (after->color.*channel - before.color.*channel) * share;
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

}  // namespace tycho::render
