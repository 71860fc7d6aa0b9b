#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/suite.hpp"

// A module's declared interface as typed languages need it: whatever has parts of its own has a name.
namespace tycho::init {

struct Type {
  enum class Kind : std::uint8_t { any, nothing, boolean, number, whole, text, picture, list, map, nullable, named };
  Kind kind = Kind::nothing;
  std::vector<Type> inner;   // One, for a list, a map or a nullable.
  std::string module, name;  // Of a named one.
  bool only_whole = false;   // It holds nothing but whole numbers, in lists or maps at most.
};

struct Field {
  std::string key;  // As on the wire. For one of several choices, a name in PascalCase.
  Type type;        // Nullable where the field is optional.
  bool optional = false, repeated = false;
  std::string doc;
};

struct Definition {
  enum class Kind : std::uint8_t { alias, words, tuple, object, choice };
  Kind kind = Kind::alias;
  std::string name;
  std::vector<Field> fields;  // An alias has one. Words have only keys.
  std::string doc;
};

// A call on the wire that leads to a method.
struct Route {
  std::string op;
  std::string on;  // Where it is not empty, the method's first argument.
  int count = -1;  // Of arguments, where that tells an op's forms apart.

  // "get", or "col.drawImage/3".
  std::string key() const { return count < 0 ? op : op + "/" + std::to_string(count); }
};

struct Method {
  std::string name;  // In camelCase.
  std::vector<Field> args;
  Type result;
  std::string doc;  // The op's own, and the claims of its rules.
  std::vector<Route> routes;
};

struct Module {
  std::string name, doc;
  std::vector<Definition> definitions;  // Each after those that it names. One is Given.
  std::vector<Method> methods;
  std::set<std::string> types_need, methods_need;  // The other modules whose types they name.
};

// Throws CannotRun.
Module read_module(const conformance::Suite& suite, const std::string& name);

}  // namespace tycho::init
