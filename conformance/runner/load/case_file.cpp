#include "conformance/runner/load/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// The readers here throw BadValue.

std::string place_in_file(const Value& entry, std::size_t case_index, std::size_t step_number) {
  const std::string name = entry["id"].is_text() ? entry.text("id").substr(0, 200) : std::to_string(case_index + 1);
  return ", case " + name + (step_number > 0 ? fmt::format(", step {}", step_number) : "");
}

// A file counts steps from 1.
std::size_t earlier_step(const Value& entry, std::size_t end, const std::string& complaint) {
  const int number = entry.integer("step");
  if (number < 1 || std::cmp_greater(number, end)) throw BadValue(complaint);
  return number - 1;
}

void check_judge(const Suite& suite, const Module& module, const Value& judge, std::size_t step) {
  if (!judge.is_object() || judge.size() != 1) throw BadValue("judge: expected {\"name\": {parameters}}");
  const Member& named = judge.members()[0];
  const std::string context = "judge " + named.key + ": ";
  if (named.key == "atMost") {
    if (!named.value.is_object() || named.value.size() == 0) throw BadValue(context + "expected {\"count\": bound}");
    for (const Member& bound : named.value.members()) named.value.number(bound.key);
    return;
  }
  if (named.key == "notRefused") return require_keys(named.value, {}, {}, context);
  if (named.key == "sameAs") {
    require_keys(named.value, {"step"}, {}, context);
    earlier_step(named.value, step, context + "its step must be an earlier one");
    return;
  }
  if (named.key == "property") {
    require_keys(named.value, {"id"}, {}, context);
    const Property* property = suite.property(named.value.text("id"));
    if (property && property->oracle && property->module() == module.name) return;
    throw BadValue(context + unknown_name(module.name + " property", named.value.text("id"), {}));
  }
  std::vector<std::string> names{"atMost", "notRefused", "sameAs", "property"};
  for (const Judge& known : module.judges) {
    if (known.name == named.key) return require_keys(named.value, known.required_keys, known.optional_keys, context);
    names.push_back(known.name);
  }
  throw BadValue(unknown_name("judge", named.key, names));
}

Reuse read_reuse(const Module& module, const Value& entry, std::size_t latest_start) {
  require_keys(entry, {"step"}, {"altered"}, "reuse: ");
  Reuse reuse{
      earlier_step(entry, latest_start, "reuse: its step must be one before the latest that is fresh or has a given")};
  if (!entry.has("altered")) return reuse;
  std::vector<std::string> names;
  for (const Alteration& known : module.alterations) {
    if (known.name == entry.text("altered")) return {reuse.step, known};
    names.push_back(known.name);
  }
  throw BadValue("reuse: " + unknown_name("alteration", entry.text("altered"), names));
}

const Value& read_given(const Module& module, const Value& given) {
  std::vector<std::string> keys;
  for (const Field& field : module.declared.given.fields) keys.push_back(field.name);
  require_keys(given, {}, keys, "given: ");
  return given;
}

Step read_step(const Suite& suite, const Module& module, const Value& entry, const std::vector<Step>& earlier) {
  require_keys(entry, {"op"},
               {"args", "want", "judge", "tolerance", "mask", "rules", "note", "fresh", "given", "reuse"});
  Step step{.op = entry.text("op"),
            .judge = entry["judge"],
            .tolerance = entry["tolerance"],
            .mask = entry["mask"],
            .rules = texts_in(entry, "rules"),
            .fresh = entry.boolean("fresh", false)};
  if (!module.declared.op(step.op))
    throw BadValue(unknown_name(module.name + " op", step.op, module.declared.op_names()));
  if (entry.has("args")) step.args = entry.list("args");
  if (const Value* want = entry.find("want")) {
    if (entry.has("judge")) throw BadValue("a step has a want or a judge, not both");
    step.want = *want;
    if (is_picture(*want)) picture_from(*want);
  }
  if (entry.has("judge")) check_judge(suite, module, step.judge, earlier.size());
  if (entry.has("tolerance")) {
    require_keys(step.tolerance, {}, {"tone", "pixels", "worst", "mean"}, "tolerance: ");
    tolerance_from(step.tolerance);
    if (step.want && !is_picture(*step.want) && !step.want->has("$png"))
      throw BadValue("a tolerance goes only with a picture; numbers are compared exactly");
  }
  if (entry.has("mask")) {
    mask_from(step.mask);
    if (module.declared.op(step.op)->result.kind != Shape::Kind::picture)
      throw BadValue("a mask goes only with a picture, and " + step.op + " returns none");
    require_mask_fits(step);
  }
  if (entry.has("given")) step.given = read_given(module, entry["given"]);
  if (entry.has("reuse")) {
    std::size_t latest_start = earlier.size();
    while (latest_start > 0 && !(latest_start == earlier.size() ? step : earlier[latest_start]).starts_again())
      --latest_start;
    step.reuse = read_reuse(module, entry["reuse"], latest_start);
  }
  return step;
}

Case read_heading(const Suite& suite, const Value& entry) {
  require_keys(entry, {"id", "module", "steps"}, {"rules", "note", "level", "given"});
  Case test{.id = entry.text("id"), .module = entry.text("module"), .rules = texts_in(entry, "rules")};
  if (test.id.empty()) throw BadValue("the id is empty");
  const Module* module = suite.module(test.module);
  if (!module) throw BadValue(unknown_name("module", test.module, suite.module_names()));
  if (entry.has("note")) test.note = entry.text("note");
  const std::string level = entry.has("level") ? entry.text("level") : "must";
  if (level != "must" && level != "lockstep") throw BadValue(unknown_name("level", level, {"must", "lockstep"}));
  if (level == "lockstep") test.level = Level::lockstep;
  if (entry.has("given")) test.given = read_given(*module, entry["given"]);
  if (entry.list("steps").empty()) throw BadValue("it has no steps, so it could never fail");
  return test;
}

}  // namespace

Case case_from(const Suite& suite, const Value& entry, const std::filesystem::path& path, std::size_t index) {
  std::size_t step_number = 0;
  try {
    Case test = read_heading(suite, entry);
    test.file = path;
    for (const Value& step : entry.list("steps")) {
      ++step_number;
      test.steps.push_back(read_step(suite, *suite.module(test.module), step, test.steps));
    }
    return test;
  } catch (const BadValue& error) {
    throw CannotRun(fmt::format("{}{}: {}", path.string(), place_in_file(entry, index, step_number), error.what()));
  }
}

CaseFile parse_case_file(const Suite& suite, std::string_view text, const std::filesystem::path& path,
                         WantedPictures pictures) {
  try {
    CaseFile file{.document = parse_json(text)};
    require_format(file.document, case_file_format);
    require_keys(file.document, {"format", "cases"}, {"$schema", "note"});
    std::set<std::string> ids;
    for (const Value& entry : file.document.list("cases")) {
      const std::size_t index = file.cases.size();
      if (ids.insert(file.cases.emplace_back(case_from(suite, entry, path, index)).id).second) continue;
      throw CannotRun(path.string() + place_in_file(entry, index, 0) +
                      ": duplicate id: an earlier case of this file has it");
    }
    read_pictures(file.cases, pictures);
    return file;
  } catch (const protocol::BadJson& error) {
    const Value& cases = error.partial["cases"];
    const Value& last = cases[cases.size() - 1];
    const std::string place = last.is_null() ? "" : place_in_file(last, cases.size() - 1, last["steps"].size());
    throw CannotRun(fmt::format("{}{}: {}", path.string(), place, error.what()));
  } catch (const BadValue& error) {
    throw CannotRun(fmt::format("{}: {}", path.string(), error.what()));
  }
}

CaseFile load_case_file(const Suite& suite, const std::filesystem::path& path, WantedPictures pictures) {
  return parse_case_file(suite, read_text(path), path, pictures);
}

}  // namespace tycho::conformance
