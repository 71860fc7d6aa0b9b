#include "conformance/modules/move/judges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "conformance/modules/move/plain_step.hpp"
#include "conformance/modules/move/topdown_ends.hpp"

namespace tycho::conformance {
namespace {

// An open step may leave the body anywhere, and the spec says nothing of one this far out or this fast.
constexpr double farthest = 1e9;

bool moves_body(const Step& step) { return step.op == "step" || step.op == "topdown"; }

Value body_before(const Case& test, std::size_t step, const std::function<const Value&(std::size_t)>& result) {
  Value body = given_at(test, step)["body"], place;
  for (std::size_t earlier = step, first = start_of_request(test, step); earlier-- > first;) {
    if (!moves_body(test.steps[earlier]) || is_refusal(result(earlier))) continue;
    if (place.is_null()) place = result(earlier);
    if (test.steps[earlier].op == "topdown") continue;
    body = result(earlier);
    break;
  }
  return place.is_null() ? body : body.set("x", place["x"]).set("y", place["y"]);
}

// Nothing where the spec's rules no longer reach it.
std::optional<Value> subjects_body(Trial& trial, std::size_t step) {
  const Value body =
      body_before(trial.test, step, [&](std::size_t earlier) -> const Value& { return trial.raw_result(earlier); });
  const auto is_wild = [&](const char* key) { return std::abs(body.number(key, 0)) > farthest; };
  if (std::ranges::any_of(std::array{"x", "y", "vx", "vy", "face"}, is_wild)) return std::nullopt;
  return body;
}

void want_from(Trial& trial, std::size_t step, const Value& body, const Value& wanted) {
  try {
    trial.want(step, wanted, "");
  } catch (Objection& objection) {
    objection.finding.lines.push_back("from   the body as the adapter had it: " + to_json(body));
    throw;
  }
}

// [move.mend.which]
void judge_platform_step(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const std::optional<Value> body = subjects_body(trial, step);
  trial.result(step);
  if (!body) return;
  const PlainStep plain = plain_step(trial.test, step, *body);
  if (plain.fault.empty()) want_from(trial, step, *body, plain.result);
}

// [move.topdown.options] [move.topdown.angles]
void judge_topdown_move(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const std::optional<Value> body = subjects_body(trial, step);
  const double x = trial.result(step).number("x"), y = trial.result(step).number("y");
  if (!body) return;
  const std::vector<TopdownEnd> ends = topdown_ends(trial.test, step, {body->number("x"), body->number("y")});
  for (const auto& [place, slack] : ends) {
    if (std::abs(x - place.x) <= slack && std::abs(y - place.y) <= slack) return;
  }
  const scene::Point first = ends.front().place, last = ends.back().place;
  if (ends.size() == 1) return want_from(trial, step, *body, object({{"x", first.x}, {"y", first.y}}));
  trial.fail(
      step, "move.topdown.round",
      fmt::format("from ({}, {}) the slide gets between 0.3 and a third of the distance, so the body must turn to "
                  "({}, {}) or stay slid at ({}, {}), but it ends at ({}, {})",
                  body->number("x"), body->number("y"), first.x, first.y, last.x, last.y, x, y));
}

bool follows_free_choice(const Case& test, std::size_t step) {
  for (std::size_t earlier = start_of_request(test, step); earlier < step; ++earlier) {
    if (moves_body(test.steps[earlier]) && !test.steps[earlier].want) return true;
  }
  return false;
}

}  // namespace

std::vector<Judge> move_judges() {
  return {{.name = "platformStep", .decide = judge_platform_step},
          {.name = "topdownMove", .decide = judge_topdown_move}};
}

Value move_judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  // What is refused is an argument, wherever a free choice has left the body.
  if (test.level == Level::lockstep || !moves_body(test.steps[step]) || is_refusal(results[step])) return {};
  const bool is_platform = test.steps[step].op == "step";
  Value judge = judge_named(is_platform ? "platformStep" : "topdownMove");
  if (follows_free_choice(test, step)) return judge;
  const Value body = body_before(test, step, [&](std::size_t earlier) -> const Value& { return results[earlier]; });
  if (is_platform) return is_open_step(test, step, body) ? judge : Value();
  // Most moves reach their goal, and then nothing was chosen.
  const scene::Point start{body.number("x"), body.number("y")};
  const Value& args = test.steps[step].args;
  if (results[step] == object({{"x", start.x + args.number(0)}, {"y", start.y + args.number(1)}})) return {};
  const std::vector<TopdownEnd> ends = topdown_ends(test, step, start);
  return ends.size() > 1 || ends[0].slack > 0 ? judge : Value();
}

bool is_open_step(const Case& test, std::size_t step, const Value& body) {
  return test.level == Level::must && !plain_step(test, step, body).fault.empty();
}

}  // namespace tycho::conformance
