#include "conformance/runner/diagnose/wording.hpp"

#include <cmath>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string stem_of(const std::string& word) {
  return lower_case(word.ends_with('s') ? word.substr(0, word.size() - 1) : word);
}

}  // namespace

Wording::Wording(const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    Words& words = words_[rule.id];
    std::string word;
    for (const char letter : lower_case(rule.id + " " + rule.claim + " ")) {
      if (letter >= 'a' && letter <= 'z') {
        word += letter;
        continue;
      }
      if (word.size() >= 3) words.insert(stem_of(word));
      word.clear();
    }
    for (const std::string& each : words) ++weights_[each];
  }
  for (auto& [word, weight] : weights_) weight = std::pow(std::log(static_cast<double>(rules.size()) / weight), 2);
}

const Wording::Words& Wording::words_of(const std::string& rule) const {
  static const Words none;
  const auto found = words_.find(rule);
  return found == words_.end() ? none : found->second;
}

double Wording::shared_weight(const Words& some, const Words& others) const {
  double sum = 0;
  for (const std::string& word : some) sum += others.contains(word) ? weights_.at(word) : 0;
  return sum;
}

double Wording::likeness(const std::string& rule, const std::string& other) const {
  const Words &some = words_of(rule), &others = words_of(other);
  return shared_weight(some, others) / std::sqrt(shared_weight(some, some) * shared_weight(others, others) + 1);
}

bool Wording::mentions(const std::string& rule, const std::string& name) const {
  return words_of(rule).contains(stem_of(name));
}

}  // namespace tycho::conformance
