#include "tycho/protocol/serve.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <limits>
#include <ostream>

#include "tycho/protocol/json.hpp"

namespace tycho::protocol {
namespace {

Value refused(const std::string& why) { return object({{"$error", why}}); }

bool is_finite(const Value& value) {
  if (value.is_number()) return std::isfinite(value.as_number());
  if (value.is_list()) return std::all_of(value.items().begin(), value.items().end(), is_finite);
  if (!value.is_object()) return true;
  return std::all_of(value.members().begin(), value.members().end(),
                     [](const Member& m) { return is_finite(m.value); });
}

template <typename Call>
Value attempt(Call call) {
  try {
    return call();
  } catch (const Refusal& refusal) {
    return refused(refusal.what());
  } catch (const Unsupported& missing) {
    return object({{"$unsupported", missing.what()}});
  }
}

Value greeting(const Implementation& implementation) {
  Value modules = list();
  for (const Binding& binding : implementation.bindings) modules.push(binding.module);
  return object({{"protocol", version},
                 {"name", implementation.name},
                 {"version", implementation.version},
                 {"modules", modules}});
}

std::unique_ptr<Session> open_session(const Implementation& implementation, const Value& request) {
  const std::string& module = request.text("module");
  for (const Binding& binding : implementation.bindings) {
    if (binding.module == module) return binding.open(request["given"]);
  }
  throw Unsupported("module " + module);
}

Value take_step(Session& session, const Value& step) {
  Value result = session.call(step.text("op"), step.has("args") ? step["args"] : list());
  if (!is_finite(result)) throw Refusal("the result overflows: the wire has only finite numbers");
  return result;
}

// False at the end of the input. The rest of an overlong line is skipped, never held.
bool read_line(std::istream& in, std::string& line) {
  line.clear();
  char piece[1 << 14];
  while (line.size() <= max_line_bytes) {
    const bool ended = in.getline(piece, sizeof piece).good();
    line.append(piece, in.gcount() - (ended ? 1 : 0));
    if (ended) return true;
    if (in.eof() || in.bad()) return !line.empty();
    in.clear();
  }
  in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  return true;
}

Value answer_line(const Implementation& implementation, const std::string& line) {
  if (line.size() > max_line_bytes)
    return refused("the line is past the limit of " + std::to_string(max_line_bytes) + " bytes");
  try {
    return answer(implementation, parse_json(line));
  } catch (const BadJson& error) {
    return refused(error.what()).set("id", error.partial["id"]);
  }
}

}  // namespace

Value answer(const Implementation& implementation, const Value& request) {
  if (request.find("hello")) return greeting(implementation);
  if (!request["steps"].is_list()) return refused("a request needs a list of steps").set("id", request["id"]);

  std::unique_ptr<Session> session;
  const Value given_fault = attempt([&] {
    session = open_session(implementation, request);
    return Value();
  });
  Value results = list();
  for (const Value& step : request["steps"].items()) {
    results.push(session ? attempt([&] { return take_step(*session, step); }) : given_fault);
  }
  return object({{"id", request["id"]}, {"results", results}});
}

void serve(const Implementation& implementation, std::istream& in, std::ostream& out) {
  std::string line;
  while (out && read_line(in, line)) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    out << to_json(answer_line(implementation, line)) << '\n' << std::flush;
  }
}

}  // namespace tycho::protocol
