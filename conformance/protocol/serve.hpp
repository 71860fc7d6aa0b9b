#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tycho/protocol/value.hpp"

namespace tycho::protocol {

inline constexpr int version = 1;
inline constexpr std::size_t max_line_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_steps = std::size_t{1} << 20;

// Thrown for a call that the implementation does not have.
class Unsupported : public std::runtime_error {
 public:
  explicit Unsupported(std::string_view what) : std::runtime_error(std::string(what)) {}
};

// The state of one case. A Refusal becomes `$error`, and Unsupported becomes `$unsupported`, from the constructor too.
// Any other exception is the adapter's own bug, and ends it.
class Session {
 public:
  virtual ~Session() = default;
  virtual Value call(std::string_view op, const Value& args) = 0;
};

struct Binding {
  std::string module;
  std::function<std::unique_ptr<Session>(const Value& given)> open;
  std::vector<std::string> ops;  // Those of its table, where it has one.
};

// The binding of a Session that is constructed from the `given`.
template <typename SessionType>
Binding bind(std::string module) {
  return {std::move(module),
          [](const Value& given) -> std::unique_ptr<Session> { return std::make_unique<SessionType>(given); }};
}

// A row of a binding's table: a function of the state and the arguments. One that returns nothing answers null.
template <typename State>
struct OpOf {
  template <typename Function>
  OpOf(std::string op, Function function)
      : name(std::move(op)), call([function](State& state, const Value& args) -> Value {
          if constexpr (std::is_void_v<std::invoke_result_t<Function, State&, const Value&>>) {
            std::invoke(function, state, args);
            return {};
          } else {
            return std::invoke(function, state, args);
          }
        }) {}

  std::string name;
  std::function<Value(State&, const Value& args)> call;
};

template <typename State>
using OpTable = std::vector<OpOf<State>>;

// The binding of a table. Each case gets a State(given, extras...), and an op that the table lacks is unsupported.
template <typename State, typename... Extras>
Binding bind(std::string module, OpTable<State> table, Extras... extras) {
  using SharedTable = std::shared_ptr<const OpTable<State>>;
  struct TableSession : Session {
    TableSession(SharedTable ops, const Value& given, Extras... more) : rows(std::move(ops)), state(given, more...) {}
    Value call(std::string_view op, const Value& args) override {
      for (const OpOf<State>& row : *rows) {
        if (row.name == op) return row.call(state, args);
      }
      throw Unsupported(op);
    }
    SharedTable rows;
    State state;
  };

  Binding binding{std::move(module)};
  for (const OpOf<State>& row : table) binding.ops.push_back(row.name);
  binding.open = [rows = SharedTable(std::make_shared<OpTable<State>>(std::move(table))),
                  extras...](const Value& given) -> std::unique_ptr<Session> {
    return std::make_unique<TableSession>(rows, given, extras...);
  };
  return binding;
}

struct Implementation {
  std::string name;
  std::string version;
  std::vector<Binding> bindings;
};

// The reply to one request: a hello or a case.
Value answer(const Implementation& implementation, const Value& request);

// Answers each line of `in` with a line on `out`, until `in` ends. A step whose result would take the line past
// max_line_bytes is refused.
void serve(const Implementation& implementation, std::istream& in, std::ostream& out);

}  // namespace tycho::protocol
