#pragma once

#include <set>
#include <string>
#include <vector>

namespace tycho::conformance {

struct Case;
struct Suite;

// Each as MODULE.OP.
using Ops = std::set<std::string>;

Ops ops_called_by(const Case& test);

// The ops that one value of --op names. "render.fillRect" names it on every context. Throws CannotRun for none.
Ops ops_named_by(const Suite& suite, const std::string& pattern);

// The ops that a run may call: those that the values of --op name, or with no value all.
class ChosenOps {
 public:
  ChosenOps() = default;
  ChosenOps(const Suite& suite, const std::vector<std::string>& patterns);

  bool are_all() const { return ops_.empty(); }
  bool has_any_of(const std::string& module) const;
  // Those of `called` that are not chosen.
  Ops lacking_from(const Ops& called) const;
  bool allow(const Case& test) const { return are_all() || lacking_from(ops_called_by(test)).empty(); }

 private:
  Ops ops_;
};

}  // namespace tycho::conformance
