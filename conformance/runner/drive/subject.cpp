#include "conformance/runner/drive/subject.hpp"

#include <fmt/format.h>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

std::string name_of(Status status) {
  constexpr const char* names[] = {"passed",   "failed",   "unsupported",     "crashed",   "timeout",
                                   "protocol", "expected", "unexpected-pass", "unrecorded"};
  return names[static_cast<int>(status)];
}

bool is_breakdown(Status status) {
  return status == Status::crashed || status == Status::timeout || status == Status::protocol;
}

Reply Subject::run_one(const Case& test, double timeout) {
  Reply only;
  const auto keep = [&](std::size_t, Reply reply) {
    only = std::move(reply);
    return true;
  };
  run(
      1, [&](std::size_t) -> const Case& { return test; }, keep, timeout);
  return only;
}

InProcess::InProcess(protocol::Implementation implementation)
    : implementation_(std::move(implementation)),
      identity_(identity_from(protocol::answer(implementation_, object({{"hello", object()}})))) {}

void InProcess::run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double) {
  for (std::size_t index = 0; index < count; ++index) {
    const Case& test = case_at(index);
    Reply reply;
    for (std::optional<Value> request = request_for(test); request; request = next_request(test, reply.results)) {
      const Value answer = protocol::answer(implementation_, *request);
      reply.results.insert(reply.results.end(), answer.list("results").begin(), answer.list("results").end());
    }
    if (!on_reply(index, std::move(reply))) return;
  }
}

Reply InProcess::run_alone(const std::vector<SharedCase>& earlier, const Case& test, double timeout) {
  for (const SharedCase& each : earlier) run_one(*each, timeout);
  return run_one(test, timeout);
}

Identity identity_from(const Value& greeting) {
  if (greeting["protocol"] != Value(protocol::version)) {
    throw BadValue(
        fmt::format("\"protocol\" must be {}, not {}", protocol::version, to_brief_json(greeting["protocol"], 40)));
  }
  const auto label = [&](const char* key, const char* otherwise) {
    if (greeting[key].is_text()) return greeting.text(key).substr(0, 200);
    return greeting.has(key) ? to_brief_json(greeting[key], 200) : otherwise;
  };
  Identity identity{label("name", "unnamed"), label("version", "(no version)"), {}};
  for (const Value& module : greeting.list("modules")) identity.modules.push_back(module.as_text());
  return identity;
}

std::vector<Value> results_from(const Value& reply, const std::string& id, std::size_t step_count) {
  if (!reply.is_object()) throw BadValue("the reply is not an object");
  if (reply["id"] != Value(id)) {
    throw BadValue(fmt::format("the reply has the wrong id: want {}, got {}", to_brief_json(id, 200),
                               to_brief_json(reply["id"], 200)));
  }
  if (!reply["results"].is_list()) throw BadValue("the reply has no list of \"results\"");
  if (reply["results"].size() != step_count) {
    throw BadValue(fmt::format("the reply has {} for {}", counted(reply["results"].size(), "result"),
                               counted(step_count, "step")));
  }
  return reply.list("results");
}

}  // namespace tycho::conformance
