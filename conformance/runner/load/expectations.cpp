#include "conformance/runner/load/expectations.hpp"

#include <fmt/format.h>

#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// Format 2 only adds keys, so one reader serves both.
constexpr int expectations_format = 2;

Status failure_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Status status :
       {Status::failed, Status::unsupported, Status::crashed, Status::timeout, Status::protocol}) {
    if (name_of(status) == name) return status;
    names.push_back(name_of(status));
  }
  throw BadValue(unknown_name("status", name, names));
}

std::string text_in(const Value& item, const char* key) { return item.has(key) ? item.text(key) : ""; }

ListedCause read_cause(const Value& item) {
  require_keys(item, {"status", "witness"}, {"op", "place", "rule", "pin", "reason"}, "cause: ");
  require_keys(item["witness"], {"steps"}, {"given"}, "witness: ");
  return {{failure_named(item.text("status")), text_in(item, "op"), text_in(item, "place"), text_in(item, "rule")},
          text_in(item, "pin"),
          text_in(item, "reason"),
          item["witness"]};
}

Listed read_entry(const Value& item, const std::vector<std::string>& keys) {
  require_keys(item, {"id"}, keys);
  if (item.text("id").empty()) throw BadValue("its id is empty");
  Listed entry{.pin = text_in(item, "pin"), .file = text_in(item, "file"), .reason = text_in(item, "reason")};
  if (item.has("status")) entry.status = failure_named(item.text("status"));
  if (item.has("step") && item.integer("step") < 1) throw BadValue("steps are counted from 1");
  if (item.has("step")) entry.step = item.integer("step");
  if (!item.has("causes")) return entry;
  if (item.list("causes").empty()) throw BadValue("it has no cause left, so delete the whole entry");
  for (const Value& cause : item.list("causes")) entry.causes.push_back(read_cause(cause));
  return entry;
}

Expectations::List read_list(const Value& document, const char* name, const std::vector<std::string>& keys) {
  Expectations::List entries;
  if (!document.has(name)) return entries;
  for (const Value& item : document.list(name)) {
    try {
      Listed entry = read_entry(item, keys);
      if (!entries.emplace(item.text("id"), std::move(entry)).second) throw BadValue("it is listed twice");
    } catch (const BadValue& error) {
      throw BadValue(
          fmt::format("{}, entry {} ({}): {}", name, entries.size() + 1, to_brief_json(item["id"], 100), error.what()));
    }
  }
  return entries;
}

// An object's text, less its empty parts, and open for one more member.
std::string opening_of(std::vector<Member> members) {
  std::erase_if(members, [](const Member& member) { return member.value.is_null() || member.value == Value(""); });
  std::string text = to_json(Value(std::move(members)));
  text.pop_back();
  return text;
}

// The witness has a line of its own, so that the rest can be read.
std::string cause_text(const ListedCause& listed) {
  const Cause& cause = listed.cause;
  return "\n    " +
         opening_of({{"status", name_of(cause.status)},
                     {"op", cause.op},
                     {"place", cause.place},
                     {"rule", cause.rule},
                     {"pin", listed.pin},
                     {"reason", listed.reason}}) +
         ",\n     \"witness\":" + to_json(listed.witness) + "}";
}

std::string list_text(const Expectations::List& entries) {
  std::vector<std::string> lines;
  for (const auto& [id, entry] : entries) {
    std::vector<std::string> causes;
    for (const ListedCause& cause : entry.causes) causes.push_back(cause_text(cause));
    lines.push_back("\n  " +
                    opening_of({{"id", id},
                                {"status", entry.status ? name_of(*entry.status) : ""},
                                {"step", entry.step},
                                {"pin", entry.pin},
                                {"file", entry.file},
                                {"reason", entry.reason}}) +
                    (causes.empty() ? "}" : ",\"causes\":[" + joined(causes, ",") + "]}"));
  }
  return "[" + joined(lines, ",") + (lines.empty() ? "]" : "\n ]");
}

}  // namespace

Expectations read_expectations(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  if (text.empty()) return {};
  try {
    const Value document = parse_json(text);
    require_format(document, expectations_format);
    require_keys(document, {"format"}, {"note", "cases", "properties"});
    return {document["note"], read_list(document, "cases", {"status", "step", "pin", "file", "reason"}),
            read_list(document, "properties", {"status", "step", "causes", "reason"})};
  } catch (const Refusal& error) {
    throw CannotRun(fmt::format("{}: {}", path.string(), error.what()));
  }
}

std::string format_expectations(const Expectations& expectations) {
  const std::string note = expectations.note.is_null() ? "" : ", \"note\": " + to_json(expectations.note);
  return fmt::format("{{\"format\": {}{},\n \"cases\": {},\n \"properties\": {}}}\n", expectations_format, note,
                     list_text(expectations.cases), list_text(expectations.properties));
}

}  // namespace tycho::conformance
