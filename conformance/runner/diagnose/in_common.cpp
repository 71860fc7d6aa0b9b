#include "conformance/runner/diagnose/in_common.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string common_op(const Clues& clues) {
  const std::string& op = clues[0]->outcome->op;
  const bool is_shared = std::ranges::all_of(clues, [&](const Clue* clue) { return clue->outcome->op == op; });
  return clues.size() > 1 && is_shared && !op.empty() ? "always in " + op : "";
}

std::string common_places(const Clues& clues) {
  std::map<std::string, std::size_t> counts;
  for (const Clue* clue : clues) {
    if (clue->outcome->symptom.places.empty()) return "";
    for (const std::string& place : clue->outcome->symptom.places) ++counts[place];
  }
  std::vector<std::string> any, all;
  for (const auto& [place, count] : counts) {
    any.push_back(place);
    if (count == clues.size()) all.push_back(place);
  }
  if (clues.size() < 2) return "";
  if (any.size() <= 2) return "only " + joined(any, " and ");
  return all.empty() || all.size() > 2 ? "" : joined(all, " and ") + " each time";
}

std::string common_manner(const Clues& clues) {
  std::map<std::string, std::vector<const Symptom*>> by_manner;
  for (const Clue* clue : clues) {
    const Symptom& symptom = clue->outcome->symptom;
    if (!symptom.manner.empty()) by_manner[symptom.manner].push_back(&symptom);
  }
  if (by_manner.empty()) return "";
  auto& [manner, symptoms] =
      *std::ranges::max_element(by_manner, {}, [](const auto& entry) { return entry.second.size(); });
  // A single float's rounding is now and then so small that, by itself, it looks like a sum in another order.
  if (symptoms[0]->rule == "arithmetic.doubles") {
    for (const Clue* clue : clues) {
      if (clue->outcome->symptom.rule == "arithmetic.order") symptoms.push_back(&clue->outcome->symptom);
    }
  }
  const bool is_of_all = symptoms.size() == clues.size(), is_of_picture = symptoms[0]->is_of_picture;
  // One wrong number speaks for itself.
  if (2 * symptoms.size() <= clues.size() || (clues.size() == 1 && !is_of_picture)) return "";
  if (!is_of_picture) return (is_of_all ? "always " : "mostly ") + manner;
  std::ranges::sort(symptoms, {}, &Symptom::amount);
  const std::string amount = fmt::format("{:.2g}", symptoms[symptoms.size() / 2]->amount.value_or(0));
  const char* subject = clues.size() == 1 ? "the picture is " : is_of_all ? "every picture is " : "most pictures are ";
  return subject + fmt::format(fmt::runtime(manner), amount);
}

// A trait of all the failures and of few passes. The op that goes wrong is no news.
std::string common_trait(const Clues& clues, const Passes& passes) {
  std::vector<std::pair<std::size_t, std::string>> telling;
  for (const std::string& trait : clues[0]->traits) {
    const std::size_t passing = count_in(passes.by_trait, trait);
    if (trait != clues[0]->outcome->op && passing <= clues.size() && 5 * passing < passes.count &&
        std::ranges::all_of(clues, [&](const Clue* clue) { return clue->traits.contains(trait); }))
      telling.emplace_back(passing, trait);
  }
  if (clues.size() < 3 || telling.empty()) return "";
  const auto [passing, trait] = std::ranges::min(telling);
  return fmt::format("all use `{}`, which {} of the {} that pass {}", trait,
                     passing == 0 ? "none" : std::to_string(passing), counted(passes.count, "case"),
                     passing > 1 ? "use" : "uses");
}

}  // namespace

std::vector<std::string> in_common(const Clues& clues, const Passes& passes) {
  std::vector<std::string> parts{common_places(clues), common_manner(clues)};
  std::erase(parts, "");
  std::vector<std::string> sentences{parts.empty() ? common_op(clues) : joined(parts, ", "),
                                     common_trait(clues, passes)};
  std::erase(sentences, "");
  return sentences;
}

}  // namespace tycho::conformance
