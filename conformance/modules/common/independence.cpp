#include "conformance/modules/common/independence.hpp"

#include <fmt/format.h>

namespace tycho::conformance::chance {

// Each thing is in one pair only, so that the trials are independent.
void Independence::add(Choices choices, int kind) {
  const auto waiting = waiting_.extract(kind);
  if (waiting.empty()) {
    waiting_[kind] = std::move(choices);
    return;
  }
  const Choices& before = waiting.mapped();
  for (std::size_t one = 0; one < choices.size(); ++one) {
    for (std::size_t other = one + 1; other < choices.size(); ++other) {
      const std::int64_t rise = choices[one].value - before.at(one).value;
      const std::int64_t other_rise = choices[other].value - before.at(other).value;
      if (choices[one].group == choices[other].group || rise == 0 || other_rise == 0) continue;
      survey_
          .count(rule_, fmt::format("pairs of {} are in the same order by {} as by {}", things_, choices[one].name,
                                    choices[other].name))
          .add({1.0 / 3, 2.0 / 3}, (rise > 0) == (other_rise > 0));
    }
  }
}

}  // namespace tycho::conformance::chance
