#include "conformance/runner/load/expectations.hpp"

#include <fmt/core.h>

#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

constexpr int expectations_format = 1;

Status failure_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Status status :
       {Status::failed, Status::unsupported, Status::crashed, Status::timeout, Status::protocol}) {
    if (name_of(status) == name) return status;
    names.push_back(name_of(status));
  }
  throw BadValue(unknown_name("status", name, names));
}

std::string failure_text(std::optional<Status> status, std::optional<std::size_t> step) {
  return (status ? name_of(*status) : "failing") + (step ? fmt::format(" at step {}", *step) : "");
}

}  // namespace

Expectations::Expectations(std::filesystem::path path, List list, bool rewriting)
    : path_(std::move(path)), list_(list), rewriting_(rewriting) {
  if (!std::filesystem::exists(path_)) {
    if (rewriting) return;
    throw CannotRun(fmt::format("there is no expectations file {}; add --update-expect to write it", path_.string()));
  }
  const std::string text = read_text(path_);
  if (rewriting && text.empty()) return;
  try {
    const Value document = parse_json(text);
    require_format(document, expectations_format);
    require_keys(document, {"format"}, {"note", "cases", "properties"});
    note_ = document["note"];
    cases_ = read_list(document, "cases");
    properties_ = read_list(document, "properties");
    as_read_ = own();
  } catch (const Refusal& error) {
    throw CannotRun(fmt::format("{}: {}", path_.string(), error.what()));
  }
}

Expectations::Entries Expectations::read_list(const Value& document, const char* key) {
  Entries entries;
  if (!document.has(key)) return entries;
  for (const Value& item : document.list(key)) {
    try {
      require_keys(item, {"id"}, {"status", "step", "reason"});
      Entry entry{.reason = item.has("reason") ? item.text("reason") : ""};
      if (item.has("status")) entry.status = failure_named(item.text("status"));
      if (item.has("step") && item.integer("step") < 1) throw BadValue("steps are counted from 1");
      if (item.has("step")) entry.step = item.integer("step");
      if (!entries.emplace(item.text("id"), entry).second) throw BadValue("it is listed twice");
    } catch (const BadValue& error) {
      throw BadValue(
          fmt::format("{}, entry {} ({}): {}", key, entries.size() + 1, to_brief_json(item["id"], 100), error.what()));
    }
  }
  return entries;
}

void Expectations::apply(Outcome& outcome) {
  // A generated case fails at a step that depends on the seed.
  const std::optional<std::size_t> step = list_ == List::cases ? outcome.step : std::nullopt;
  if (rewriting_ && outcome.found == Status::passed) own().erase(outcome.id);
  if (rewriting_ && outcome.found != Status::passed) {
    Entry& entry = own()[outcome.id];
    entry = {outcome.found, step, entry.reason};
  }

  const auto listed = own().find(outcome.id);
  if (listed == own().end()) return;
  const Entry& entry = listed->second;
  outcome.reason = entry.reason;
  const std::string was = "it is listed as " + failure_text(entry.status, entry.step);
  if (outcome.found == Status::passed) {
    outcome.status = Status::unexpected_pass;
    outcome.surprise = was + ", and now passes";
  } else if (entry.status.value_or(outcome.found) != outcome.found || (entry.step && entry.step != step)) {
    outcome.surprise = was + ", and is now " + failure_text(outcome.found, step);
  } else {
    outcome.status = Status::expected;
  }
}

std::vector<std::string> Expectations::stale(const std::set<std::string>& existing) {
  if (rewriting_) std::erase_if(own(), [&](const auto& entry) { return !existing.contains(entry.first); });
  std::vector<std::string> gone;
  for (const auto& [id, entry] : own()) {
    if (!existing.contains(id)) gone.push_back(id);
  }
  return gone;
}

std::string Expectations::list_text(const Entries& entries) {
  std::vector<std::string> lines;
  for (const auto& [id, entry] : entries) {
    Value item = object({{"id", id}});
    if (entry.status) item.set("status", name_of(*entry.status));
    if (entry.step) item.set("step", *entry.step);
    if (!entry.reason.empty()) item.set("reason", entry.reason);
    lines.push_back("\n  " + to_json(item));
  }
  return "[" + joined(lines, ",") + (lines.empty() ? "]" : "\n ]");
}

std::string Expectations::save() const {
  const Entries& now = list_ == List::cases ? cases_ : properties_;
  if (now == as_read_ && std::filesystem::exists(path_) && std::filesystem::file_size(path_) > 0)
    return path_.string() + " is up to date";
  const std::string note = note_.is_null() ? "" : ", \"note\": " + to_json(note_);
  write_file(path_, fmt::format("{{\"format\": {}{},\n \"cases\": {},\n \"properties\": {}}}\n", expectations_format,
                                note, list_text(cases_), list_text(properties_)));
  std::size_t added = 0, changed = 0;
  for (const auto& [id, entry] : now) {
    const auto before = as_read_.find(id);
    added += before == as_read_.end() ? 1 : 0;
    changed += before != as_read_.end() && before->second != entry ? 1 : 0;
  }
  return fmt::format("wrote {}: {} added, {} changed, {} removed", path_.string(), added, changed,
                     as_read_.size() + added - now.size());
}

}  // namespace tycho::conformance
