#include "conformance/runner/judge/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

class DifferenceList {
 public:
  void compare(const std::string& path, const Value& want, const Value& got) {
    if (want.is_list() && got.is_list()) {
      compare_lists(path, want, got);
    } else if (want.is_object() && got.is_object()) {
      compare_objects(path, want, got);
    } else if (want != got) {
      add(path, describe(want), describe(got) + rounding_hint(want, got));
    }
  }

  std::vector<std::string> lines() && {
    if (count_ > lines_.size()) lines_.push_back("and " + counted(count_ - lines_.size(), "more difference"));
    return std::move(lines_);
  }

 private:
  static std::string rounding_hint(const Value& want, const Value& got) {
    if (!want.is_number() || !got.is_number()) return "";
    const double error = std::abs(want.as_number() - got.as_number()) / std::abs(want.as_number());
    if (error < 1e-13) return " (the last bits: work the formula in the spec's order)";
    return error < 2e-7 ? " (about single precision: is a 32-bit float in use?)" : "";
  }

  void add(const std::string& path, const std::string& want, const std::string& got) {
    if (++count_ <= 8)
      lines_.push_back(fmt::format("{:<6} want {}, got {}", path.empty() ? "result" : path, want, got));
  }

  void compare_lists(const std::string& path, const Value& want, const Value& got) {
    const auto whole = [](const Value& items) { return counted(items.size(), "item") + " " + describe(items); };
    if (want.size() != got.size()) add(path, whole(want), whole(got));
    for (std::size_t i = 0; i < std::min(want.size(), got.size()); ++i) {
      if (want[i] == got[i]) continue;
      compare(fmt::format("{}[{}]", path, i), want[i], got[i]);
      if (want.size() != got.size()) break;  // What follows is probably just shifted.
    }
  }

  void compare_objects(const std::string& path, const Value& want, const Value& got) {
    const auto inner = [&](const Member& member) { return path + "." + member.key.substr(0, 60); };
    for (const Member& member : want.members()) {
      if (const Value* twin = got.find(member.key)) {
        compare(inner(member), member.value, *twin);
      } else {
        add(inner(member), describe(member.value), "no such key");
      }
    }
    for (const Member& member : got.members()) {
      if (!want.find(member.key)) add(inner(member), "no such key", describe(member.value));
    }
  }

  std::vector<std::string> lines_;
  std::size_t count_ = 0;
};

Value without_pixels(const Value& value) {
  if (is_picture(value)) {
    return fmt::format("picture {} x {}", to_brief_json(value["$image"]["w"], 8),
                       to_brief_json(value["$image"]["h"], 8));
  }
  if (!value.is_object()) return value;
  std::vector<Member> members = value.members();
  for (Member& member : members) member.value = without_pixels(member.value);
  return Value(std::move(members));
}

}  // namespace

std::string describe(const Value& value, std::size_t width) {
  if (!is_refusal(value)) return to_brief_json(without_pixels(value), width);
  return value["$error"].is_text() ? "a refusal: " + to_brief_json(value["$error"], 300) : "a refusal";
}

std::vector<std::string> differences(const Value& want, const Value& got, const Tolerance& tolerance) {
  if (is_refusal(want) && is_refusal(got)) return {};
  if (is_refusal(want) || is_refusal(got) || is_picture(want) != is_picture(got)) {
    return {fmt::format("result want {}, got {}", describe(want), describe(got))};
  }
  if (is_picture(want)) return compare_pictures(picture_from(want), picture_from(got), tolerance);
  if (want == got) return {};
  DifferenceList found;
  found.compare("", want, got);
  return std::move(found).lines();
}

std::vector<std::string> side_by_side(const Value& want, const Value& got, const Value& w, const Value& h) {
  if (!w.is_number() || !h.is_number() || !want.is_list() || !got.is_list() || !want[0].is_number() || want == got ||
      w.as_number() < 1 || h.as_number() < 1 || got.size() != want.size() ||
      static_cast<double>(want.size()) != std::floor(w.as_number()) * std::floor(h.as_number())) {
    return {};
  }
  const int columns = static_cast<int>(w.as_number()), rows = static_cast<int>(h.as_number());
  int first = 0;
  while (want[first] == got[first]) ++first;
  const int x0 = std::max(0, std::min(first % columns - 4, columns - 10)), x1 = std::min(x0 + 10, columns);
  const int y0 = std::max(0, std::min(first / columns - 3, rows - 8)), y1 = std::min(y0 + 8, rows);

  std::vector<std::string> lines{fmt::format("as maps from ({}, {}): want | got, first wrong at ({}, {})", x0, y0,
                                             first % columns, first / columns)};
  for (int y = y0; y < y1; ++y) {
    std::string left, right;
    for (int index = y * columns + x0; index < y * columns + x1; ++index) {
      left += fmt::format("{:>3} ", to_brief_json(want[index], 6));
      right += fmt::format("{:>3}{}", to_brief_json(got[index], 6), want[index] == got[index] ? ' ' : '*');
    }
    lines.push_back("     " + left + " |" + right);
  }
  return lines;
}

}  // namespace tycho::conformance
