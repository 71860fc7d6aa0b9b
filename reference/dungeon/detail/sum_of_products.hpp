#pragma once

#include <cstdint>

namespace tycho::dungeon {

// An exact sum of up to four products, whose factors are within ±2⁶¹. It is long multiplication in base 2³¹.
class SumOfProducts {
 public:
  void add(std::int64_t a, std::int64_t b) {
    low_ += digit(a) * digit(b);
    middle_ += carry(a) * digit(b) + digit(a) * carry(b) + carry(low_);
    high_ += carry(a) * carry(b) + carry(middle_);
    low_ = digit(low_);
    middle_ = digit(middle_);
  }

  bool is_zero() const { return high_ == 0 && middle_ == 0 && low_ == 0; }
  bool is_negative() const { return high_ < 0; }

 private:
  // A number is its carry × 2³¹ plus its digit, and a digit is never negative.
  static std::int64_t digit(std::int64_t number) { return number & 0x7fff'ffff; }
  static std::int64_t carry(std::int64_t number) { return number >> 31; }

  std::int64_t high_ = 0, middle_ = 0, low_ = 0;
};

}  // namespace tycho::dungeon
