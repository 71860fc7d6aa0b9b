#include "tools/init/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

using conformance::joined;
using conformance::texts_in;
using conformance::Value;
using Kind = Type::Kind;

const std::map<std::string, Kind> plain_types{
    {"any", Kind::any},       {"null", Kind::nothing}, {"boolean", Kind::boolean}, {"number", Kind::number},
    {"integer", Kind::whole}, {"long", Kind::whole},   {"string", Kind::text},     {"picture", Kind::picture}};

// The suite has checked these files already.
Value declaration_of(const std::string& module) {
  return conformance::parse_json(conformance::read_text(conformance::shipped_folder("spec/ops") / (module + ".json")));
}

Type wrapped(Kind kind, const Type& inner) { return {.kind = kind, .inner = {inner}, .only_whole = inner.only_whole}; }

std::vector<std::string> words_of(const Value& type) {
  return type.has("const") ? std::vector{type.text("const")} : texts_in(type, "words");
}

const Value& parts_of(const Value& type) { return type.has("tuple") ? type["tuple"] : type["object"]; }

// What tells one of several choices from the rest: its type's name, its tag, or a key that not all of them have.
std::string label_of(const Value& choice, const std::vector<Value>& all) {
  if (choice.is_text()) return pascal_case(choice.as_text());
  if (choice.has("list")) return label_of(choice["list"], {}) + "List";
  if (choice.has("map")) return label_of(choice["map"], {}) + "Map";
  if (parts_of(choice).is_null()) return "Word";
  const auto is_shared = [&](const Value& part) {
    return std::ranges::all_of(all, [&](const Value& other) {
      return parts_of(other).is_list() && std::ranges::any_of(parts_of(other).items(), [&](const Value& its) {
               return its["name"] == part["name"];
             });
    });
  };
  for (const Value& part : parts_of(choice).items()) {
    if (!is_shared(part)) return pascal_case(part.text("name"));
    if (const auto tags = words_of(part["type"]); !tags.empty()) return pascal_case(joined(tags, " or "));
  }
  return "Plain";
}

class ModuleReader {
 public:
  ModuleReader(const conformance::Suite& suite, const std::string& name)
      : suite_(suite), file_(declaration_of(name)), module_{.name = name} {}

  Module read() {
    module_.doc = fmt::format("The ops of `{0}`. Its rules begin in spec/{1}, and `tycho spec {0}` lists them.",
                              module_.name, texts_in(file_, "pages").at(0));
    if (file_.has("types")) {
      for (const auto& type : file_["types"].members()) named(type.key);
    }
    named("given");
    for (const Value& op : file_.list("ops")) {
      for (const Value& form : op.has("forms") ? op.list("forms") : std::vector<Value>(1, op["args"]))
        module_.methods.push_back(method(op, form));
    }
    for (const Definition& definition : module_.definitions) {
      for (const Field& field : definition.fields) note_modules(field.type, module_.types_need);
    }
    for (const Method& each : module_.methods) {
      for (const Field& arg : each.args) note_modules(arg.type, module_.methods_need);
      note_modules(each.result, module_.methods_need);
    }
    return module_;
  }

 private:
  void note_modules(const Type& type, std::set<std::string>& modules) const {
    if (type.kind == Kind::named && type.module != module_.name) modules.insert(type.module);
    for (const Type& inner : type.inner) note_modules(inner, modules);
  }

  Method method(const Value& op, const Value& form) {
    const std::string& name = op.text("name");
    const int count = op.has("forms") ? static_cast<int>(form.size()) : -1;
    Method made{.name = camel_case(count < 0 ? name : fmt::format("{} {}", name, count))};
    made.args = fields(form, pascal_case(made.name));
    made.result = type(op["result"], pascal_case(made.name) + "Result");
    if (op.has("on")) made.args.insert(made.args.begin(), Field{"on", target(op["on"])});
    for (const std::string& on : texts_in(op, "on")) made.routes.push_back({fmt::format("{}.{}", on, name), on, count});
    if (made.routes.empty()) made.routes.push_back({name, "", count});

    made.doc = fmt::format("`{}`{}.", name, count < 0 ? "" : fmt::format(" with {} arguments", count));
    if (op.has("doc")) made.doc += " " + op.text("doc");
    for (const Field& arg : made.args) {
      if (!arg.doc.empty()) made.doc += fmt::format("\n`{}`: {}", arg.key, arg.doc);
    }
    for (const std::string& id : texts_in(op, "rules")) {
      const conformance::Rule& rule = *suite_.rule(id);
      made.doc +=
          fmt::format("\n\n[{}] {}{}", id, rule.level == conformance::Level::must ? "" : "(lockstep) ", rule.claim);
    }
    return made;
  }

  // Ops on the same things share one type.
  Type target(const Value& on) {
    const auto [place, is_new] = targets_.try_emplace(conformance::to_json(on));
    if (is_new) {
      place->second = type(protocol::object({{"words", on}}),
                           targets_.size() == 1 ? "Target" : fmt::format("Target{}", targets_.size()));
    }
    return place->second;
  }

  Type named(const std::string& name) {
    if (const auto plain = plain_types.find(name); plain != plain_types.end())
      return {.kind = plain->second, .only_whole = plain->second == Kind::whole};
    if (const std::size_t dot = name.find('.'); dot != std::string::npos)
      return ModuleReader(suite_, name.substr(0, dot)).named(name.substr(dot + 1));
    if (const auto known = named_.find(name); known != named_.end()) return known->second;
    const std::string spelled = pascal_case(name);
    Type found = type(name == "given" ? protocol::object({{"object", file_["given"]}}) : file_["types"][name], spelled);
    if (found.name != spelled || found.module != module_.name)
      found = define({Definition::Kind::alias, spelled, {Field{.type = found}}});
    return named_[name] = found;
  }

  // `name` is for a type that needs one, and has none.
  Type type(const Value& declared, const std::string& name) {
    if (declared.is_text()) return named(declared.as_text());
    if (declared.has("list")) return wrapped(Kind::list, type(declared["list"], name + "Item"));
    if (declared.has("map")) return wrapped(Kind::map, type(declared["map"], name + "Item"));
    if (declared.has("oneOf")) return choice(declared.list("oneOf"), name);
    if (declared.has("object")) return define({Definition::Kind::object, name, fields(declared["object"], name)});
    if (declared.has("tuple")) {
      const std::vector<Field> items = fields(declared["tuple"], name);
      if (std::ranges::any_of(items, [](const Field& item) { return item.optional || item.repeated; }))
        throw conformance::CannotRun(fmt::format("{}: init has no form for a tuple of varying length", name));
      return define({Definition::Kind::tuple, name, items});
    }
    Definition words{Definition::Kind::words, name};
    for (const std::string& word : words_of(declared)) words.fields.push_back({word});
    return define(words);
  }

  Type choice(std::vector<Value> choices, const std::string& name) {
    if (std::erase(choices, Value("null")) > 0) return wrapped(Kind::nullable, choice(choices, name));
    if (choices.size() == 1) return type(choices[0], name);
    Definition made{Definition::Kind::choice, name};
    for (const Value& each : choices) {
      const std::string label = label_of(each, choices);
      made.fields.push_back({label, type(each, name + label)});
    }
    if (std::ranges::count_if(choices, [](const Value& each) { return each.has("list"); }) > 1) {
      made.doc =
          "A list is read as the first choice that it fits, even where it is empty or a later one has the same keys. "
          "Where you know which is meant, the wire's `recast` makes it that.";
    }
    return define(made);
  }

  std::vector<Field> fields(const Value& declared, const std::string& owner) {
    std::vector<Field> all;
    for (const Value& entry : declared.items()) {
      Field field{entry.text("name"), type(entry["type"], owner + pascal_case(entry.text("name"))),
                  entry.boolean("optional", false), entry.boolean("repeated", false),
                  entry.has("doc") ? entry.text("doc") : ""};
      if (field.optional && !field.repeated && field.type.kind != Kind::nullable)
        field.type = wrapped(Kind::nullable, field.type);
      all.push_back(std::move(field));
    }
    return all;
  }

  Type define(const Definition& definition) {
    if (std::ranges::count(module_.definitions, definition.name, &Definition::name) > 0)
      throw conformance::CannotRun(fmt::format("two types of {} would be named {}", module_.name, definition.name));
    module_.definitions.push_back(definition);
    return {.kind = Kind::named,
            .module = module_.name,
            .name = definition.name,
            .only_whole = definition.kind == Definition::Kind::alias && definition.fields[0].type.only_whole};
  }

  const conformance::Suite& suite_;
  Value file_;
  Module module_;
  std::map<std::string, Type> named_, targets_;
};

}  // namespace

Module read_module(const conformance::Suite& suite, const std::string& name) {
  return ModuleReader(suite, name).read();
}

}  // namespace tycho::init
