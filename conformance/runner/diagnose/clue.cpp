#include "conformance/runner/diagnose/clue.hpp"

#include <algorithm>
#include <cctype>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// A word of the interface, as far as can be told: no colour, map row or long name.
bool is_word(const std::string& text) {
  const auto is_letter = [](unsigned char each) { return std::isalnum(each) || each == '-'; };
  return text.size() > 1 && text.size() < 25 && std::isalpha(static_cast<unsigned char>(text[0])) &&
         std::ranges::all_of(text, is_letter);
}

void add_traits(const Value& value, Traits& traits) {
  if (value.is_text() && is_word(value.as_text())) traits.insert(value.as_text());
  // A long list says nothing that its beginning does not.
  for (std::size_t index = 0; value.is_list() && index < std::min<std::size_t>(value.size(), 200); ++index)
    add_traits(value[index], traits);
  if (!value.is_object()) return;
  for (const auto& [key, part] : value.members()) {
    if (!is_word(key)) continue;
    traits.insert(key);
    add_traits(part, traits);
  }
}

std::size_t size_of(const Value& value) {
  if (is_picture(value)) return 30;
  if (value.is_text()) return value.as_text().size() + 4;
  if (value.is_list() && value.size() > 1000) return value.size() * size_of(value[0]);
  std::size_t size = 4;
  for (std::size_t index = 0; index < value.size(); ++index)
    size += value.is_list() ? size_of(value[index]) : 8 + size_of(value.members()[index].value);
  return size;
}

std::string without_numbers(std::string text) {
  std::erase_if(text, [](unsigned char each) { return std::isdigit(each) || each == '-' || each == '.'; });
  return text;
}

std::string complaint_of(const Outcome& failure) {
  if (failure.needs_earlier_cases) return "state leaks";
  if (failure.symptom.is_of_picture) return failure.symptom.manner;
  if (failure.lines.empty()) return "";
  if (is_breakdown(failure.found)) return without_numbers(failure.lines[0].substr(0, 50) + failure.log);
  const std::size_t refusal = failure.lines[0].find("got a refusal: ");
  return refusal == std::string::npos ? "" : without_numbers(failure.lines[0].substr(refusal));
}

}  // namespace

Traits traits_of(const Case& test, std::size_t steps) {
  Traits traits;
  add_traits(test.given, traits);
  for (std::size_t index = 0; index < std::min(steps, test.steps.size()); ++index) {
    const Step& step = test.steps[index];
    traits.insert(step.op.substr(step.op.rfind('.') + 1));
    add_traits(step.args, traits);
    if (step.given) add_traits(*step.given, traits);
  }
  return traits;
}

std::size_t size_of(const Case& test, std::size_t steps) {
  std::size_t size = size_of(test.given);
  for (std::size_t index = 0; index < std::min(steps, test.steps.size()); ++index)
    size += 20 + size_of(test.steps[index].args) + size_of(test.steps[index].given.value_or(Value()));
  return size;
}

Clue::Clue(const Suite& suite, const Outcome& failure, bool borrowed)
    : outcome(&failure),
      is_borrowed(borrowed),
      uses(suite.module(failure.module)->declared.uses),
      call(failure.module + " " + failure.op),
      spot(call + " " + failure.cause.place),
      complaint(complaint_of(failure)),
      traits(traits_of(*failure.test, failure.step.value_or(SIZE_MAX))),
      size(size_of(*failure.test, failure.step.value_or(SIZE_MAX))) {
  const Case& test = *failure.test;
  const bool is_generated = suite.property(failure.id) != nullptr;
  if (failure.step) {
    cited = test.steps[*failure.step - 1].rules;
    hinted = suite.module(test.module)->declared.op(failure.op)->rules;
  }
  if (is_generated) hinted.insert(hinted.end(), failure.rules.begin(), failure.rules.end());
  if (!is_generated && cited.empty()) cited = failure.step ? test.rules : failure.rules;
}

std::set<std::string> Clue::rules() const {
  std::set<std::string> all(cited.begin(), cited.end());
  all.insert(outcome->judged_rules.begin(), outcome->judged_rules.end());
  if (!outcome->symptom.rule.empty()) all.insert(outcome->symptom.rule);
  return all;
}

Clues deepest_among(const Clues& clues) {
  std::set<std::string> modules;
  for (const Clue* clue : clues) modules.insert(clue->outcome->module);
  Clues deepest = clues;
  std::erase_if(deepest, [&](const Clue* clue) {
    return std::ranges::any_of(clue->uses, [&](const std::string& used) { return modules.contains(used); });
  });
  return deepest;
}

void Passes::add(const Outcome& outcome) {
  for (const std::string& rule : outcome.rules) ++by_rule[rule];
  if (!outcome.test) return;
  ++count;
  for (const std::string& trait : traits_of(*outcome.test, SIZE_MAX)) {
    ++by_trait[trait];
    for (const std::string& rule : outcome.rules) ++traits_by_rule[rule][trait];
  }
}

std::size_t count_in(const std::map<std::string, std::size_t>& counts, const std::string& key) {
  const auto found = counts.find(key);
  return found == counts.end() ? 0 : found->second;
}

}  // namespace tycho::conformance
