#include "conformance/runner/shrink/history.hpp"

#include "conformance/runner/shrink/attempt.hpp"

namespace tycho::conformance {

std::optional<std::vector<SharedCase>> history_needed(Subject& subject, const Case& test,
                                                      const std::vector<SharedCase>& earlier, double timeout,
                                                      const std::function<bool(const Reply&)>& fails) {
  using History = std::vector<SharedCase>;
  const auto fails_after = [&](const History& history) { return fails(subject.run_alone(history, test, timeout)); };
  if (earlier.empty() || fails_after({})) return History();
  if (!fails_after(earlier)) return {};

  History needed = earlier;
  thin_out(needed.size(), Budget(3), [&](std::size_t first, std::size_t count) {
    History fewer = needed;
    fewer.erase(fewer.begin() + first, fewer.begin() + first + count);
    if (fewer.empty() || !fails_after(fewer)) return false;
    needed = std::move(fewer);
    return true;
  });
  return needed;
}

}  // namespace tycho::conformance
