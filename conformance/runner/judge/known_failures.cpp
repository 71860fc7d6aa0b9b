#include "conformance/runner/judge/known_failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

std::string failure_text(std::optional<Status> status, std::optional<std::size_t> step) {
  return (status ? name_of(*status) : "failing") + (step ? fmt::format(" at step {}", *step) : "");
}

std::string entry_text(const Listed& entry) {
  std::vector<std::string> causes;
  for (const ListedCause& listed : entry.causes) causes.push_back(listed.cause.text());
  const std::string what = causes.empty() ? failure_text(entry.status, entry.step) : joined(causes, "; ");
  return entry.reason.empty() ? what : what + " (" + entry.reason + ")";
}

// Empty where the pin holds, or there is none.
std::string change_of_pin(const std::string& listed, const Outcome& outcome) {
  if (listed.empty() || listed == outcome.pin) return "";
  if (is_breakdown(outcome.found)) return "but the adapter now ends in another way";
  if (listed.substr(0, listed.find('.')) != outcome.pin.substr(0, outcome.pin.find('.')))
    return "but with another wrong answer there";
  return "and that step is as it was, but what goes wrong in the others has changed";
}

// Empty where the case failed just as it is listed.
std::string departure_from(const Listed& entry, const Outcome& outcome) {
  std::string now = change_of_pin(entry.pin, outcome);
  if (entry.status.value_or(outcome.found) != outcome.found || (entry.step && entry.step != outcome.step))
    now = "and is now " + failure_text(outcome.found, outcome.step);
  if (outcome.found == Status::passed) now = "and now passes";
  return now.empty() ? "" : fmt::format("it is listed as {}, {}", failure_text(entry.status, entry.step), now);
}

void settle(Outcome& outcome, std::string surprise) {
  outcome.surprise = std::move(surprise);
  if (outcome.surprise.empty()) outcome.status = Status::expected;
  if (outcome.found == Status::passed) outcome.status = Status::unexpected_pass;
}

// The adapter's own words say best why a call is missing.
void give_reason(Outcome& outcome) {
  if (outcome.reason.empty() && outcome.found == Status::unsupported) outcome.reason = outcome.lines.at(0);
}

ListedCause listing_of(const Outcome& cause) {
  const Value entry = entry_for(cause.shrunk.value());
  return {cause.cause, cause.pin, cause.reason, object({{"given", entry["given"]}, {"steps", entry["steps"]}})};
}

// A reason in the file may have been typed while the run was going.
void keep_reasons(const Listed& in_file, Listed& entry) {
  if (!in_file.reason.empty()) entry.reason = in_file.reason;
  for (const ListedCause& old : in_file.causes) {
    const auto same = std::ranges::find(entry.causes, old.cause, &ListedCause::cause);
    if (same != entry.causes.end() && !old.reason.empty()) same->reason = old.reason;
  }
}

}  // namespace

KnownFailures::KnownFailures(const ExpectOptions& options, List list) : options_(options), list_(list) {
  if (options.path.empty()) return;
  if (fs::exists(options.path)) {
    entries_ = read_expectations(options.path).*list;
  } else if (!options.update) {
    throw CannotRun(fmt::format("there is no expectations file {}; add --update-expect to write it", options.path));
  }
}

const Listed* KnownFailures::find(const std::string& id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

bool KnownFailures::excuses_any_cause(const std::string& id) const {
  return !options_.update && find(id) && find(id)->causes.empty();
}

std::string KnownFailures::file_entry_for(const std::string& case_file) const {
  if (is_inside(case_file, shipped_folder("conformance/cases"))) return "";
  return real_path(case_file).lexically_relative(real_path(options_.path).parent_path());
}

fs::path KnownFailures::file_of(const Listed& entry) const {
  return entry.file.empty() ? fs::path() : real_path(real_path(options_.path).parent_path() / entry.file);
}

// Whether an update takes this failure in.
bool KnownFailures::accepts(Outcome& outcome, bool is_listed_so) const {
  if (outcome.found == Status::unrecorded || outcome.needs_earlier_cases) return false;
  if (is_breakdown(outcome.found) && !is_listed_so && !options_.accept_crashes) {
    outcome.surprise = "--update-expect takes a new crash, timeout or broken line only with --accept-crashes";
    return false;
  }
  outcome.status = Status::expected;
  give_reason(outcome);
  return true;
}

void KnownFailures::apply_to_case(Outcome& outcome) {
  const Listed* entry = find(outcome.id);
  if (entry) outcome.reason = entry->reason;
  const std::string surprise = entry ? departure_from(*entry, outcome) : "";
  if (!options_.update) {
    if (entry && outcome.found != Status::unrecorded) settle(outcome, surprise);
    return;
  }
  const std::string file = file_entry_for(outcome.file);
  if (outcome.found == Status::passed) {
    // Another file may have a case of the same id.
    if (entry && (entry->file.empty() || entry->file == file || !fs::exists(file_of(*entry))))
      changes_[outcome.id].reset();
  } else if (accepts(outcome, entry && surprise.empty())) {
    changes_[outcome.id] = Listed{outcome.found, outcome.step, outcome.pin, file, outcome.reason};
  }
}

void KnownFailures::apply_to_witness(Outcome& outcome, const ListedCause& listed) const {
  outcome.reason = listed.reason;
  std::string now = change_of_pin(listed.pin, outcome);
  if (outcome.cause != listed.cause)
    now = outcome.found == Status::passed ? "and now passes" : "and is now " + outcome.cause.text();
  if (!options_.update) {
    settle(outcome, now.empty() ? "" : fmt::format("this witness is listed as {}, {}", listed.cause.text(), now));
  } else if (outcome.found != Status::passed) {
    accepts(outcome, now.empty());
  }
}

void KnownFailures::apply_to_new_cause(Outcome& outcome) const {
  const Listed* entry = find(outcome.id);
  const bool is_listed_so = entry && entry->causes.empty() && entry->status.value_or(outcome.found) == outcome.found;
  if (options_.update) {
    accepts(outcome, is_listed_so || set_aside_.contains({outcome.id, outcome.cause}));
  } else if (excuses_any_cause(outcome.id)) {
    // An unsupported call has always given way to any failure beside it.
    settle(outcome, outcome.found == Status::unsupported ? "" : departure_from({.status = entry->status}, outcome));
  } else if (set_aside_.contains({outcome.id, outcome.cause})) {
    settle(outcome, "");
  } else if (entry) {
    outcome.surprise = "the property is listed, but not with this cause: " + outcome.cause.text();
  }
}

void KnownFailures::apply_to_property(Outcome& outcome, bool usual_runs) {
  const Listed* entry = find(outcome.id);
  if (entry && !entry->reason.empty()) outcome.reason = entry->reason;
  const bool has_no_witness = entry && entry->causes.empty();
  if (!options_.update) {
    if (has_no_witness && usual_runs && !outcome.fails_run())
      settle(outcome, departure_from({.status = entry->status}, outcome));
    return;
  }
  Listed now{.reason = entry ? entry->reason : ""};
  const auto add = [&](const ListedCause& cause) {
    if (std::ranges::count(now.causes, cause.cause, &ListedCause::cause) == 0) now.causes.push_back(cause);
  };
  std::vector<ListedCause> replayed;
  for (const ListedCause& listed : entry ? entry->causes : std::vector<ListedCause>())
    (set_aside_.contains({outcome.id, listed.cause}) ? now.causes : replayed).push_back(listed);
  // The first causes are the witnesses, in the order listed. One that was not taken in stays as it is.
  for (std::size_t index = 0; index < outcome.causes.size(); ++index) {
    const Outcome& cause = outcome.causes[index];
    if (cause.status == Status::expected) add(listing_of(cause));
    if (cause.fails_run() && index < replayed.size()) add(replayed[index]);
  }
  std::ranges::sort(now.causes, {}, &ListedCause::cause);
  if (!now.causes.empty()) {
    changes_[outcome.id] = now;
  } else if (entry && (!has_no_witness || (usual_runs && outcome.found == Status::passed))) {
    changes_[outcome.id].reset();
  }
}

void KnownFailures::review(Results& results, const FateOf& fate_of) {
  std::set<std::string> ran;
  for (const Outcome& outcome : results.outcomes) ran.insert(outcome.id);
  std::size_t unseen = 0, unpinned = 0;
  for (const auto& [id, entry] : entries_) {
    if (ran.contains(id)) {
      unpinned += entry.pin.empty() && entry.causes.empty() && !options_.update ? 1 : 0;
      continue;
    }
    const Fate fate = fate_of(id, file_of(entry));
    if (fate == Fate::unseen) ++unseen;
    if (fate == Fate::gone && !options_.update) results.stale.push_back(id);
    if ((fate == Fate::gone || fate == Fate::retired) && options_.update) changes_[id].reset();
  }
  if (unseen > 0)
    results.remarks.push_back(
        fmt::format("{} of the expectations named nothing that this run loaded", counted(unseen, "entry")));
  if (unpinned > 0) {
    results.remarks.push_back(
        fmt::format("{} of the expectations would excuse other failures too; --update-expect pins them",
                    counted(unpinned, "entry")));
  }
  for (const auto& [module, ids] : results.left_out) {
    const auto listed = std::ranges::count_if(ids, [&](const std::string& id) { return entries_.contains(id); });
    if (listed == 0) continue;
    results.problems.push_back(
        {"module/" + module,
         {fmt::format("the adapter no longer lists {}, which has {} in the expectations", module,
                      counted(listed, "entry")),
          "hint   list it in the hello again, delete its entries, or choose the others with --module"}});
  }
}

std::vector<std::string> KnownFailures::save() const {
  const FolderLock lock(options_.path);
  const bool is_new = !fs::exists(options_.path) || fs::file_size(options_.path) == 0;
  Expectations file = is_new ? Expectations() : read_expectations(options_.path);
  Expectations::List& entries = file.*list_;
  std::vector<std::string> added, changed, removed;
  for (auto [id, entry] : changes_) {
    const auto old = entries.find(id);
    if (entry && old != entries.end()) keep_reasons(old->second, *entry);
    if (!entry && old != entries.end()) {
      removed.push_back(fmt::format("  removed {}: {}", id, entry_text(old->second)));
      entries.erase(old);
    } else if (entry && (old == entries.end() || old->second != *entry)) {
      const bool is_added = old == entries.end();
      (is_added ? added : changed)
          .push_back(fmt::format("  {} {}: {}", is_added ? "added  " : "changed", id, entry_text(*entry)));
      entries[id] = *entry;
    }
  }
  if (!is_new && added.empty() && changed.empty() && removed.empty()) return {options_.path + " is up to date"};
  write_file(options_.path, format_expectations(file));
  std::vector<std::string> lines{fmt::format("wrote {}: {} added, {} changed, {} removed", options_.path, added.size(),
                                             changed.size(), removed.size())};
  for (const auto* some : {&added, &changed, &removed}) lines.insert(lines.end(), some->begin(), some->end());
  return lines;
}

}  // namespace tycho::conformance
