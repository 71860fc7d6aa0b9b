#include <fmt/format.h>

#include <utility>

#include "conformance/runner/report/text.hpp"
#include "tools/init/language.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

std::string identifier(const std::string& key) {
  const std::string name = snake_case(key);
  const char* keywords =
      "as async await box break const continue do dyn else enum extern final fn for gen if impl in let loop macro "
      "match "
      "mod move mut override priv pub ref return static struct trait try type unsafe use virtual where while yield";
  return is_among(name, keywords) ? "r#" + name : name;
}

// serde reads neither 2.0 nor -0 as an integer.
const char* whole_attribute(const Field& field) {
  return field.type.only_whole ? "#[serde(deserialize_with = \"wire::whole\")] " : "";
}

class Writer {
 public:
  // `own` stands before the names of the module's own types.
  Writer(const Module& module, std::string own) : module_(module.name), own_(std::move(own)) {}

  std::string type(const Type& of) const {
    switch (of.kind) {
      case Type::Kind::any: return "serde_json::Value";
      case Type::Kind::nothing: return "()";
      case Type::Kind::boolean: return "bool";
      case Type::Kind::number: return "f64";
      case Type::Kind::whole: return "i64";
      case Type::Kind::text: return "String";
      case Type::Kind::picture: return "wire::Picture";
      case Type::Kind::list: return fmt::format("Vec<{}>", type(of.inner[0]));
      case Type::Kind::map: return fmt::format("std::collections::BTreeMap<String, {}>", type(of.inner[0]));
      case Type::Kind::nullable: return fmt::format("Option<{}>", type(of.inner[0]));
      case Type::Kind::named: break;
    }
    return (of.module == module_ ? own_ : of.module + "_types::") + of.name;
  }

  std::string definition(const Definition& of) const {
    const auto word = [](const Field& field) {
      return fmt::format("    #[serde(rename = \"{}\")]\n    {},\n", field.key, pascal_case(field.key));
    };
    const auto choice = [&](const Field& field) {
      return fmt::format("    {}({}{}),\n", field.key, whole_attribute(field), type(field.type));
    };
    const auto item = [&](const Field& field) {
      return fmt::format("{}    {}pub {},\n",
                         comment("    ///", field.doc.empty() ? field.key : field.key + ": " + field.doc),
                         whole_attribute(field), type(field.type));
    };
    const std::string derive =
        fmt::format("{}#[derive(Clone, {}Debug, PartialEq, {}Deserialize, Serialize)]\n", comment("///", of.doc),
                    is_copy(of) ? "Copy, " : "", is_key(of) ? "Eq, Hash, PartialOrd, Ord, " : "");
    switch (of.kind) {
      case Definition::Kind::alias: return fmt::format("pub type {} = {};\n", of.name, type(of.fields[0].type));
      case Definition::Kind::words:
        return fmt::format("{}pub enum {} {{\n{}}}\n", derive, of.name, each(of.fields, "", word));
      case Definition::Kind::choice:
        return fmt::format("{}#[serde(untagged)]\npub enum {} {{\n{}}}\n", derive, of.name,
                           each(of.fields, "", choice));
      case Definition::Kind::tuple:
        // serde writes a struct of one unnamed field as that field, with no list around it.
        if (of.fields.size() == 1) return fmt::format("pub type {} = ({},);\n", of.name, type(of.fields[0].type));
        return fmt::format("{}pub struct {}(\n{});\n", derive, of.name, each(of.fields, "", item));
      case Definition::Kind::object: break;
    }
    return fmt::format(
        "{0}#[serde(remote = \"Self\", deny_unknown_fields)]\npub struct {1} {{\n{2}}}\nwire::object!({1});\n", derive,
        of.name, each(of.fields, "", [&](const Field& field) { return member(field); }));
  }

  std::string stub(const Method& method) const {
    const auto parameter = [&](const Field& arg) {
      return fmt::format(", {}: {}", identifier(arg.key),
                         arg.repeated ? fmt::format("Vec<{}>", type(arg.type)) : type(arg.type));
    };
    const std::string names = each(method.args, ", ", [](const Field& arg) { return identifier(arg.key); });
    return fmt::format("\n{}    pub fn {}(&mut self{}) -> Answer<{}> {{\n        wire::not_ported({})\n    }}\n",
                       comment("    //", method.doc), identifier(method.name), each(method.args, "", parameter),
                       type(method.result), method.args.size() == 1 ? names : fmt::format("({})", names));
  }

  std::string routes(const Method& method) const {
    return each(method.routes, "", [&](const Route& route) {
      const auto argument = [&](const Field& arg) -> std::string {
        if (!route.on.empty() && &arg == method.args.data()) return type(arg.type) + "::" + pascal_case(route.on);
        return arg.repeated ? "args.rest()?" : arg.type.only_whole ? "args.whole()?" : "args.read()?";
      };
      return fmt::format("            \"{}\"{} => wire::result(self.{}({})?),\n", route.op,
                         route.count < 0 ? "" : fmt::format(" if args.count == {}", route.count),
                         identifier(method.name), each(method.args, ", ", argument));
    });
  }

 private:
  static bool holds_only(const Definition& of, bool numbers_too) {
    for (const Field& field : of.fields) {
      const Type::Kind kind = (field.type.kind == Type::Kind::nullable ? field.type.inner[0] : field.type).kind;
      if (kind != Type::Kind::whole && kind != Type::Kind::boolean && (kind != Type::Kind::number || !numbers_too))
        return false;
    }
    return true;
  }
  static bool is_copy(const Definition& of) { return of.kind == Definition::Kind::words || holds_only(of, true); }
  static bool is_key(const Definition& of) { return of.kind == Definition::Kind::words || holds_only(of, false); }

  std::string member(const Field& field) const {
    std::vector<std::string> options;
    if (snake_case(field.key) != field.key) options.push_back(fmt::format("rename = \"{}\"", field.key));
    if (field.optional) options.emplace_back("default, skip_serializing_if = \"Option::is_none\"");
    if (field.type.only_whole) options.emplace_back("deserialize_with = \"wire::whole\"");
    return fmt::format("{}{}    pub {}: {},\n", comment("    ///", field.doc),
                       options.empty() ? "" : fmt::format("    #[serde({})]\n", conformance::joined(options, ", ")),
                       identifier(field.key), type(field.type));
  }

  std::string module_, own_;
};

std::string import_of(const std::string& module) { return fmt::format("use crate::{}_types;\n", module); }

std::string types(const Module& module) {
  const Writer writer(module, "");
  const std::string body = each(module.definitions, "\n", [&](const Definition& of) { return writer.definition(of); });
  return fmt::format(
      "//! The types of `{0}`, from spec/ops/{0}.json.\n\n{1}use crate::wire;\nuse serde::{{Deserialize, "
      "Serialize}};\n\n{2}",
      module.name, each(module.types_need, "", import_of), body);
}

std::string stubs(const Module& module) {
  const Writer writer(module, "types::");
  return fmt::format(R"({}
{}use crate::{}_types as types;
use crate::wire::{{self, Answer}};

pub struct Subject {{
    pub given: types::Given,
}}

impl Subject {{
    // Each case gets a new one. To refuse a `given` or a call: return wire::refuse("why")
    pub fn new(given: types::Given) -> Answer<Self> {{
        Ok(Self {{ given }})
    }}
{}}}

pub fn open(given: serde_json::Value) -> Answer<Box<dyn wire::Ops>> {{
    Ok(Box::new(Subject::new(wire::read(given)?)?))
}}

#[rustfmt::skip]
impl wire::Ops for Subject {{
    fn call(&mut self, op: &str, args: &mut wire::Args) -> Answer<serde_json::Value> {{
        match op {{
{}            _ => wire::not_ported(args),
        }}
    }}
}}
)",
                     comment("//!", module.doc), each(module.methods_need, "", import_of), module.name,
                     each(module.methods, "", [&](const Method& method) { return writer.stub(method); }),
                     each(module.methods, "", [&](const Method& method) { return writer.routes(method); }));
}

std::string imports(const std::vector<std::string>& with_stubs, const std::vector<std::string>& with_types) {
  return each(with_stubs, "",
              [](const std::string& module) { return fmt::format("pub mod {};\n", identifier(module)); }) +
         each(with_types, "", [](const std::string& module) { return fmt::format("pub mod {}_types;\n", module); });
}

std::string entry(const std::string& module) {
  return fmt::format("    (\"{}\", {}::open),\n", module, identifier(module));
}

}  // namespace

Language rust() {
  return {"rust", "src", "_types.rs", ".rs", "src/lib.rs", "cargo build --release", "target/release/adapter",
          types,  stubs, imports,     entry};
}

}  // namespace tycho::init
