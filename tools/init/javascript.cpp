#include <fmt/format.h>

#include <utility>

#include "tools/init/language.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

std::string identifier(const std::string& key) {
  const char* keywords =
      "arguments await break case catch class const continue default delete do else enum export extends finally for "
      "function if import in let new return static super switch this throw try typeof var void while with yield";
  return is_among(key, keywords) ? key + "_" : key;
}

// A rule's own "*/" would end the comment.
std::string doc_lines(const char* prefix, std::string text) {
  for (std::size_t at = text.find("*/"); at != std::string::npos; at = text.find("*/", at)) text.insert(at + 1, " ");
  return comment(prefix, text);
}

// Each type is written twice: in JSDoc, and as the function that reads it from the wire.
class Writer {
 public:
  // `own` stands before the names of the module's own types.
  Writer(const Module& module, std::string own) : module_(module.name), own_(std::move(own)) {}

  std::string type(const Type& of) const {
    switch (of.kind) {
      case Type::Kind::any: return "unknown";
      case Type::Kind::nothing: return "void";
      case Type::Kind::boolean: return "boolean";
      case Type::Kind::number:
      case Type::Kind::whole: return "number";
      case Type::Kind::text: return "string";
      case Type::Kind::picture: return "wire.Picture";
      case Type::Kind::list: return fmt::format("Array<{}>", type(of.inner[0]));
      case Type::Kind::map: return fmt::format("Map<string, {}>", type(of.inner[0]));
      case Type::Kind::nullable: return type(of.inner[0]) + " | null";
      case Type::Kind::named: break;
    }
    return scope(of) + of.name;
  }

  std::string reader(const Type& of) const {
    switch (of.kind) {
      case Type::Kind::any:
      case Type::Kind::nothing: return "read.any";
      case Type::Kind::boolean: return "read.boolean";
      case Type::Kind::number: return "read.number";
      case Type::Kind::whole: return "read.whole";
      case Type::Kind::text: return "read.text";
      case Type::Kind::picture: return "read.picture";
      case Type::Kind::list: return fmt::format("read.list({})", reader(of.inner[0]));
      case Type::Kind::map: return fmt::format("read.map({})", reader(of.inner[0]));
      case Type::Kind::nullable: return fmt::format("read.nullable({})", reader(of.inner[0]));
      case Type::Kind::named: break;
    }
    return fmt::format("{}read{}", scope(of), of.name);
  }

  std::string definition(const Definition& of) const {
    const auto word = [](const Field& field) { return fmt::format("\"{}\"", field.key); };
    const auto type_of = [&](const Field& field) { return type(field.type); };
    const auto reader_of = [&](const Field& field) { return field_reader(field); };
    const auto item = [&](const Field& field) { return fmt::format("{}: {}", field.key, type(field.type)); };
    const auto brief = [&](const std::string& spelled, const std::string& read) {
      return fmt::format("/** @typedef {{{1}}} {0} */\nexport const read{0} = {2};\n", of.name, spelled, read);
    };
    const std::string readers = each(of.fields, ", ", reader_of);
    switch (of.kind) {
      case Definition::Kind::alias: return brief(type(of.fields[0].type), readers);
      case Definition::Kind::words:
        return brief(each(of.fields, " | ", word), fmt::format("read.words({})", each(of.fields, ", ", word)));
      case Definition::Kind::choice:
        return brief(each(of.fields, " | ", type_of), fmt::format("read.oneOf({})", readers));
      case Definition::Kind::tuple:
        return brief(fmt::format("[{}]", each(of.fields, ", ", item)), fmt::format("read.tuple({})", readers));
      case Definition::Kind::object: break;
    }
    if (of.fields.empty()) return brief("Record<string, never>", "read.object({})");
    const auto property = [&](const Field& field) {
      return doc_lines(" *", fmt::format("@property {} {}", tag(field, field.key), field.doc));
    };
    const auto member = [&](const Field& field) { return fmt::format("  {}: {},\n", field.key, field_reader(field)); };
    return fmt::format("/**\n * @typedef {{object}} {0}\n{1} */\nexport const read{0} = read.object({{\n{2}}});\n",
                       of.name, each(of.fields, "", property), each(of.fields, "", member));
  }

  std::string stub(const Method& method) const {
    const auto param = [&](const Field& arg) { return fmt::format("   * @param {}\n", tag(arg, identifier(arg.key))); };
    const auto name = [](const Field& arg) { return (arg.repeated ? "..." : "") + identifier(arg.key); };
    return fmt::format(
        "\n  /**\n{}{}   * @returns {{{}}}\n   */\n  {}({}) {{\n    throw new wire.Unsupported();\n  }}\n",
        doc_lines("   *", method.doc), each(method.args, "", param), type(method.result), method.name,
        each(method.args, ", ", name));
  }

  std::string routes(const Method& method) const {
    const std::string readers = each(method.args, ", ", [&](const Field& arg) { return field_reader(arg); });
    const bool repeats = !method.args.empty() && method.args.back().repeated;
    return each(method.routes, "", [&](const Route& route) {
      return fmt::format("    \"{}\": {{ method: Subject.prototype.{}, args: [{}]{}{} }},\n", route.key(), method.name,
                         readers, route.on.empty() ? "" : fmt::format(", on: \"{}\"", route.on),
                         repeats ? ", repeats: true" : "");
    });
  }

 private:
  std::string scope(const Type& of) const { return of.module == module_ ? own_ : of.module + "Types."; }

  // What is left out is undefined, not null, so that default values apply.
  std::string field_reader(const Field& field) const {
    return field.optional && !field.repeated ? fmt::format("read.optional({})", reader(field.type.inner[0]))
                                             : reader(field.type);
  }

  std::string tag(const Field& field, const std::string& name) const {
    if (field.repeated) return fmt::format("{{...{}}} {}", type(field.type), name);
    if (field.optional) return fmt::format("{{{}}} [{}]", type(field.type.inner[0]), name);
    return fmt::format("{{{}}} {}", type(field.type), name);
  }

  std::string module_, own_;
};

std::string import_of(const std::string& module) {
  return fmt::format("import * as {0}Types from \"./{0}_types.mjs\";\n", module);
}

std::string types(const Module& module) {
  const Writer writer(module, "");
  const std::string body = each(module.definitions, "\n", [&](const Definition& of) { return writer.definition(of); });
  return fmt::format(
      "// The types of `{0}`, from spec/ops/{0}.json.\n\n{1}import * as read from \"./read.mjs\";\n{2}\n{3}",
      module.name, each(module.types_need, "", import_of),
      body.find("wire.") == std::string::npos ? "" : "import * as wire from \"./wire.mjs\";\n", body);
}

std::string stubs(const Module& module) {
  const Writer writer(module, "types.");
  return fmt::format(R"({}
{}import * as types from "./{}_types.mjs";
import * as read from "./read.mjs";
import * as wire from "./wire.mjs";

export class Subject {{
  /**
   * Each case gets a new one. To refuse a `given` or a call: throw new wire.Refused("why")
   * @param {{types.Given}} given
   */
  constructor(given) {{
    this.given = given;
  }}
{}}}

/** @type {{wire.Module}} */
export default {{
  open: (given) => new Subject(given),
  given: types.readGiven,
  ops: {{
{}  }},
}};
)",
                     comment("//", module.doc), each(module.methods_need, "", import_of), module.name,
                     each(module.methods, "", [&](const Method& method) { return writer.stub(method); }),
                     each(module.methods, "", [&](const Method& method) { return writer.routes(method); }));
}

std::string imports(const std::vector<std::string>& with_stubs, const std::vector<std::string>& /*with_types*/) {
  return each(with_stubs, "",
              [](const std::string& module) { return fmt::format("import {0} from \"./port/{0}.mjs\";\n", module); });
}

std::string entry(const std::string& module) { return fmt::format("  {},\n", module); }

}  // namespace

Language javascript() {
  return {"javascript",       "port", "_types.mjs", ".mjs",  "adapter.mjs", "",
          "node adapter.mjs", types,  stubs,        imports, entry};
}

}  // namespace tycho::init
