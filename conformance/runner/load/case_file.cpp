#include "conformance/runner/load/case_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string place_in_file(const Value& entry, std::size_t case_index, std::size_t step_number) {
  const std::string name = entry["id"].is_text() ? entry.text("id").substr(0, 200) : std::to_string(case_index + 1);
  return ", case " + name + (step_number > 0 ? fmt::format(", step {}", step_number) : "");
}

std::vector<std::string> rule_ids_in(const Value& entry) {
  std::vector<std::string> ids;
  if (!entry.has("rules")) return ids;
  for (const Value& id : entry.list("rules")) {
    if (!id.is_text()) throw BadValue("rules: expected a rule's id, got " + to_brief_json(id, 60));
    ids.push_back(id.as_text());
  }
  return ids;
}

void check_op(const Module& module, const std::string& name) {
  if (std::any_of(module.ops.begin(), module.ops.end(), [&](const Op& op) { return op.name == name; })) return;
  std::vector<std::string> names;
  for (const Op& op : module.ops) names.push_back(op.name);
  throw BadValue(unknown_name(module.name + " op", name, names));
}

// Each check throws BadValue; `place` says where it was.
class CaseReader {
 public:
  CaseReader(const Suite& suite, const std::filesystem::path& path, WantedPictures pictures)
      : suite_(suite), path_(path), wanted_pictures_(pictures) {}

  Case read_case(const Value& entry, std::size_t index) {
    place = place_in_file(entry, index, 0);
    require_keys(entry, {"id", "module", "steps"}, {"rules", "note", "level", "given"});
    Case test{.id = entry.text("id"), .module = entry.text("module"), .rules = rule_ids_in(entry), .file = path_};
    if (test.id.empty()) throw BadValue("the id is empty");
    const Module* module = suite_.module(test.module);
    if (!module) throw BadValue(unknown_name("module", test.module, suite_.module_names()));
    if (entry.has("note")) test.note = entry.text("note");
    const std::string level = entry.has("level") ? entry.text("level") : "must";
    if (level != "must" && level != "lockstep") throw BadValue(unknown_name("level", level, {"must", "lockstep"}));
    if (level == "lockstep") test.level = Level::lockstep;
    if (entry.has("given")) {
      require_keys(entry["given"], {}, module->given_keys, "given: ");
      test.given = with_pictures(entry["given"]);
    }
    if (entry.list("steps").empty()) throw BadValue("it has no steps, so it could never fail");
    for (const Value& step : entry.list("steps")) {
      place = place_in_file(entry, index, test.steps.size() + 1);
      test.steps.push_back(read_step(*module, step));
    }
    return test;
  }

  std::string place;
  std::string picture_digests;

 private:
  Step read_step(const Module& module, const Value& entry) {
    require_keys(entry, {"op"}, {"args", "want", "judge", "tolerance", "rules", "note"});
    Step step{
        .op = entry.text("op"), .judge = entry["judge"], .tolerance = entry["tolerance"], .rules = rule_ids_in(entry)};
    check_op(module, step.op);
    if (entry.has("args")) step.args = with_pictures(entry.list("args"));
    if (const Value* want = entry.find("want")) {
      if (entry.has("judge")) throw BadValue("a step has a want or a judge, not both");
      step.want = wanted_pictures_ == WantedPictures::read ? with_pictures(*want) : *want;
      if (is_picture(*want)) picture_from(*want);
    }
    if (entry.has("judge")) check_judge(module, step.judge);
    if (entry.has("tolerance")) {
      require_keys(step.tolerance, {}, {"tone", "pixels", "worst"}, "tolerance: ");
      tolerance_from(step.tolerance);
      if (step.want && !is_picture(*step.want) && !step.want->has("$png")) {
        throw BadValue("a tolerance goes only with a picture; numbers are compared exactly");
      }
    }
    return step;
  }

  void check_judge(const Module& module, const Value& judge) const {
    if (!judge.is_object() || judge.size() != 1) throw BadValue("judge: expected {\"name\": {parameters}}");
    const Member& named = judge.members()[0];
    const std::string context = "judge " + named.key + ": ";
    if (named.key == "atMost") {
      if (!named.value.is_object() || named.value.size() == 0) throw BadValue(context + "expected {\"count\": bound}");
      for (const Member& bound : named.value.members()) named.value.number(bound.key);
      return;
    }
    if (named.key == "property") {
      require_keys(named.value, {"id"}, {}, context);
      const Property* property = suite_.property(named.value.text("id"));
      if (property && property->oracle && property->module() == module.name) return;
      throw BadValue(context + unknown_name(module.name + " property", named.value.text("id"), {}));
    }
    std::vector<std::string> names{"atMost", "property"};
    for (const Judge& known : module.judges) {
      if (known.name == named.key) return require_keys(named.value, known.required_keys, known.optional_keys, context);
      names.push_back(known.name);
    }
    throw BadValue(unknown_name("judge", named.key, names));
  }

  Value with_pictures(const Value& value) {
    return replace_marked(value, "$png", [this](const Value& named) {
      const std::filesystem::path file = path_.parent_path() / named.text("$png");
      Value& picture = pictures_[file];
      try {
        if (picture.is_null()) {
          if (!std::filesystem::is_regular_file(file)) throw CannotRun("there is no picture " + file.string());
          picture = to_value(read_png(file));
          picture_digests += digest_of(picture["$image"].text("rgba"));
        }
      } catch (const std::runtime_error& error) {
        throw BadValue(error.what());
      }
      return picture;
    });
  }

  const Suite& suite_;
  const std::filesystem::path& path_;
  WantedPictures wanted_pictures_;
  std::map<std::string, Value> pictures_;
};

std::vector<std::filesystem::path> case_files_at(const Suite& suite, const std::vector<std::string>& paths) {
  std::vector<std::filesystem::path> files;
  std::set<std::filesystem::path> seen;
  std::vector<std::string> extensions{".json"};
  for (const Module& module : suite.modules) {
    if (module.importer) extensions.push_back(module.importer->extension);
  }
  const auto add = [&](const std::filesystem::path& path) {
    std::error_code unreadable;  // Reported when the file is read.
    if (!std::filesystem::is_directory(path, unreadable)) {
      if (seen.insert(std::filesystem::absolute(path).lexically_normal()).second) files.push_back(path);
      return;
    }
    const auto found = files_under(path, extensions);
    if (found.empty())
      throw CannotRun(fmt::format("the folder {} has no {} file", path.string(), joined(extensions, " or ")));
    for (const std::filesystem::path& file : found) {
      if (seen.insert(std::filesystem::absolute(file).lexically_normal()).second) files.push_back(file);
    }
  };
  for (const std::string& path : paths) add(path.empty() ? "''" : path);
  if (!paths.empty()) return files;
  for (const Module& module : suite.modules) {
    const std::filesystem::path folder = shipped_folder("conformance/cases") / module.name;
    if (std::filesystem::exists(folder)) add(folder);
  }
  return files;
}

CaseFile load_or_import(const Suite& suite, const std::filesystem::path& path, WantedPictures pictures) {
  for (const Module& module : suite.modules) {
    if (module.importer && path.extension() == module.importer->extension)
      return {{}, module.importer->load(path), digest_of(read_text(path))};
  }
  return load_case_file(suite, path, pictures);
}

}  // namespace

CaseFile parse_case_file(const Suite& suite, std::string_view text, const std::filesystem::path& path,
                         WantedPictures pictures) {
  CaseReader reader(suite, path, pictures);
  try {
    CaseFile file{.document = parse_json(text)};
    require_format(file.document, case_file_format);
    require_keys(file.document, {"format", "cases"}, {"$schema", "note"});
    std::set<std::string> ids;
    for (const Value& entry : file.document.list("cases")) {
      const std::size_t index = file.cases.size();
      file.cases.push_back(reader.read_case(entry, index));
      reader.place = place_in_file(entry, index, 0);
      if (!ids.insert(file.cases.back().id).second) throw BadValue("duplicate id: an earlier case of this file has it");
    }
    file.digest = digest_of(std::string(text) + reader.picture_digests);
    return file;
  } catch (const protocol::BadJson& error) {
    const Value& cases = error.partial["cases"];
    const Value& last = cases[cases.size() - 1];
    const std::string place = last.is_null() ? "" : place_in_file(last, cases.size() - 1, last["steps"].size());
    throw CannotRun(fmt::format("{}{}: {}", path.string(), place, error.what()));
  } catch (const BadValue& error) {
    throw CannotRun(fmt::format("{}{}: {}", path.string(), reader.place, error.what()));
  }
}

CaseFile load_case_file(const Suite& suite, const std::filesystem::path& path, WantedPictures pictures) {
  return parse_case_file(suite, read_text(path), path, pictures);
}

CaseSet load_cases(const Suite& suite, const std::vector<std::string>& paths, WantedPictures pictures) {
  CaseSet set;
  std::map<std::string, std::string> file_by_id;
  for (const std::filesystem::path& path : case_files_at(suite, paths)) {
    CaseFile file = load_or_import(suite, path, pictures);
    set.digest += file.digest;
    for (Case& test : file.cases) {
      const auto [first, is_new] = file_by_id.emplace(test.id, path);
      if (!is_new)
        throw CannotRun(fmt::format("{}, case {}: duplicate id: {} has it too", path.string(), test.id, first->second));
      set.cases.push_back(std::move(test));
    }
  }
  set.digest = digest_of(set.digest).substr(0, 12);
  return set;
}

}  // namespace tycho::conformance
