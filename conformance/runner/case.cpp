#include "conformance/runner/case.hpp"

namespace tycho::conformance {

Step& Case::add(std::string op, std::initializer_list<Value> args) {
  return steps.emplace_back(Step{.op = std::move(op), .args = list(args)});
}

Value request_for(const Case& test) {
  Value steps = list();
  for (const Step& step : test.steps) steps.push(object({{"op", step.op}, {"args", step.args}}));
  return object({{"id", test.id}, {"module", test.module}, {"given", test.given}, {"steps", steps}});
}

bool is_refusal(const Value& result) { return result.find("$error") != nullptr; }
bool is_unsupported(const Value& result) { return result.find("$unsupported") != nullptr; }
Value any_refusal() { return object({{"$error", true}}); }

}  // namespace tycho::conformance
