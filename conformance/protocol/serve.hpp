#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tycho/protocol/value.hpp"

namespace tycho::protocol {

inline constexpr int version = 1;
inline constexpr std::size_t max_line_bytes = std::size_t{128} << 20;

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
};

// The binding of a Session that is constructed from the `given`.
template <typename SessionType>
Binding bind(std::string module) {
  return {std::move(module),
          [](const Value& given) -> std::unique_ptr<Session> { return std::make_unique<SessionType>(given); }};
}

struct Implementation {
  std::string name;
  std::string version;
  std::vector<Binding> bindings;
};

// The reply to one request: a hello or a case.
Value answer(const Implementation& implementation, const Value& request);

// Answers each line of `in` with a line on `out`, until `in` ends.
void serve(const Implementation& implementation, std::istream& in, std::ostream& out);

}  // namespace tycho::protocol
