#include "tycho/protocol/serve.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <limits>
#include <ostream>
#include <utility>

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
  Value hello = object({{"protocol", version}, {"name", implementation.name}, {"version", implementation.version}});
  Value modules = list();
  for (const Binding& binding : implementation.bindings) {
    if (binding.open) {
      modules.push(binding.module);
    } else {
      hello.set(binding.module, true);  // It opens nothing, so it names a feature, such as "tables".
    }
  }
  return hello.set("modules", modules);
}

std::unique_ptr<Session> open_session(const Implementation& implementation, const Value& request) {
  const std::string& module = request.text("module");
  for (const Binding& binding : implementation.bindings) {
    if (binding.module == module && binding.open) return binding.open(request["given"]);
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

// Null for a request whose steps can be taken.
Value fault_of(const Value& request) {
  if (!request["steps"].is_list()) return refused("a request needs a list of steps").set("id", request["id"]);
  if (request["steps"].size() <= max_steps) return {};
  return refused("the request is past the limit of " + std::to_string(max_steps) + " steps").set("id", request["id"]);
}

void take_steps(const Implementation& implementation, const Value& request,
                const std::function<void(const Value&)>& on_result) {
  std::unique_ptr<Session> session;
  const Value given_fault = attempt([&] {
    session = open_session(implementation, request);
    return Value();
  });
  for (const Value& step : request["steps"].items())
    on_result(session ? attempt([&] { return take_step(*session, step); }) : given_fault);
}

// No more than its text takes, and far quicker to find.
std::size_t least_bytes_of(const Value& value) {
  std::size_t bytes = 1 + (value.is_text() ? value.as_text().size() : value.size());
  for (std::size_t i = 0, count = value.size(); i < count; ++i)
    bytes += least_bytes_of(value.is_list() ? value.items()[i] : value.members()[i].value);
  return bytes;
}

// Each result goes out as it is made, so that only one is ever held.
void write_reply(const Implementation& implementation, const Value& request, std::ostream& out) {
  const std::string too_long = to_json(refused("the reply is past the limit of 128 MiB"));
  static_assert(max_line_bytes == 128 << 20);
  std::string unsent = "{\"id\":" + to_json(request["id"]) + ",\"results\":[";
  // Room is kept to refuse every step that is still to come.
  std::size_t steps_left = request["steps"].size();
  std::size_t length = unsent.size() + steps_left * (too_long.size() + 1) + 2;
  take_steps(implementation, request, [&](const Value& result) {
    length -= too_long.size();
    const std::size_t room = max_line_bytes - std::min(length, max_line_bytes);
    std::string text = least_bytes_of(result) > room ? too_long : to_json(result);
    if (text.size() > room) text = too_long;
    length += text.size();
    unsent += text;
    if (--steps_left > 0) unsent += ',';
    // A short reply goes out whole, so that a log line of the engine's cannot land inside it.
    if (unsent.size() > 1 << 20) out << std::exchange(unsent, {});
  });
  out << unsent << "]}";
}

void answer_line(const Implementation& implementation, std::string& line, std::ostream& out) {
  if (line.size() > max_line_bytes) {
    out << refused("the line is past the limit of " + std::to_string(max_line_bytes) + " bytes");
    return;
  }
  Value request;
  try {
    request = parse_json(std::exchange(line, {}));
  } catch (const BadJson& error) {
    out << refused(error.what()).set("id", error.partial["id"]);
    return;
  }
  if (request.find("hello") || !fault_of(request).is_null()) {
    out << answer(implementation, request);
  } else {
    write_reply(implementation, request, out);
  }
}

}  // namespace

Value answer(const Implementation& implementation, const Value& request) {
  if (request.find("hello")) return greeting(implementation);
  if (Value fault = fault_of(request); !fault.is_null()) return fault;
  Value results = list();
  take_steps(implementation, request, [&](const Value& result) { results.push(result); });
  return object({{"id", request["id"]}, {"results", results}});
}

void serve(const Implementation& implementation, std::istream& in, std::ostream& out) {
  std::string line;
  while (out && read_line(in, line)) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    answer_line(implementation, line, out);
    out << '\n' << std::flush;
  }
}

}  // namespace tycho::protocol
