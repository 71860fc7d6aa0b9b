#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

// [grid.chunk.outside] The steps after it show whether the call did harm.
void accept_any_answer(Trial& /*trial*/, std::size_t /*step*/, const Value& /*parameters*/) {}

// Every call but one for an outside chunk has one right answer.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& /*results*/) {
  const Value &given = given_at(test, step), &args = test.steps[step].args;
  if (test.level != Level::must || test.steps[step].op != "chunkAt") return {};
  const double side = given.number("chunk", 0) == 0 ? 32 : given.number("chunk");
  const double x = args.number(0) * side, y = args.number(1) * side;
  const bool is_inside = x >= 0 && y >= 0 && x < given.number("w") && y < given.number("h");
  return is_inside ? Value() : judge_named("anyAnswer");
}

}  // namespace

Module grid_module() {
  return {.name = "grid", .judges = {{"anyAnswer", {}, {}, accept_any_answer}}, .judge_for = judge_for};
}

}  // namespace tycho::conformance
