#include "golden/scene_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "golden/showing.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

constexpr double most_seconds_trying_alone = 10;

Results results_for(const Folder& folder, const std::vector<Scene>& scenes, const Renderers& renderers) {
  Results results{.noun = "scene", .digest = folder.digest, .review = Review()};
  if (!folder.passed_over.empty())
    results.remarks.push_back("passed over, as no case file: " + joined(first_few(folder.passed_over, 5), ", "));
  for (const Scene& scene : scenes) {
    if (scene.goldens.empty() && std::ranges::none_of(scene.test.steps, &Step::is_checked)) {
      throw CannotRun(
          fmt::format(R"({}, case {}: it reads no picture; end it with {{"op": "read", "args": ["canvas"]}})",
                      scene.test.file, scene.test.id));
    }
    std::ranges::move(ignored_settings(scene), std::back_inserter(results.remarks));
  }
  std::vector<std::string> names;
  for (const Renderer& renderer : renderers) names.push_back(renderer.name);
  results.implementation = renderers[0].is_adapter()
                               ? renderers[0].subject->identity()
                               : Identity{joined(names, " and "), renderers.back().version(), {"render"}};
  return results;
}

Outcome outcome_for(const Case& test) {
  return {.id = test.id,
          .module = test.module,
          .note = test.note,
          .file = test.file,
          .rules = test.rules,
          .step_count = test.steps.size()};
}

// A path that begins with a dash would be taken for a flag.
std::string as_argument(const std::string& path) { return path.starts_with('-') ? "./" + path : path; }

}  // namespace

SceneRun::SceneRun(std::string verb, const Options& asked, const Renderers& drawn_by, const Folder& folder,
                   std::vector<Scene> scenes)
    : options(asked),
      renderers(drawn_by),
      files(folder, asked.reports.out),
      recorder(shipped_suite(), asked.reports, results_for(folder, scenes, drawn_by), scenes.size()),
      verb_(std::move(verb)),
      scenes_(std::move(scenes)) {
  Review& review = *recorder.results.review;
  review.accept_head = shell_command({options.invocation.program}) + " " + shell_command(words_for("update"));
  if (!options.invocation.adapter.empty()) review.accept_tail = " -- " + shell_command(options.invocation.adapter);
}

std::vector<std::string> SceneRun::words_for(const std::string& verb) const {
  std::vector<std::string> words{"golden", verb};
  const auto add = [&](const char* flag, const std::string& value) { words.insert(words.end(), {flag, value}); };
  if (!options.folder.empty()) words.push_back(options.folder);
  if (!options.backend.empty()) add("--backend", options.backend);
  if (options.leeway) words.emplace_back("--leeway");
  if (options.adapter.timeout != usual_timeout) add("--timeout", fmt::format("{}", options.adapter.timeout));
  if (options.adapter.start_timeout > 0) add("--start-timeout", fmt::format("{}", options.adapter.start_timeout));
  if (options.reports.out != usual_out) add("--out", options.reports.out);
  return words;
}

void SceneRun::draw_all(const Judge& judge) {
  // A batch keeps every adapter busy, and few pictures in memory.
  const std::size_t batch = renderers[0].is_adapter() ? std::size_t{4} * options.adapter.jobs : 1;
  try {
    for (std::size_t first = 0; first < scenes_.size(); first += batch) {
      std::vector<Replies> drawn(std::min(batch, scenes_.size() - first));
      const auto case_at = [&](std::size_t offset) -> const Case& { return scenes_[first + offset].test; };
      const auto keep = [&](std::size_t offset, Reply reply) {
        drawn[offset].push_back(std::move(reply));
        return true;
      };
      for (const Renderer& renderer : renderers) renderer.subject->run(drawn.size(), case_at, keep, renderer.timeout);
      for (std::size_t offset = 0; offset < drawn.size(); ++offset)
        settle(first + offset, drawn[offset], judge(scenes_[first + offset], drawn[offset]));
    }
  } catch (const CannotRun& error) {
    recorder.break_off(error.what());
  }
  Parting parting = renderers[0].subject->finish();
  std::ranges::move(parting.problems, std::back_inserter(recorder.results.problems));
  std::ranges::move(parting.remarks, std::back_inserter(recorder.results.remarks));
}

bool SceneRun::differs_alone(const Scene& scene, const Reply& reply) {
  if (reply.earlier.empty() || seconds_trying_alone_ > most_seconds_trying_alone) return false;
  const auto start = std::chrono::steady_clock::now();
  const Reply alone = renderers[0].subject->run_alone({}, scene.test, renderers[0].timeout);
  seconds_trying_alone_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const auto digest = [&](const Reply& each, const Golden& golden) {
    const std::optional<Picture> drawn = picture_at(each, golden.step);
    return drawn ? digest_of_picture(scene, golden, *drawn) : "";
  };
  return std::ranges::any_of(scene.goldens,
                             [&](const Golden& golden) { return digest(alone, golden) != digest(reply, golden); });
}

void SceneRun::settle(std::size_t index, const Replies& replies, std::vector<Outcome> failures) {
  const Scene& scene = scenes_[index];
  std::vector<std::string> again = words_for(verb_);
  again.insert(again.end(), {"--only", scene.test.id});
  if (options.lockstep) again.emplace_back("--lockstep");
  if (!failures.empty() && differs_alone(scene, replies[0])) {
    failures[0].lines.emplace_back(
        "hint   alone in a fresh adapter it comes out otherwise: state leaks between scenes, or pictures vary");
    again = options.invocation.words;
  }
  // To see a refusal again must not write what has been mended meanwhile, or was not chosen.
  if (verb_ == "update") again.emplace_back("--dry-run");
  for (Outcome& failure : failures) {
    failure.again = options.invocation.with(again);
    recorder.announce(failure);
  }
  Outcome outcome = failures.empty() ? outcome_for(scene.test) : failures[0];
  outcome.causes = std::move(failures);
  outcome.seconds = replies[0].seconds;
  recorder.add(index, std::move(outcome));
}

std::vector<Outcome> SceneRun::other_failures(const Scene& scene, const Replies& replies) const {
  for (std::size_t index = 0; index < renderers.size(); ++index) {
    Outcome outcome = outcome_apart_from_goldens(scene, replies[index]);
    if (!outcome.fails_run()) continue;
    if (index > 0) outcome.lines.insert(outcome.lines.begin(), "on " + renderers[index].name + ":");
    // Its pictures must not take the names of a golden's.
    Change own{.lines = outcome.lines, .pictures = outcome.pictures};
    write_pictures(own, options.reports.out, fmt::format("{}.{}", file_name_for(outcome.id), outcome.step.value_or(0)));
    outcome.pictures = std::move(own.pictures);
    return {std::move(outcome)};
  }
  return {};
}

void SceneRun::write_pictures_of(const Scene& scene, const Golden& golden, Change& change) const {
  const auto is_read = [](const Step& step) { return step.op == "read"; };
  const bool is_only_one = std::ranges::count_if(scene.test.steps, is_read) == 1;
  write_pictures(change, options.reports.out,
                 file_name_for(scene.test.id) + (is_only_one ? "" : fmt::format(".{}", golden.step + 1)));
}

Outcome SceneRun::failure_for(const Scene& scene, const Golden& golden, Change change) {
  change.path = golden.path;
  change.id = scene.test.id;
  write_pictures_of(scene, golden, change);
  Outcome failure = outcome_for(scene.test);
  point_at(failure, scene.test, golden.step);
  failure.after.clear();  // The last few calls of a frame tell nothing of its picture.
  if (!change.choice.empty()) failure.accept = accept_command(change.choice);
  enter_failure(recorder, failure, std::move(change));
  return failure;
}

std::string SceneRun::digest_of_picture(const Scene& scene, const Golden& golden, const Picture& drawn) {
  std::string bytes(drawn.rgba.begin(), drawn.rgba.end());
  const std::vector<PixelBox> mask = mask_from(scene.test.steps[golden.step].mask);
  for (const PixelBox& box : fault_of_mask(mask, drawn.w, drawn.h).empty() ? mask : std::vector<PixelBox>()) {
    for (int y = box.y; y < box.y + box.h; ++y) std::fill_n(&bytes[(y * drawn.w + box.x) * 4], box.w * 4, '\0');
  }
  return digest_of(bytes + std::to_string(drawn.w)).substr(0, 8);
}

std::string SceneRun::choice_of(const Scene& scene, const Golden& golden, const Picture& drawn) {
  return shell_command({"--picture", as_argument(golden.path) + "@" + digest_of_picture(scene, golden, drawn)});
}

std::string SceneRun::accept_command(const std::string& choice) const {
  return recorder.results.review->accept_head + " " + choice + recorder.results.review->accept_tail;
}

std::vector<Orphan> SceneRun::orphans() const {
  return std::filesystem::is_directory(options.path()) ? files.orphans() : std::vector<Orphan>();
}

void SceneRun::list_orphan(const Orphan& orphan, bool is_deleted) {
  Change change{.state = is_deleted ? "deleted" : "orphaned", .path = orphan.path, .lines = {"no scene names it"}};
  if (orphan.stored.picture) change.pictures = {{"before", encode_png(*orphan.stored.picture)}};
  recorder.say(fmt::format("{:<8} {}", change.state, change.path));
  if (!orphan.is_surely_golden) {
    change.lines.emplace_back("it may be art, so --prune leaves it; delete it yourself if it is not");
    recorder.say("  " + change.lines.back());
  } else if (!is_deleted) {
    change.choice = shell_command({"--prune", "--picture", as_argument(orphan.path)});
    recorder.say("  prune  " + accept_command(change.choice));
  }
  recorder.results.review->changes.push_back(std::move(change));
}

int SceneRun::finish(const std::string& summary_start, std::size_t unchanged) {
  Review& review = *recorder.results.review;
  const auto count = [&](const std::string& state) {
    return std::ranges::count(review.changes, state, &Change::state);
  };
  review.summary = fmt::format("{}: {} new, {} changed, {} unchanged, {} orphaned", summary_start, count("new"),
                               count("changed"), unchanged, count("orphaned"));
  for (const char* state : {"deleted", "signed", "unreadable", "disputed", "refused"}) {
    if (count(state) > 0) review.summary += fmt::format(", {} {}", count(state), state);
  }
  recorder.say(review.summary);
  return recorder.finish();
}

}  // namespace tycho::golden
