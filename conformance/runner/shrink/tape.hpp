#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace tycho::conformance {

struct Choice {
  enum class Kind : std::uint8_t { whole, real, seed, column, row };
  double value = 0, simplest = 0;
  Kind kind = Kind::whole;
};

// The choices that made a case. Each list, item and group has a part of its own, so one can be dropped or changed
// without shifting the choices of the others.
struct Tape {
  enum class Kind : std::uint8_t { group, list, map };
  Kind kind = Kind::group;
  std::vector<Choice> choices;
  std::vector<Tape> parts;
};

// Writes a tape. Its choices are random, or else taken from an earlier tape, and the simplest where that has none.
class TapeHead {
 public:
  // `size` is the percentage of their greatest length that lists may reach.
  TapeHead(std::function<std::uint64_t()> random, int size) : random_(std::move(random)), size_(size) {}
  explicit TapeHead(const Tape& source) : source_(&source) {}

  // `from_fraction` makes a random choice of a number from 0 up to 1.
  double choose(Choice::Kind kind, double low, double high, const std::function<double(double)>& from_fraction);
  // A list's length. `random_length` takes a fraction and the size.
  int length(int least, int most, const std::function<int(double, int)>& random_length);
  void within(Tape::Kind kind, const std::function<void()>& body);

  Tape written;

 private:
  double fraction();

  std::function<std::uint64_t()> random_;
  int size_ = 0;
  const Tape* source_ = nullptr;
};

// A change that may make a tape's case simpler.
using TapeEdit = std::function<void(Tape&)>;
// The boldest first.
std::vector<TapeEdit> simplifying_edits(const Tape& tape);
// A strict order with no endless descent, so shrinking ends.
bool is_simpler(const Tape& a, const Tape& b);

}  // namespace tycho::conformance
