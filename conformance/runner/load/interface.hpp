#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/case.hpp"

// A module's declared interface, as spec/ops/README.md describes it.
namespace tycho::conformance {

struct Field;

// A type, with each named one written out.
struct Shape {
  enum class Kind : std::uint8_t {
    any,
    null,
    boolean,
    number,
    integer,
    long_integer,
    text,
    picture,
    constant,
    list,
    map,
    tuple,
    object,
    one_of
  };
  Kind kind = Kind::any;
  std::vector<Value> constants;
  std::vector<Field> fields;  // A list or a map has one, for its items. A one_of has one for each choice.

  // Whether a key or a tuple's item has this name, at any depth.
  bool declares(std::string_view name) const;
};

struct Field {
  std::string name;
  Shape shape;
  bool optional = false, repeated = false;
};

struct Op {
  std::string name;
  std::vector<std::string> rules;  // Shown for a failure that names no rule of its own. The likeliest first.
  std::vector<Shape> forms;        // A tuple for each way to give the arguments.
  Shape result;
};

struct Interface {
  std::vector<std::string> pages;  // Those of the spec that have its tables of ops.
  std::vector<std::string> uses;   // The modules that it is built on.
  Shape given;
  std::vector<Op> ops;

  // Null where there is none.
  const Op* op(std::string_view name) const;
  std::vector<std::string> op_names() const;
};

// Reads MODULE.json in the folder, and the files whose types it names. Throws CannotRun.
Interface read_interface(const std::filesystem::path& folder, const std::string& module);

}  // namespace tycho::conformance
