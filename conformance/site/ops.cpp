#include "conformance/site/ops.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::site {
namespace {

using conformance::joined;
using conformance::Value;

std::string type_anchor(const std::string& name) { return "type-" + name; }
std::string page_of_ops(const std::string& module) { return "ops/" + module + ".html"; }

// It reads the file itself, since an Interface has lost the names of types and the docs. The suite has checked it.
class OpsWriter {
 public:
  OpsWriter(Page& page, const conformance::Module& module)
      : page_(page),
        module_(module),
        file_(conformance::parse_json(
            conformance::read_text(conformance::shipped_folder("spec") / "ops" / (module.name + ".json")))) {}

  void write() {
    page_.open_section("given", "Given");
    add_entry(type_anchor("given"), "<b>given</b> = {" + fields(file_["given"]) + "}");
    page_.open_section("ops", "Ops");
    for (const Value& op : file_.list("ops")) {
      if (!op.has("on")) add_op(op.text("name"), op);
      for (std::size_t index = 0; index < op["on"].size(); ++index)
        add_op(op["on"].text(index) + "." + op.text("name"), op);
    }
    if (file_["types"].size() == 0) return;
    page_.open_section("types", "Types");
    for (const auto& [name, shape] : file_["types"].members())
      add_entry(type_anchor(name), "<b>" + escaped(name) + "</b> = " + type(shape));
  }

 private:
  void add_entry(const std::string& anchor, const std::string& signature, const std::string& last = "") {
    page_.body += fmt::format("<article id=\"{}\"><pre>{}</pre>{}{}</article>\n", escaped(anchor), signature,
                              std::exchange(docs_, ""), last);
  }

  void add_op(const std::string& name, const Value& op) {
    const std::string doc = op.has("doc") ? op.text("doc") : "";
    if (!doc.empty()) docs_ = "<p>" + page_.text(doc) + "</p>";
    const std::string result = type(op["result"]);
    std::vector<std::string> forms;
    for (const Value& args : op.has("forms") ? op.list("forms") : std::vector<Value>(1, op["args"]))
      forms.push_back(fmt::format("<b>{}</b>({}) → {}", escaped(name), fields(args), result));
    const std::vector<std::string>& rules = module_.declared.op(name)->rules;
    add_entry("op-" + name, joined(forms, "\n"), "<p>Rules: " + page_.rule_links(rules) + "</p>");
    page_.entries.push_back({"op", module_.name + " " + name, op_url(module_.name, name), doc});
  }

  std::string fields(const Value& all) {
    std::vector<std::string> parts;
    for (const Value& field : all.items()) {
      const std::string& name = field.text("name");
      parts.push_back(fmt::format("{}{}{}: {}", field.boolean("repeated", false) ? "…" : "", escaped(name),
                                  field.boolean("optional", false) ? "?" : "", type(field["type"])));
      if (field.has("doc")) docs_ += "<p>" + code(name) + ": " + page_.text(field.text("doc")) + "</p>";
    }
    return joined(parts, ", ");
  }

  std::string named_type(const std::string& name) const {
    const std::size_t dot = name.find('.');
    if (dot != std::string::npos)
      return page_.link(url_of(page_of_ops(name.substr(0, dot)), type_anchor(name.substr(dot + 1))), escaped(name));
    const bool is_own = name == "given" || file_["types"].has(name);
    return is_own ? page_.link(url_of(page_.path, type_anchor(name)), escaped(name)) : "<i>" + escaped(name) + "</i>";
  }

  std::string type(const Value& shape) {
    if (shape.is_text()) return named_type(shape.as_text());
    const auto& [form, inner] = shape.members()[0];
    if (form == "const") return escaped(conformance::to_json(inner));
    if (form == "tuple") return "[" + fields(inner) + "]";
    if (form == "object") return "{" + fields(inner) + "}";
    if (form == "list" || form == "map") return "<i>" + form + "</i>&lt;" + type(inner) + ">";
    std::vector<std::string> choices;
    for (const Value& choice : inner.items())
      choices.push_back(form == "words" ? escaped(conformance::to_json(choice)) : type(choice));
    return joined(choices, " | ");
  }

  Page& page_;
  const conformance::Module& module_;
  Value file_;
  std::string docs_;  // Of the fields that were written since the last entry.
};

}  // namespace

std::string op_url(const std::string& module, const std::string& op) {
  return url_of(page_of_ops(module), op.empty() ? "" : "op-" + op);
}

Page ops_page(const conformance::Suite& suite, const conformance::Module& module) {
  Page page = titled_page(suite, page_of_ops(module.name), "The ops of " + module.name);
  std::vector<std::string> meanings;
  meanings.reserve(module.declared.pages.size());
  for (const std::string& file : module.declared.pages)
    meanings.push_back(page.link(url_of(page_of_spec_file(file)), code(file)));
  const std::string source = "ops/" + module.name + ".json";
  page.body += fmt::format(
      "<p>As {} declares them, in {}. <code>?</code> marks what is optional, and <code>…</code> what may be repeated. "
      "For their meanings, see {}.</p>\n",
      page.link(url_of(page_of_spec_file(source)), code(source)), page.link("ops/index.html", "this format"),
      joined(meanings, ", "));
  OpsWriter(page, module).write();
  return page;
}

}  // namespace tycho::site
