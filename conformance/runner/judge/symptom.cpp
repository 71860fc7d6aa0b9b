#include "conformance/runner/judge/symptom.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace tycho::conformance {
namespace {

const Symptom single_float{.manner = "by a single float's rounding", .rule = "arithmetic.doubles"};

// Where two values differ, down to their leaves.
struct Mismatch {
  void add(const std::string& place, const Value& want, const Value& got) {
    if (want == got) return;
    if (want.is_list() && got.is_list() && want.size() == got.size()) {
      for (std::size_t index = 0; index < want.size(); ++index) add(place, want[index], got[index]);
    } else if (want.is_object() && got.is_object()) {
      for (const auto& [key, value] : want.members()) add(place + "." + key.substr(0, 60), value, got[key]);
    } else {
      if (!place.empty()) places.insert(place);
      leaves.emplace_back(want, got);
    }
  }

  bool all(const std::function<bool(const Value& want, const Value& got)>& holds) const {
    return std::ranges::all_of(leaves, [&](const auto& leaf) { return holds(leaf.first, leaf.second); });
  }
  bool all_numbers(const std::function<bool(double want, double got)>& holds) const {
    return all([&](const Value& want, const Value& got) {
      return want.is_number() && got.is_number() && holds(want.as_number(), got.as_number());
    });
  }

  std::set<std::string> places;
  std::vector<std::pair<Value, Value>> leaves;
};

bool is_reordering(const Value& want, const Value& got) {
  if (!want.is_list() || !got.is_list() || want.size() != got.size() || want.size() > 1000) return false;
  return std::ranges::is_permutation(want.items(), got.items());
}

// A sum may cancel, and leave an error that is small only beside its terms, which are pixels or seconds.
bool is_within(double want, double got, double share) {
  return std::abs(want - got) <= share * std::max(std::abs(want), 1.0);
}

void describe_numbers(const Mismatch& found, Symptom& symptom) {
  const double first_want = found.leaves[0].first.as_number(), first_got = found.leaves[0].second.as_number();
  const double excess = first_got - first_want, factor = first_got / first_want;
  const bool is_whole = found.all_numbers(
      [](double want, double got) { return std::abs(got - want) == std::floor(std::abs(got - want)); });
  const bool is_single = found.all_numbers(
      [](double want, double got) { return std::abs(want) < 3e38 && got == static_cast<float>(want); });
  if (!is_whole && found.all_numbers([](double want, double got) { return is_within(want, got, 1e-13); })) {
    symptom.manner = "in the last bits";
    symptom.rule = "arithmetic.order";
  } else if (is_single ||
             (!is_whole && found.all_numbers([](double want, double got) { return is_within(want, got, 1e-6); }))) {
    symptom.manner = single_float.manner;
    symptom.rule = single_float.rule;
  } else if (found.all_numbers([](double want, double got) { return got == -want; })) {
    symptom.manner = "with the wrong sign";
  } else if (found.all_numbers([&](double want, double got) { return is_within(want + excess, got, 1e-12); })) {
    symptom.manner = fmt::format("too {} by {:.6g}", excess > 0 ? "high" : "low", std::abs(excess));
  } else if (found.all_numbers([&](double want, double got) { return is_within(want * factor, got, 1e-12); })) {
    symptom.manner = fmt::format("{:.6g} times what is wanted", factor);
  }
}

// `model` gives the tone that `got` would have at a byte, if the guess were right.
using Model = std::function<double(int x, int y, int channel)>;

double error_of(const Picture& got, const Model& model) {
  double sum = 0;
  for (int y = 0, at = 0; y < got.h; ++y) {
    for (int x = 0; x < got.w; ++x) {
      for (int channel = 0; channel < 4; ++channel, ++at) {
        const double error = std::clamp(model(x, y, channel), 0.0, 255.0) - got.rgba[at];
        sum += error * error;
      }
    }
  }
  return sum;
}

// Tries each usual way to spoil a whole picture, and takes the one that leaves least of the error, if that is little.
Symptom picture_symptom(const Picture& want, const Picture& got) {
  if (want.w != got.w || want.h != got.h) return {.manner = "of the wrong size", .is_of_picture = true};
  const auto wanted = [&](int x, int y, int channel) -> double {
    return want
        .rgba[(std::size_t{1} * std::clamp(y, 0, want.h - 1) * want.w + std::clamp(x, 0, want.w - 1)) * 4 + channel];
  };
  double want_sum = 0, got_sum = 0, tones = 0;
  for (std::size_t at = 0; at < want.rgba.size(); ++at) {
    if (at % 4 == 3 || want.rgba[at] == 0 || got.rgba[at] == 0 || got.rgba[at] == 255) continue;  // Maybe clamped.
    want_sum += want.rgba[at];
    got_sum += got.rgba[at];
    ++tones;
  }
  const double gain = tones > 0 ? got_sum / want_sum : 1, lift = tones > 0 ? (got_sum - want_sum) / tones : 0;

  Symptom best;
  double least = 0.2 * error_of(got, wanted);
  const auto guess = [&](std::string manner, std::optional<double> amount, const Model& model) {
    const double error = error_of(got, model);
    if (error >= least) return;
    least = error;
    best = {.manner = std::move(manner), .amount = amount, .is_of_picture = true};
  };
  guess("all one colour", {}, [&](int, int, int channel) { return got.rgba[channel]; });
  guess("upside down", {}, [&](int x, int y, int channel) { return wanted(x, want.h - 1 - y, channel); });
  guess("mirrored", {}, [&](int x, int y, int channel) { return wanted(want.w - 1 - x, y, channel); });
  guess("red where it should be blue, and blue for red", {},
        [&](int x, int y, int channel) { return wanted(x, y, channel % 2 ? channel : 2 - channel); });
  for (const int by : {-1, 1}) {
    guess(by > 0 ? "1 px to the right" : "1 px to the left", {},
          [&](int x, int y, int channel) { return wanted(x - by, y, channel); });
    guess(by > 0 ? "1 px too low" : "1 px too high", {},
          [&](int x, int y, int channel) { return wanted(x, y - by, channel); });
  }
  guess(gain < 1 ? "{}% dark" : "{}% bright", std::abs(gain - 1) * 100,
        [&](int x, int y, int channel) { return wanted(x, y, channel) * (channel < 3 ? gain : 1); });
  guess(lift < 0 ? "{} tones dark" : "{} tones bright", std::abs(lift),
        [&](int x, int y, int channel) { return wanted(x, y, channel) + (channel < 3 ? lift : 0); });
  return best;
}

// A fraction that fills a single float's 24 bits, and has none beyond them, was hardly worked out in doubles.
bool has_single_float(const Value& value) {
  if (value.is_list()) return std::ranges::any_of(value.items(), has_single_float);
  if (value.is_object()) return std::ranges::any_of(value.members(), has_single_float, &Member::value);
  if (!value.is_number() || value.as_number() == std::floor(value.as_number())) return false;
  int exponent = 0;
  const double mantissa = std::frexp(value.as_number(), &exponent);
  const auto fits = [&](int bits) { return std::ldexp(mantissa, bits) == std::floor(std::ldexp(mantissa, bits)); };
  return fits(24) && !fits(20);
}

}  // namespace

Symptom symptom_of(const Value& got) { return has_single_float(got) ? single_float : Symptom(); }

Symptom symptom_of(const Value& want, const Value& got) {
  if (is_refusal(want) || is_refusal(got)) return {};
  if (is_picture(want) && is_picture(got)) return picture_symptom(picture_from(want), picture_from(got));
  if (is_reordering(want, got)) return {.manner = "the right items in another order"};
  Mismatch found;
  found.add("", want, got);
  Symptom symptom{.places = found.places};
  if (found.leaves.empty()) return symptom;
  const auto are_lists = [](const Value& a, const Value& b) { return a.is_list() && b.is_list(); };
  if (found.all_numbers([](double, double) { return true; })) {
    describe_numbers(found, symptom);
  } else if (found.all([&](const Value& a, const Value& b) { return are_lists(a, b) && b.size() < a.size(); })) {
    symptom.manner = "too few items";
  } else if (found.all([&](const Value& a, const Value& b) { return are_lists(a, b) && b.size() > a.size(); })) {
    symptom.manner = "too many items";
  } else if (found.all([&](const Value&, const Value& b) { return b == found.leaves[0].second && b.size() == 0; })) {
    symptom.manner = to_brief_json(found.leaves[0].second, 40) + " in place of the right value";
  }
  return symptom;
}

}  // namespace tycho::conformance
