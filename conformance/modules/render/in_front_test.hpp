#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "conformance/adapters/reference/render.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/shrink/prover.hpp"

// Other renderers, made by changing what goes into ours or comes out of it.
namespace tycho::conformance::render {

using Call = std::function<Value(const std::string& op, const Value& args)>;
using Open = std::function<Call(const Value& given)>;
// Opens one case, by way of the renderer behind it.
using Change = std::function<Call(const Value& given, const Open& behind)>;

struct Named {
  std::string name;
  std::vector<Change> changes;  // The first is nearest to ours.
};

inline std::ostream& operator<<(std::ostream& out, const Named& named) { return out << named.name; }

inline protocol::Implementation in_front(const std::vector<Change>& changes) {
  Open open = [ours = adapter::render_binding()](const Value& given) -> Call {
    return [session = std::shared_ptr(ours.open(given))](const std::string& op, const Value& args) {
      return session->call(op, args);
    };
  };
  for (const Change& change : changes) open = [change, open](const Value& given) { return change(given, open); };
  struct Session : protocol::Session {
    explicit Session(Call opened) : calls(std::move(opened)) {}
    Value call(std::string_view op, const Value& args) override { return calls(std::string(op), args); }
    Call calls;
  };
  return {"changed", "", {{"render", [open](const Value& given) { return std::make_unique<Session>(open(given)); }}}};
}

// Each call goes to `call`, which may pass it on. Each case has a copy of `call`, so that may keep state.
inline Change intercepting(std::function<Value(const Call& behind, const std::string& op, Value args)> call) {
  return [call = std::move(call)](const Value& given, const Open& open) -> Call {
    return [call, behind = open(given)](const std::string& op, const Value& args) { return call(behind, op, args); };
  };
}

// `name` is an op, or a context's call.
inline Change editing(const std::string& name, const std::function<void(Value& args)>& edit) {
  return intercepting([=](const Call& behind, const std::string& op, Value args) {
    if (op.substr(op.find('.') + 1) == name) edit(args);
    return behind(op, args);
  });
}

using ToneMap = std::function<double(int tone)>;

inline Value with_colors(const Value& value, const ToneMap& map) {
  Picture picture = picture_from(value);
  for (std::size_t at = 0; at < picture.rgba.size(); ++at) {
    if (at % 4 < 3) picture.rgba[at] = static_cast<std::uint8_t>(std::clamp(map(picture.rgba[at]) + 0.5, 0.0, 255.0));
  }
  return to_value(picture);
}

// Changes the colors that `read` answers: of one layer, or of all.
inline Change reading(const ToneMap& map, const std::string& layer = "") {
  return intercepting([=](const Call& behind, const std::string& op, const Value& args) {
    const Value result = behind(op, args);
    return op == "read" && (layer.empty() || args.text(0) == layer) ? with_colors(result, map) : result;
  });
}

inline const std::vector<Case>& shipped_cases() {
  static const std::vector<Case> cases =
      load_cases(shipped_suite(), {shipped_folder("conformance/cases/render")}).cases;
  return cases;
}

// The report of the first case of that level that does not pass, or "".
inline std::string check(const protocol::Implementation& renderer, Level level = Level::must) {
  InProcess subject(renderer);
  for (const Case& test : shipped_cases()) {
    if (test.level != level) continue;
    const Outcome outcome = outcome_of(shipped_suite(), test, subject.run_one(test, 10));
    if (outcome.fails_run()) return failure_report(shipped_suite(), outcome);
  }
  return "";
}

// How many to prove on.
inline int seeds(int usual) {
  const char* asked = std::getenv("TYCHO_SEEDS");
  return asked ? std::max(std::stoi(asked), 1) : usual;
}

// As `check`, for the `must` properties whose ids hold `part`.
inline std::string prove(const protocol::Implementation& renderer, std::uint32_t seed, const std::string& part = "") {
  InProcess subject(renderer), reference(in_front({}));
  for (const Property& property : shipped_suite().properties) {
    if (property.module() != "render" || property.level != Level::must) continue;
    if (property.id.find(part) == std::string::npos) continue;
    Prover prover(shipped_suite(), property, subject, reference, {.seed = seed});
    if (const auto failure = prover.next_failure(property.runs)) {
      return failure_report(shipped_suite(), prover.outcome_for(*failure));
    }
  }
  return "";
}

}  // namespace tycho::conformance::render
