#include "conformance/runner/load/interface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

using Kind = Shape::Kind;

constexpr int interface_format = 1;

const std::map<std::string, Kind> plain_types{
    {"any", Kind::any},         {"null", Kind::null},         {"boolean", Kind::boolean}, {"number", Kind::number},
    {"integer", Kind::integer}, {"long", Kind::long_integer}, {"string", Kind::text},     {"picture", Kind::picture}};

// Its checks throw BadValue. `module` is the one whose file the text stands in.
class InterfaceReader {
 public:
  explicit InterfaceReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Interface read(const std::string& module) {
    const Value& file = document(module);
    Interface declared{
        .pages = texts_in(file, "pages"), .uses = texts_in(file, "uses"), .given = named(module, "given")};
    if (file.has("types")) {
      for (const Member& type : file["types"].members()) named(module, type.key);
    }
    for (const Value& entry : file.list("ops")) {
      place = ", op " + to_brief_json(entry["name"], 60);
      Op op = read_op(module, entry);
      for (const std::string& target : entry.has("on") ? texts_in(entry, "on") : std::vector<std::string>{""}) {
        op.name = target.empty() ? entry.text("name") : target + "." + entry.text("name");
        if (declared.op(op.name)) throw BadValue("it is declared twice");
        declared.ops.push_back(op);
      }
    }
    return declared;
  }

  std::string place;

 private:
  const Value& document(const std::string& module) {
    Value& file = documents_[module];
    if (!file.is_null()) return file;
    file = parse_json(read_text(folder_ / (module + ".json")));
    require_format(file, interface_format);
    require_keys(file, {"format", "module", "pages", "given", "ops"}, {"types", "uses"});
    if (file.text("module") != module) throw BadValue("\"module\" is not the file's name");
    return file;
  }

  Op read_op(const std::string& module, const Value& entry) {
    require_keys(entry, {"name", entry.has("forms") ? "forms" : "args", "result", "rules"}, {"on", "doc"});
    Op op{.rules = texts_in(entry, "rules"), .result = shape(module, entry["result"])};
    for (const Value& form : entry.has("forms") ? entry.list("forms") : std::vector<Value>(1, entry["args"]))
      op.forms.push_back(with_fields(module, Kind::tuple, form));
    return op;
  }

  Shape named(const std::string& module, const std::string& name) {
    if (const auto plain = plain_types.find(name); plain != plain_types.end()) return {plain->second};
    if (const std::size_t dot = name.find('.'); dot != std::string::npos)
      return named(name.substr(0, dot), name.substr(dot + 1));
    const Value& file = document(module);
    if (name != "given" && !file["types"].has(name)) throw BadValue(unknown_name("type", name, {}));
    if (contains(open_, module + "." + name)) throw BadValue(fmt::format("the type {} holds itself", name));
    open_.push_back(module + "." + name);
    Shape found =
        name == "given" ? with_fields(module, Kind::object, file["given"]) : shape(module, file["types"][name]);
    open_.pop_back();
    return found;
  }

  Shape shape(const std::string& module, const Value& type) {
    if (type.is_text()) return named(module, type.as_text());
    require_keys(type, {}, {"words", "const", "list", "map", "tuple", "object", "oneOf"}, "type: ");
    if (type.size() != 1) throw BadValue("a type has one key, not " + to_brief_json(type, 80));
    const auto& [form, inner] = type.members()[0];
    if (form == "words") return {Kind::constant, inner.items()};
    if (form == "const") return {Kind::constant, std::vector<Value>(1, inner)};
    if (form == "tuple" || form == "object")
      return with_fields(module, form == "tuple" ? Kind::tuple : Kind::object, inner);
    Shape outer{form == "list" ? Kind::list : form == "map" ? Kind::map : Kind::one_of};
    for (const Value& part : outer.kind == Kind::one_of ? inner.items() : std::vector<Value>(1, inner))
      outer.fields.push_back({.shape = shape(module, part)});
    return outer;
  }

  Shape with_fields(const std::string& module, Kind kind, const Value& entries) {
    Shape outer{kind};
    for (const Value& entry : entries.items()) {
      require_keys(entry, {"name", "type"}, {"optional", "repeated", "doc"}, "field: ");
      Field field{entry.text("name"), shape(module, entry["type"]), entry.boolean("optional", false),
                  entry.boolean("repeated", false)};
      if (field.repeated && (kind != Kind::tuple || outer.fields.size() + 1 < entries.size()))
        throw BadValue(field.name + ": only the last of a tuple or of the arguments can be repeated");
      if (kind == Kind::tuple && !field.optional && !outer.fields.empty() && outer.fields.back().optional)
        throw BadValue(field.name + ": what follows an optional one must be optional");
      outer.fields.push_back(std::move(field));
    }
    return outer;
  }

  std::filesystem::path folder_;
  std::map<std::string, Value> documents_;
  std::vector<std::string> open_;  // The named types that are being read.
};

}  // namespace

bool Shape::declares(std::string_view name) const {
  return std::ranges::any_of(fields,
                             [&](const Field& field) { return field.name == name || field.shape.declares(name); });
}

const Op* Interface::op(std::string_view name) const {
  const auto found = std::ranges::find(ops, name, &Op::name);
  return found == ops.end() ? nullptr : &*found;
}

std::vector<std::string> Interface::op_names() const {
  std::vector<std::string> names;
  for (const Op& each : ops) names.push_back(each.name);
  return names;
}

Interface read_interface(const std::filesystem::path& folder, const std::string& module) {
  InterfaceReader reader(folder);
  try {
    return reader.read(module);
  } catch (const Refusal& error) {
    throw CannotRun(fmt::format("{}{}: {}", (folder / (module + ".json")).string(), reader.place, error.what()));
  }
}

}  // namespace tycho::conformance
