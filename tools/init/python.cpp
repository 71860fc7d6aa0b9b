#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/init/language.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

std::string identifier(const std::string& key) {
  const std::string name = snake_case(key);
  const char* keywords =
      "and as assert async await break class continue def del elif else except finally for from global if import in "
      "is lambda nonlocal not or pass raise return self try while with yield";
  return is_among(name, keywords) ? name + "_" : name;
}

class Writer {
 public:
  // `own` stands before the names of the module's own types.
  Writer(const Module& module, std::string own) : module_(module.name), own_(std::move(own)) {}

  std::string type(const Type& of) const {
    switch (of.kind) {
      case Type::Kind::any: return "wire.Json";
      case Type::Kind::nothing: return "None";
      case Type::Kind::boolean: return "bool";
      case Type::Kind::number: return "float";
      case Type::Kind::whole: return "int";
      case Type::Kind::text: return "str";
      case Type::Kind::picture: return "wire.Picture";
      case Type::Kind::list: return fmt::format("list[{}]", type(of.inner[0]));
      case Type::Kind::map: return fmt::format("dict[str, {}]", type(of.inner[0]));
      case Type::Kind::nullable: return type(of.inner[0]) + " | None";
      case Type::Kind::named: break;
    }
    return (of.module == module_ ? own_ : of.module + "_types.") + of.name;
  }

  std::string definition(const Definition& of) const {
    const auto word = [](const Field& field) { return fmt::format("\"{}\"", field.key); };
    const auto choice = [&](const Field& field) { return type(field.type); };
    const auto item = [&](const Field& field) {
      // A tuple has methods of these names.
      return fmt::format("{}    {}{}: {}\n", comment("    #", field.doc), identifier(field.key),
                         is_among(field.key, "count index") ? "_" : "", type(field.type));
    };
    switch (of.kind) {
      case Definition::Kind::alias: return fmt::format("{} = {}\n", of.name, type(of.fields[0].type));
      case Definition::Kind::words:
        return fmt::format("{} = typing.Literal[{}]\n", of.name, each(of.fields, ", ", word));
      case Definition::Kind::choice:
        return fmt::format("{}{} = typing.Union[{}]\n", comment("#", of.doc), of.name, each(of.fields, ", ", choice));
      case Definition::Kind::tuple:
        return fmt::format("class {}(typing.NamedTuple):\n{}", of.name, each(of.fields, "", item));
      case Definition::Kind::object: break;
    }
    return fmt::format(
        "@dataclasses.dataclass{}\nclass {}:\n{}",
        std::ranges::any_of(of.fields, &Field::optional) ? "(kw_only=True)" : "", of.name,
        of.fields.empty() ? "    pass\n" : each(of.fields, "", [&](const Field& field) { return member(field); }));
  }

  std::string stub(const Method& method) const {
    const auto parameter = [&](const Field& arg) {
      return fmt::format(", {}{}: {}", arg.repeated ? "*" : "", identifier(arg.key), type(arg.type));
    };
    return fmt::format("\n{}    def {}(self{}) -> {}:\n        raise wire.Unsupported\n", comment("    #", method.doc),
                       identifier(method.name), each(method.args, "", parameter), type(method.result));
  }

 private:
  std::string member(const Field& field) const {
    const std::string name = identifier(field.key);
    std::string value = field.optional ? " = None" : "";
    if (name != field.key) {
      value = fmt::format(R"( = dataclasses.field({}metadata={{"key": "{}"}}))", field.optional ? "default=None, " : "",
                          field.key);
    }
    return fmt::format("{}    {}: {}{}\n", comment("    #", field.doc), name, type(field.type), value);
  }

  std::string module_, own_;
};

std::string import_of(const std::string& module) { return fmt::format("from . import {}_types\n", module); }

std::string types(const Module& module) {
  const Writer writer(module, "");
  const std::string body =
      each(module.definitions, "\n\n", [&](const Definition& of) { return writer.definition(of); });
  const auto if_used = [&](const char* name, const char* line) {
    return body.find(name) == std::string::npos ? "" : line;
  };
  const std::string own_imports = each(module.types_need, "", import_of) + if_used("wire.", "from . import wire\n");
  return fmt::format("\"\"\"The types of `{0}`, from spec/ops/{0}.json.\"\"\"\nimport dataclasses\n{1}{2}{3}\n\n{4}",
                     module.name, if_used("typing.", "import typing\n"), own_imports.empty() ? "" : "\n", own_imports,
                     body);
}

std::string routes(const Method& method) {
  return each(method.routes, "", [&](const Route& route) {
    return fmt::format("    \"{}\": wire.Op(Subject.{}{}),\n", route.key(), identifier(method.name),
                       route.on.empty() ? "" : fmt::format(", on=\"{}\"", route.on));
  });
}

std::string stubs(const Module& module) {
  const Writer writer(module, "types.");
  return fmt::format(R"("""{}"""
{}from . import {}_types as types
from . import wire


class Subject:
    # Each case gets a new one. To refuse a `given` or a call: raise wire.Refused("why")
    def __init__(self, given: types.Given) -> None:
        self.given = given
{}

MODULE = wire.Module(Subject, {{
{}}})
)",
                     module.doc, each(module.methods_need, "", import_of), module.name,
                     each(module.methods, "", [&](const Method& method) { return writer.stub(method); }),
                     each(module.methods, "", routes));
}

std::string imports(const std::vector<std::string>& with_stubs, const std::vector<std::string>& /*with_types*/) {
  return each(with_stubs, "", [](const std::string& module) { return fmt::format("from port import {}\n", module); });
}

std::string entry(const std::string& module) { return fmt::format("    \"{0}\": {0}.MODULE,\n", module); }

}  // namespace

Language python() {
  return {"python", "port", "_types.py", ".py", "adapter.py", "", "./adapter.py", types, stubs, imports, entry};
}

}  // namespace tycho::init
