#include <fmt/format.h>

#include "tools/init/language.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

std::string identifier(const std::string& key) {
  const std::string name = snake_case(key);
  const char* keywords =
      "and auto bool break case catch char class const continue default delete do double else enum export float for "
      "friend goto if int long namespace new not operator or private public register return short signed static struct "
      "switch template this throw try union using void while xor";
  return is_among(name, keywords) ? name + "_" : name;
}

class Writer {
 public:
  explicit Writer(const Module& module) : module_(module.name) {}

  std::string type(const Type& of) const {
    switch (of.kind) {
      case Type::Kind::any: return "wire::Json";
      case Type::Kind::nothing: return "void";
      case Type::Kind::boolean: return "bool";
      case Type::Kind::number: return "double";
      case Type::Kind::whole: return "std::int64_t";
      case Type::Kind::text: return "std::string";
      case Type::Kind::picture: return "wire::Picture";
      case Type::Kind::list: return fmt::format("std::vector<{}>", type(of.inner[0]));
      case Type::Kind::map: return fmt::format("std::map<std::string, {}>", type(of.inner[0]));
      case Type::Kind::nullable: return fmt::format("std::optional<{}>", type(of.inner[0]));
      case Type::Kind::named: break;
    }
    return of.module == module_ ? of.name : fmt::format("{}::{}", of.module, of.name);
  }

  std::string definition(const Definition& of) const {
    const auto word = [](const Field& field) { return fmt::format("\"{}\"", field.key); };
    const auto enumerator = [](const Field& field) { return pascal_case(field.key); };
    const auto choice = [&](const Field& field) { return type(field.type); };
    const auto member = [&](const Field& field) {
      return fmt::format("{}  {} {}{{}};\n", comment("  //", field.doc), type(field.type), identifier(field.key));
    };
    const auto key = [&](const Field& field) {
      return fmt::format("wire::Field{{\"{}\", &{}::{}{}}}", field.key, of.name, identifier(field.key),
                         field.optional ? ", wire::optional" : "");
    };
    switch (of.kind) {
      case Definition::Kind::alias: return fmt::format("using {} = {};\n", of.name, type(of.fields[0].type));
      case Definition::Kind::words:
        return fmt::format(
            "enum class {0} {{ {1} }};\ninline std::vector<std::string> words_of({0}) {{ return {{{2}}}; }}\n", of.name,
            each(of.fields, ", ", enumerator), each(of.fields, ", ", word));
      case Definition::Kind::choice:
        return fmt::format("{}using {} = std::variant<{}>;\n", comment("//", of.doc), of.name,
                           each(of.fields, ", ", choice));
      case Definition::Kind::tuple:
      case Definition::Kind::object: break;
    }
    return fmt::format(
        "struct {0} {{\n{1}\n  bool operator==(const {0}&) const = default;\n{2}"
        "  static auto wire_fields(auto use) {{\n    return use({3});\n  }}\n}};\n",
        of.name, each(of.fields, "", member),
        of.kind == Definition::Kind::tuple ? "  static constexpr bool wire_is_list = true;\n" : "",
        each(of.fields, ",\n               ", key));
  }

  std::string stub(const Method& method) const {
    const auto name = [](const Field& arg) { return identifier(arg.key); };
    return fmt::format("\n{}  {} {}({}) {{\n    wire::not_ported({});\n  }}\n", comment("  //", method.doc),
                       type(method.result), identifier(method.name),
                       each(method.args, ", ", [&](const Field& arg) { return parameter(arg); }),
                       each(method.args, ", ", name));
  }

 private:
  std::string parameter(const Field& arg) const {
    if (arg.repeated) return fmt::format("const wire::Repeated<{}>& {}", type(arg.type), identifier(arg.key));
    const Type::Kind kind = (arg.optional ? arg.type.inner[0] : arg.type).kind;
    if (kind == Type::Kind::boolean || kind == Type::Kind::number || kind == Type::Kind::whole)
      return fmt::format("{} {}", type(arg.type), identifier(arg.key));
    return fmt::format("const {}& {}", type(arg.type), identifier(arg.key));
  }

  std::string module_;
};

std::string include_of(const std::string& module) { return fmt::format("#include \"{}_types.hpp\"\n", module); }

std::string types(const Module& module) {
  const Writer writer(module);
  return fmt::format(R"(// The types of `{0}`, from spec/ops/{0}.json.
#pragma once

{1}#include "wire.hpp"

namespace port::{0} {{

{2}
}}  // namespace port::{0}
)",
                     module.name, each(module.types_need, "", include_of),
                     each(module.definitions, "\n", [&](const Definition& of) { return writer.definition(of); }));
}

std::string routes(const Method& method) {
  return each(method.routes, "", [&](const Route& route) {
    return fmt::format("      {{\"{}\", wire::op<&Subject::{}>({})}},\n", route.key(), identifier(method.name),
                       route.on.empty() ? "" : fmt::format("\"{}\"", route.on));
  });
}

std::string stubs(const Module& module) {
  const Writer writer(module);
  return fmt::format(R"({1}
{2}#include "{0}_types.hpp"
#include "wire.hpp"

namespace port::{0} {{

struct Subject {{
  Given given;

  // Each case gets a new one. To refuse a `given` or a call: throw wire::Refused("why")
  explicit Subject(Given from) : given(std::move(from)) {{}}
{3}}};

wire::Session open(const wire::Json& given) {{
  static const wire::Ops ops{{
{4}  }};
  return {{std::make_shared<Subject>(wire::read<Given>(given)), &ops}};
}}

}}  // namespace port::{0}
)",
                     module.name, comment("//", module.doc), each(module.methods_need, "", include_of),
                     each(module.methods, "", [&](const Method& method) { return writer.stub(method); }),
                     each(module.methods, "", routes));
}

std::string imports(const std::vector<std::string>& with_stubs, const std::vector<std::string>& /*with_types*/) {
  return each(with_stubs, "", [](const std::string& module) {
    return fmt::format("namespace port::{} {{ wire::Session open(const wire::Json& given); }}\n", module);
  });
}

std::string entry(const std::string& module) { return fmt::format("      {{\"{0}\", port::{0}::open}},\n", module); }

}  // namespace

Language cpp() {
  return {
      "cpp",           "src", "_types.hpp", ".cpp",  "src/main.cpp", "cmake -S . -B build && cmake --build build -j 4",
      "build/adapter", types, stubs,        imports, entry};
}

}  // namespace tycho::init
