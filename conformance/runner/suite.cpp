#include "conformance/runner/suite.hpp"

#include <algorithm>

#include "conformance/runner/drive/system.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

template <typename Item>
const Item* find_by(const std::vector<Item>& items, std::string Item::*key, std::string_view wanted) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.*key == wanted; });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

const Module* Suite::module(std::string_view name) const { return find_by(modules, &Module::name, name); }
const Property* Suite::property(std::string_view id) const { return find_by(properties, &Property::id, id); }
const Rule* Suite::rule(std::string_view id) const { return find_by(rules, &Rule::id, id); }

std::vector<std::string> Suite::module_names() const {
  std::vector<std::string> names;
  for (const Module& each : modules) names.push_back(each.name);
  return names;
}

std::vector<std::string> Suite::rule_ids() const {
  std::vector<std::string> ids;
  for (const Rule& each : rules) ids.push_back(each.id);
  return ids;
}

std::filesystem::path shipped_folder(std::string_view name) {
  const std::filesystem::path prefix = own_program().parent_path().parent_path();
  return std::filesystem::weakly_canonical(prefix / "share" / "tycho" / name);
}

std::vector<std::string> retired_ids(const Suite& suite) {
  std::vector<std::string> ids;
  for (const Module& module : suite.modules) {
    const std::filesystem::path file = shipped_folder("conformance/cases") / module.name / "retired.txt";
    if (!std::filesystem::exists(file)) continue;
    for (const std::string& line : split_lines(read_text(file))) ids.push_back(line.substr(0, line.find(' ')));
  }
  return ids;
}

}  // namespace tycho::conformance
