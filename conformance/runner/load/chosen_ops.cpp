#include "conformance/runner/load/chosen_ops.hpp"

#include <algorithm>
#include <map>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {
namespace {

// Each op by its own name, and one that is declared on several targets by its bare name too.
std::map<std::string, Ops> ops_by_name(const Suite& suite) {
  std::map<std::string, Ops> named;
  for (const Module& module : suite.modules) {
    std::map<std::string, Ops> by_bare_name;
    for (const Op& op : module.declared.ops) {
      const std::string name = module.name + "." + op.name;
      named[name] = {name};
      by_bare_name[module.name + "." + op.name.substr(op.name.find('.') + 1)].insert(name);
    }
    for (const auto& [name, ops] : by_bare_name) {
      if (ops.size() > 1) named.emplace(name, ops);
    }
  }
  return named;
}

std::string complaint_about(const Suite& suite, const std::string& pattern, const std::map<std::string, Ops>& named) {
  const std::string module = pattern.substr(0, pattern.find('.'));
  std::vector<std::string> all, of_module, in_full;
  for (const auto& entry : named) {
    const std::string& name = entry.first;
    all.push_back(name);
    if (name.starts_with(module + ".")) of_module.push_back(name);
    if (lower_case(name).ends_with("." + lower_case(pattern))) in_full.push_back(name);
  }
  const std::string unknown = unknown_name("op", pattern, {});
  if (!in_full.empty()) return unknown + "; did you mean \"" + joined(in_full, "\" or \"") + "\"?";
  if (suite.module(pattern)) return unknown + "; all of that module is " + shell_command({"--op", pattern + ".*"});
  if (nearest_name(pattern, all)) return unknown_name("op", pattern, all);
  if (!of_module.empty()) return unknown + "; expected one of " + joined(of_module, ", ");
  return unknown + "; expected MODULE.OP, with one of the modules " + joined(suite.module_names(), ", ");
}

}  // namespace

Ops ops_called_by(const Case& test) {
  Ops ops;
  for (const Step& step : test.steps) ops.insert(test.module + "." + step.op);
  return ops;
}

Ops ops_named_by(const Suite& suite, const std::string& pattern) {
  const std::map<std::string, Ops> named = ops_by_name(suite);
  Ops found;
  for (const auto& [name, ops] : named) {
    if (matches(pattern, name)) found.insert(ops.begin(), ops.end());
  }
  if (found.empty()) throw CannotRun(complaint_about(suite, pattern, named));
  return found;
}

ChosenOps::ChosenOps(const Suite& suite, const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) ops_.merge(ops_named_by(suite, pattern));
}

bool ChosenOps::has_any_of(const std::string& module) const {
  return are_all() || std::ranges::any_of(ops_, [&](const std::string& op) { return op.starts_with(module + "."); });
}

Ops ChosenOps::lacking_from(const Ops& called) const {
  Ops lacking = called;
  std::erase_if(lacking, [&](const std::string& op) { return are_all() || ops_.contains(op); });
  return lacking;
}

}  // namespace tycho::conformance
