#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"
#include "golden/commands.hpp"
#include "golden/picture_files.hpp"
#include "golden/showing.hpp"

namespace tycho::golden {

using namespace conformance;
namespace fs = std::filesystem;

namespace {

struct Pair {
  fs::path want, got;  // One may be empty.
};
using Pairs = std::map<std::string, Pair>;  // By name.

// What failed tests and checks leave.
Pairs pairs_within(const fs::path& folder) {
  Pairs pairs;
  for (const fs::path& file : fs::is_directory(folder) ? files_under(folder, {".png"}) : std::vector<fs::path>()) {
    const fs::path role = file.stem().extension();
    const std::string name = file.lexically_relative(folder).replace_extension().replace_extension();
    if (role == ".want") pairs[name].want = file;
    if (role == ".got") pairs[name].got = file;
  }
  if (!pairs.empty()) return pairs;
  throw CannotRun(fmt::format("give two PNGs or two folders; {} alone is no folder of NAME.want.png and NAME.got.png",
                              folder.string()));
}

Pairs pairs_of(const DiffOptions& options) {
  const fs::path want = options.want, got = options.got;
  if (!fs::exists(want)) throw CannotRun("there is no " + options.want);
  if (got.empty()) return pairs_within(want);
  if (!fs::exists(got)) throw CannotRun("there is no " + options.got);
  if (fs::is_directory(want) != fs::is_directory(got))
    throw CannotRun(
        fmt::format("of {} and {}, one is a folder; give two PNGs or two folders", options.want, options.got));
  if (!fs::is_directory(want)) return {{got.filename(), {want, got}}};
  Pairs pairs;
  for (const fs::path& file : pngs_apart_from(options.reports.out, want))
    pairs[file.lexically_relative(want)].want = file;
  for (const fs::path& file : pngs_apart_from(options.reports.out, got)) pairs[file.lexically_relative(got)].got = file;
  if (pairs.empty()) throw CannotRun(fmt::format("neither {} nor {} has a PNG", options.want, options.got));
  return pairs;
}

std::optional<Change> change_between(const Pair& pair, const Tolerance& tolerance) {
  const StoredPicture want = read_stored(pair.want), got = read_stored(pair.got);
  for (const auto& [stored, path] : {std::pair{&want, pair.want}, {&got, pair.got}}) {
    if (stored->picture || path.empty()) continue;
    return Change{.state = "unreadable",
                  .lines = {stored->exists ? stored->trouble : path.string() + " leads nowhere"}};
  }
  if (!want.picture || !got.picture) {
    const fs::path path = got.picture ? pair.got : pair.want;
    return Change{.state = got.picture ? "new" : "missing",
                  .lines = {"there is only " + path.string()},
                  .pictures = {{got.picture ? "got" : "want", encode_png(*(got.picture ? got : want).picture), path}}};
  }
  Change change{.state = "changed", .lines = compare_pictures(*want.picture, *got.picture, tolerance)};
  if (change.lines.empty()) return {};
  change.pictures = side_by_side(*want.picture, *got.picture, tolerance);
  change.pictures[0].path = pair.want;
  change.pictures[1].path = pair.got;
  return change;
}

}  // namespace

int diff(const DiffOptions& options) {
  const Pairs pairs = pairs_of(options);
  const std::string title = options.got.empty() ? options.want : options.got + " against " + options.want;
  std::string names;
  for (const auto& [name, pair] : pairs) names += name + '\n';
  Recorder recorder(shipped_suite(), options.reports,
                    {.noun = "picture",
                     .digest = digest_of(names).substr(0, 12),
                     .implementation = {"tycho diff", suite_version, {"render"}},
                     .review = Review{.title = title}},
                    pairs.size());
  Review& review = *recorder.results.review;
  std::size_t index = 0;
  for (const auto& [name, pair] : pairs) {
    Outcome outcome{.id = name, .module = "render"};
    if (std::optional<Change> change = change_between(pair, {.tone = options.tone, .pixels = options.pixels})) {
      if (change->state == "unreadable" && pairs.size() == 1) throw CannotRun(change->lines[0]);
      change->path = name;
      const std::string stem =
          options.got.empty() || extension_of(name) != ".png" ? name : name.substr(0, name.size() - 4);
      write_pictures(*change, options.reports.out, fs::path(stem).has_parent_path() ? file_name_for(stem) : stem);
      enter_failure(recorder, outcome, std::move(*change));
    }
    recorder.add(index++, std::move(outcome));
  }
  const auto count = [&](const std::string& state) {
    return std::ranges::count(review.changes, state, &Change::state);
  };
  review.summary = fmt::format("pictures: {} new, {} changed, {} unchanged, {} missing", count("new"), count("changed"),
                               pairs.size() - review.changes.size(), count("missing"));
  if (const auto unread = std::ranges::find(review.changes, "unreadable", &Change::state);
      unread != review.changes.end())
    recorder.break_off(unread->lines[0]);
  if (pairs.size() > 1) recorder.say(review.summary);
  return recorder.finish();
}

}  // namespace tycho::golden
