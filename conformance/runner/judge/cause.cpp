#include "conformance/runner/judge/cause.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string short_digest(const std::string& text) { return digest_of(text).substr(0, 6); }

std::string ending_of(const Breakdown& breakdown) { return breakdown.status == Status::crashed ? breakdown.why : ""; }

Value with_keys_sorted(const Value& value) {
  if (value.is_list()) {
    std::vector<Value> items = value.items();
    for (Value& item : items) item = with_keys_sorted(item);
    return items;
  }
  if (!value.is_object()) return value;
  std::vector<Member> members = value.members();
  std::ranges::sort(members, {}, &Member::key);
  for (Member& member : members) member.value = with_keys_sorted(member.value);
  return Value(std::move(members));
}

// Empty where the two cannot be laid over each other.
std::string wrong_pixels(const Step& step, const Value& answer) {
  if (!step.want || !is_picture(*step.want) || !is_picture(answer)) return "";
  try {
    const Picture want = picture_from(*step.want), got = picture_from(answer);
    const Tolerance tolerance = stated_tolerance(step);
    const auto is_masked = [&](std::size_t at) {
      const int x = static_cast<int>(at / 4) % want.w, y = static_cast<int>(at / 4) / want.w;
      return std::ranges::any_of(tolerance.mask, [&](const PixelBox& box) {
        return x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
      });
    };
    std::string text;
    for (std::size_t at = 0; want.w == got.w && want.h == got.h && at < want.rgba.size(); ++at) {
      if (std::abs(want.rgba[at] - got.rgba[at]) > tolerance.tone && !is_masked(at))
        text += fmt::format("{}:{} ", at, got.rgba[at]);
    }
    return text;
  } catch (const BadValue&) {
    return "";
  }
}

std::string essence_of(const Step& step, const Value& answer) {
  if (is_refusal(answer)) return "refused";
  if (is_unsupported(answer)) return "unsupported";
  const std::string pixels = wrong_pixels(step, answer);
  return pixels.empty() ? to_json(with_keys_sorted(answer)) : pixels;
}

}  // namespace

std::string Cause::text() const {
  std::vector<std::string> parts{name_of(status), op, place, rule};
  std::erase(parts, "");
  return joined(parts, ", ");
}

Cause cause_of(const Suite& suite, const Case& test, const Finding& fault) {
  const Step& step = test.steps[fault.step];
  Cause cause{Status::failed, step.op, fault.place};
  for (const auto* rules : {&suite.module(test.module)->declared.op(step.op)->rules, &step.rules, &fault.rules}) {
    if (!rules->empty()) cause.rule = rules->front();
  }
  return cause;
}

Cause cause_of(const Suite& suite, const Case& test, const Reply& reply, const Judgement& judgement) {
  if (const std::optional<Breakdown>& broken = reply.breakdown)
    return {broken->status, broken->step ? test.steps[*broken->step].op : "", ending_of(*broken)};
  if (!judgement.faults.empty()) return cause_of(suite, test, judgement.faults[0]);
  return judgement.unsupported ? Cause{Status::unsupported, test.steps[*judgement.unsupported].op} : Cause();
}

std::string pin_of(const Case& test, const Reply& reply, const Judgement& judgement) {
  if (reply.breakdown) return short_digest(ending_of(*reply.breakdown));
  if (judgement.faults.empty() && !judgement.unsupported) return "";
  const std::size_t first = judgement.faults.empty() ? *judgement.unsupported : judgement.faults[0].step;
  std::string others;
  for (const std::size_t step : judgement.unproven) {
    if (step != first) others += fmt::format("{} {}\n", step, essence_of(test.steps[step], reply.results[step]));
  }
  return short_digest(essence_of(test.steps[first], reply.results[first])) +
         (others.empty() ? "" : "." + short_digest(others));
}

}  // namespace tycho::conformance
