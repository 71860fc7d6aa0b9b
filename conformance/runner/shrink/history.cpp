#include "conformance/runner/shrink/history.hpp"

#include <chrono>

namespace tycho::conformance {

std::optional<std::vector<SharedCase>> history_needed(Subject& subject, const Case& test,
                                                      const std::vector<SharedCase>& earlier, double timeout,
                                                      const std::function<bool(const Reply&)>& fails) {
  using Clock = std::chrono::steady_clock;
  using History = std::vector<SharedCase>;
  const auto fails_after = [&](const History& history) { return fails(subject.run_alone(history, test, timeout)); };
  if (earlier.empty() || fails_after({})) return History();
  if (!fails_after(earlier)) return {};

  // Halves of it are dropped, then quarters, and so on down to single cases.
  const auto deadline = Clock::now() + std::chrono::seconds(3);
  History needed = earlier;
  for (std::size_t run = needed.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 0; first + run <= needed.size() && run < needed.size() && Clock::now() < deadline;) {
      History fewer = needed;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + run);
      if (fails_after(fewer)) {
        needed = std::move(fewer);
      } else {
        first += run;
      }
    }
  }
  return needed;
}

}  // namespace tycho::conformance
