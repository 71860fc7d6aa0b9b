#include "conformance/runner/case.hpp"

#include <algorithm>

namespace tycho::conformance {
namespace {

std::size_t end_of_request(const Case& test, std::size_t first) {
  std::size_t end = std::min(first + 1, test.steps.size());
  while (end < test.steps.size() && !test.steps[end].starts_again()) ++end;
  return end;
}

std::optional<Value> sent_back(const Reuse& reuse, const std::vector<Value>& results) {
  if (reuse.step >= results.size() || is_refusal(results[reuse.step]) || is_unsupported(results[reuse.step])) return {};
  try {
    return reuse.altered.apply ? reuse.altered.apply(results[reuse.step]) : results[reuse.step];
  } catch (const std::exception&) {
    return {};  // The result is wrong, and its own step's judge says how.
  }
}

}  // namespace

Step& Case::add(std::string op, std::initializer_list<Value> args) {
  return steps.emplace_back(Step{.op = std::move(op), .args = list(args)});
}

std::size_t start_of_request(const Case& test, std::size_t step) {
  while (step > 0 && !test.steps.at(step).starts_again()) --step;
  return step;
}

const Value& given_at(const Case& test, std::size_t step) {
  if (test.steps.empty()) return test.given;
  const std::optional<Value>& own = test.steps[start_of_request(test, step)].given;
  return own ? *own : test.given;
}

Value request_for(const Case& test, std::size_t first) {
  Value steps = list();
  for (std::size_t step = first, end = end_of_request(test, first); step < end; ++step)
    steps.push(object({{"op", test.steps[step].op}, {"args", test.steps[step].args}}));
  return object({{"id", test.id}, {"module", test.module}, {"given", given_at(test, first)}, {"steps", steps}});
}

std::optional<Value> next_request(const Case& test, std::vector<Value>& results) {
  const std::size_t first = results.size();
  if (first == test.steps.size()) return {};
  const Case sent = as_sent(test, results);
  for (std::size_t step = first, end = end_of_request(test, first); step < end; ++step) {
    if (const std::optional<Reuse>& unmet = sent.steps[step].reuse) {
      const std::string why = "step " + std::to_string(unmet->step + 1) + " gave nothing that can be sent back";
      results.resize(test.steps.size(), object({{"$unsupported", why}}));
      return {};
    }
  }
  return request_for(sent, first);
}

Case as_sent(Case test, const std::vector<Value>& results) {
  for (Step& step : test.steps) {
    if (const std::optional<Value> argument = step.reuse ? sent_back(*step.reuse, results) : std::nullopt) {
      step.args.push(*argument);
      step.reuse.reset();
    }
  }
  return test;
}

Value judge_named(const std::string& name, Value parameters) { return object({{name, std::move(parameters)}}); }

bool is_refusal(const Value& result) { return result.find("$error") != nullptr; }
bool is_unsupported(const Value& result) { return result.find("$unsupported") != nullptr; }
Value any_refusal() { return object({{"$error", true}}); }

}  // namespace tycho::conformance
