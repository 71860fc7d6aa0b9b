#include "conformance/runner/judge/trial.hpp"

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::vector<std::string> rule_if_any(const std::string& rule) {
  return rule.empty() ? std::vector<std::string>() : std::vector<std::string>{rule};
}

// The keys that lead to the first difference. Indexes, and keys that the case chose, vary with the case and are left
// out.
std::string keys_to_difference(const Value& want, const Value& got, const Shape& shape) {
  if (want.kind() != got.kind() || want.size() != got.size()) return "";
  for (std::size_t index = 0; want.is_list() && index < want.size(); ++index) {
    if (want[index] != got[index]) return keys_to_difference(want[index], got[index], shape);
  }
  if (!want.is_object()) return "";
  for (const auto& [key, value] : want.members()) {
    if (value != got[key]) return (shape.declares(key) ? "." + key : "") + keys_to_difference(value, got[key], shape);
  }
  return "";
}

}  // namespace

void Trial::require_shape(std::size_t step) {
  const Value& answer = results_[step];
  const std::optional<Value>& wanted = test.steps.at(step).want;
  // A stored want stands, whatever its shape: the call may be a malformed one from an older file.
  if (is_refusal(answer) || (wanted && (is_refusal(*wanted) || *wanted == answer))) return;
  std::vector<std::string> lines = misshapen_parts(declared_->op(op(step))->result, answer);
  if (lines.empty()) return;
  for (std::string& line : lines) line.insert(0, &line == lines.data() ? "result has the wrong shape: " : "       ");
  if (wanted) lines.push_back("want   " + describe(*wanted, 300));
  if (answer.size() > 0) lines.push_back("got    " + describe(answer, 300));
  lines.push_back("shape  spec/ops/" + test.module + ".json declares it");
  throw Objection{{.step = step, .lines = std::move(lines), .place = "shape"}};
}

const Value& Trial::raw_result(std::size_t step) {
  const Value& answer = results_.at(step);
  if (is_unsupported(answer)) throw Undecidable();
  latest_step_ = step;
  if (!well_shaped_[step]) require_shape(step);
  well_shaped_[step] = true;
  return answer;
}

const Value& Trial::result(std::size_t step) {
  const Value& answer = raw_result(step);
  if (!is_refusal(answer)) return answer;
  throw Objection{{.step = step, .lines = {"result want no refusal, got " + describe(answer)}, .place = "refusal"}};
}

void Trial::want(std::size_t step, const Value& value, const std::string& rule) {
  hold(step, value, rule, stated_tolerance(test.steps.at(step)));
}

void Trial::hold_to_want(std::size_t step) {
  const Value &value = test.steps.at(step).want.value(), &answer = raw_result(step);
  // Leeway only ever excuses, and most pictures do without it, so it is not worked out for those.
  if (differences(value, answer, stated_tolerance(test.steps.at(step))).empty()) return;
  hold(step, value, "", is_picture(value) && is_picture(answer) ? tolerances_.of(step) : Tolerance());
}

void Trial::hold(std::size_t step, const Value& value, const std::string& rule, const Tolerance& tolerance) {
  const Value& answer = raw_result(step);
  std::vector<std::string> lines = differences(value, answer, tolerance);
  if (lines.empty()) return;
  std::string place = is_refusal(answer) ? "refusal" : is_refusal(value) ? "no refusal" : "";
  if (place.empty() && declared_) place = keys_to_difference(value, answer, declared_->op(op(step))->result);
  throw Objection{{step, rule_if_any(rule), std::move(lines), value, std::move(place), false, tolerance}};
}

void Trial::fail(std::size_t step, const std::string& rule, const std::string& message) {
  if (step >= size()) throw std::out_of_range("it objects to a step past the last");
  throw Objection{{step, rule_if_any(rule), split_lines(message), std::nullopt}};
}

void Trial::reached(const std::string& branch, bool when) {
  if (when) branches_.insert(branch);
}

}  // namespace tycho::conformance
