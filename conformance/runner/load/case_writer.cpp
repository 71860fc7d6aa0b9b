#include "conformance/runner/load/case_writer.hpp"

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string list_text(const Value& items, std::string (*item_text)(const Value&), const std::string& indent,
                      const std::string& closing) {
  std::vector<std::string> lines;
  for (const Value& item : items.items()) lines.push_back("\n" + indent + item_text(item));
  return "[" + joined(lines, ",") + "\n" + closing;
}

std::string case_text(const Value& entry) {
  std::string text;
  for (const Member& member : entry.members()) {
    const bool own_line = member.key == "given" || member.key == "steps";
    text += text.empty() ? "{" : own_line ? ",\n " : ", ";
    text += to_json(member.key) + ": ";
    text += member.key == "steps" ? list_text(member.value, to_json, "  ", " ]") : to_json(member.value);
  }
  return text + "}";
}

}  // namespace

Value entry_for(const Case& test) {
  Value entry = object({{"id", test.id}, {"module", test.module}, {"rules", test.rules}});
  if (test.level == Level::lockstep) entry.set("level", "lockstep");
  if (!test.note.empty()) entry.set("note", test.note);
  Value steps = list();
  for (const Step& step : test.steps) {
    Value line = object({{"op", step.op}});
    if (step.args.size() > 0) line.set("args", step.args);
    if (step.fresh) line.set("fresh", true);
    if (step.given) line.set("given", *step.given);
    if (step.reuse) {
      Value reuse = object({{"step", step.reuse->step + 1}});
      line.set("reuse", step.reuse->altered.apply ? reuse.set("altered", step.reuse->altered.name) : reuse);
    }
    if (step.want) line.set("want", *step.want);
    if (!step.judge.is_null()) line.set("judge", step.judge);
    if (!step.tolerance.is_null() && (!step.want || is_picture(*step.want))) line.set("tolerance", step.tolerance);
    if (!step.mask.is_null()) line.set("mask", step.mask);
    if (!step.rules.empty()) line.set("rules", step.rules);
    steps.push(line);
  }
  return entry.set("given", test.given).set("steps", steps);
}

std::string format_case_file(const Value& document) {
  std::vector<std::string> parts;
  for (const Member& member : document.members()) {
    const bool is_cases = member.key == "cases";
    parts.push_back(to_json(member.key) + ": " +
                    (is_cases ? list_text(member.value, case_text, "", "]") : to_json(member.value)));
  }
  return "{" + joined(parts, ", ") + "}\n";
}

std::string format_cases(const std::vector<Value>& entries) {
  return format_case_file(object({{"format", case_file_format}, {"cases", entries}}));
}

Value store_pictures(const Value& value, const std::filesystem::path& case_file, const std::string& case_id) {
  return replace_marked(value, "$image", [&](const Value& picture) {
    const std::string name = "want/" + file_name_for(case_id) + "." + digest_of(to_json(picture)).substr(0, 8) + ".png";
    const std::filesystem::path file = case_file.parent_path() / name;
    if (!std::filesystem::exists(file)) write_file(file, encode_png(picture_from(picture)));
    return object({{"$png", name}});
  });
}

void save_cases(const std::vector<Case>& cases, const std::filesystem::path& path) {
  std::vector<Value> entries;
  for (const Case& test : cases) entries.push_back(store_pictures(entry_for(test), path, test.id));
  write_file(path, format_cases(entries));
}

std::string fingerprint_of(const std::vector<Case>& cases) {
  std::string text;
  for (const Case& test : cases) text += to_json(entry_for(test).erase("id").erase("note").erase("rules"));
  return digest_of(text).substr(0, 8);
}

}  // namespace tycho::conformance
