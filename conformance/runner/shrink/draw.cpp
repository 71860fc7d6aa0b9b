#include "conformance/runner/shrink/draw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "conformance/runner/shrink/tape.hpp"

namespace tycho::conformance {
namespace {

double choose_whole(TapeHead& head, Choice::Kind kind, double low, double high) {
  return head.choose(kind, low, high, [&](double fraction) { return low + std::floor(fraction * (high - low + 1)); });
}

void write_list(TapeHead& head, int least, int most, const std::function<int(double, int)>& random_length,
                const std::function<void()>& body) {
  head.within(Tape::Kind::list, [&] {
    for (int left = head.length(least, most, random_length); left > 0; --left) head.within(Tape::Kind::group, body);
  });
}

}  // namespace

double TapeHead::fraction() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

double TapeHead::choose(Choice::Kind kind, double low, double high,
                        const std::function<double(double)>& from_fraction) {
  if (low > high)
    throw std::logic_error("a generator drew from " + std::to_string(low) + " to " + std::to_string(high));
  const double simplest = std::clamp(0.0, low, high);
  const std::size_t place = written.choices.size();
  double value = simplest;
  if (random_) value = from_fraction(fraction());
  if (source_ && place < source_->choices.size()) value = source_->choices[place].value;
  value = std::clamp(kind == Choice::Kind::real ? value : std::trunc(value), low, high);
  written.choices.push_back({value, simplest, kind});
  return value;
}

int TapeHead::length(int least, int most, const std::function<int(double, int)>& random_length) {
  if (random_) return random_length(fraction(), size_);
  return std::max(least, std::min(source_ ? static_cast<int>(source_->parts.size()) : 0, most));
}

void TapeHead::within(Tape::Kind kind, const std::function<void()>& body) {
  const Tape* outer_source = source_;
  const std::size_t place = written.parts.size();
  source_ = source_ && place < source_->parts.size() ? &source_->parts[place] : nullptr;
  Tape outer = std::exchange(written, Tape{.kind = kind});
  body();
  outer.parts.push_back(std::move(written));
  written = std::move(outer);
  source_ = outer_source;
}

int Draw::integer(int low, int high) { return static_cast<int>(choose_whole(head_, Choice::Kind::whole, low, high)); }
int Draw::column(int low, int high) { return static_cast<int>(choose_whole(head_, Choice::Kind::column, low, high)); }
int Draw::row(int low, int high) { return static_cast<int>(choose_whole(head_, Choice::Kind::row, low, high)); }
std::uint32_t Draw::seed() {
  return static_cast<std::uint32_t>(choose_whole(head_, Choice::Kind::seed, 0, UINT32_MAX));
}

double Draw::real(double low, double high) {
  return head_.choose(Choice::Kind::real, low, high, [&](double fraction) { return low + fraction * (high - low); });
}

bool Draw::chance(double probability) {
  return head_.choose(Choice::Kind::whole, probability >= 1 ? 1 : 0, probability > 0 ? 1 : 0,
                      [&](double fraction) { return fraction < probability ? 1 : 0; }) != 0;
}

int Draw::weighted(std::initializer_list<int> weights) {
  const int last = static_cast<int>(weights.size()) - 1;
  int index = static_cast<int>(head_.choose(Choice::Kind::whole, 0, last, [&](double fraction) {
    double left = fraction * std::accumulate(weights.begin(), weights.end(), 0);
    int drawn = 0;
    while (drawn < last && (left -= weights.begin()[drawn]) >= 0) ++drawn;
    return drawn;
  }));
  // Shrinking must not reach what has no weight.
  for (int tried = 0; tried <= last && weights.begin()[index] == 0; ++tried) index = (index + 1) % (last + 1);
  return index;
}

void Draw::repeat(int least, int most, const std::function<void()>& body) {
  const auto random_length = [&](double fraction, int size) {
    const auto span = ((most - least) * size + 99) / 100;
    return least + static_cast<int>(fraction * (span + 1));
  };
  write_list(head_, least, most, random_length, body);
}

void Draw::maybe(double probability, const std::function<void()>& body) {
  write_list(
      head_, probability >= 1 ? 1 : 0, probability > 0 ? 1 : 0,
      [&](double fraction, int) { return fraction < probability ? 1 : 0; }, body);
}

void Draw::group(const std::function<void()>& body) { head_.within(Tape::Kind::group, body); }

std::vector<int> Draw::cells(int w, int h, const std::function<int()>& cell) {
  std::vector<int> values;
  const std::function<void()> draw_cell = [&] { values.push_back(cell()); };
  const std::function<void()> draw_row = [&] {
    for (int x = 0; x < w; ++x) group(draw_cell);
  };
  head_.within(Tape::Kind::map, [&] {
    for (int y = 0; y < h; ++y) group(draw_row);
  });
  return values;
}

}  // namespace tycho::conformance
