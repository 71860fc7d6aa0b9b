#include "conformance/runner/judge/tolerance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace tycho::conformance {

Tolerance tolerance_from(const Value& value) {
  Tolerance usual;
  if (value.is_null()) return usual;
  for (const Member& member : value.members()) {
    if (member.key != "tone" && member.key != "pixels" && member.key != "worst" && member.key != "mean") {
      throw BadValue(fmt::format("a tolerance has tone, pixels, worst and mean, but no \"{}\"", member.key));
    }
  }
  Tolerance given{value.integer("tone", usual.tone), value.integer("pixels", usual.pixels),
                  value.integer("worst", usual.worst), value.number("mean", usual.mean)};
  if (std::min({given.tone, given.pixels, given.worst}) < 0 || std::max(given.tone, given.worst) > 255) {
    throw BadValue("a tolerance's tone and worst are 0 to 255, and its pixels 0 or more");
  }
  if (given.mean < 0 || given.mean > 255) throw BadValue("a tolerance's mean is 0 to 255");
  return given;
}

std::vector<PixelBox> mask_from(const Value& value) {
  std::vector<PixelBox> mask;
  if (value.is_null()) return mask;
  const std::string form = "mask: expected [[x, y, w, h], …] in whole px, with x and y from 0 and w and h from 1, but ";
  if (!value.is_list()) throw BadValue(form + "got " + to_brief_json(value, 60));
  for (const Value& box : value.items()) {
    const auto fits = [&](int index, int least) {
      const double number = box[index].is_number() ? box[index].as_number() : -1;
      return number >= least && number <= max_picture_side && number == std::floor(number);
    };
    if (box.size() != 4 || !fits(0, 0) || !fits(1, 0) || !fits(2, 1) || !fits(3, 1))
      throw BadValue(form + "one is " + to_brief_json(box, 60));
    mask.push_back({box.integer(0), box.integer(1), box.integer(2), box.integer(3)});
  }
  return mask;
}

Tolerance stated_tolerance(const Step& step) {
  Tolerance tolerance = tolerance_from(step.tolerance);
  if (step.tolerance.is_null()) tolerance.tone = step.tone_beside_leeway;
  tolerance.mask = mask_from(step.mask);
  return tolerance;
}

void require_mask_fits(const Step& step) {
  if (step.mask.is_null() || !step.want || !is_picture(*step.want)) return;
  const Value& image = (*step.want)["$image"];
  const std::string fault = fault_of_mask(mask_from(step.mask), image.integer("w"), image.integer("h"));
  if (!fault.empty()) throw BadValue(fault);
}

Tolerance Tolerances::of(std::size_t step) {
  Tolerance tolerance = stated_tolerance(test_.steps[step]);
  if (!model_ || !test_.steps[step].tolerance.is_null()) return tolerance;
  if (!leeways_) leeways_ = model_(test_);
  if (leeways_->contains(step)) tolerance.leeway = leeways_->at(step);
  return tolerance;
}

}  // namespace tycho::conformance
