#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

namespace tycho::conformance {

class TapeHead;

// A generator's only source of chance. Every choice is recorded, and a failure is shrunk by running the generator
// again on fewer and simpler choices. So a shrunk case is always one that the generator could have made.
//
// - Make the simplest choice (0, false, the first) lead to the simplest case.
// - Never draw until a choice suits: while shrinking, the same choice may come for ever.
// - One draw a statement, or within braces: the order of a function's arguments differs between compilers.
class Draw {
 public:
  explicit Draw(TapeHead& head) : head_(head) {}

  // Both ends included. Shrinks towards 0, or the end nearest 0.
  int integer(int low, int high);
  // Any double between the ends. Shrinks towards 0 and to few digits.
  double real(double low, double high);
  // Shrinks to false.
  bool chance(double probability);
  // An index into the weights. Shrinks towards the first.
  int weighted(std::initializer_list<int> weights);
  std::uint32_t seed();

  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    return items[integer(0, static_cast<int>(items.size()) - 1)];
  }
  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[integer(0, static_cast<int>(items.size()) - 1)];
  }

  // Runs the body several times. Shrinking drops any of the runs: use it for steps and for every list.
  void repeat(int least, int most, const std::function<void()>& body);
  // Keeps the body's choices apart, so that later choices stay the same when it draws more or fewer.
  void group(const std::function<void()>& body);
  // Runs the body, as a group, or leaves it out. Shrinks to leaving it out.
  void maybe(double probability, const std::function<void()>& body);

  // A map's w × h cells in reading order. Draw its width and every x on it with `column`, and its height and every y
  // with `row`: shrinking then cuts out whole columns and rows, and moves those numbers along.
  std::vector<int> cells(int w, int h, const std::function<int()>& cell);
  int column(int low, int high);
  int row(int low, int high);

 private:
  TapeHead& head_;
};

}  // namespace tycho::conformance
