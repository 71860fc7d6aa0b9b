#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/load/spec.hpp"

namespace tycho::conformance {

// What the rules' ids and claims speak of. A word counts for more the fewer rules have it.
class Wording {
 public:
  explicit Wording(const std::vector<Rule>& rules);

  // From 0, for no word in common, to 1. It is the cosine of the two rules' words.
  double likeness(const std::string& rule, const std::string& other) const;
  // Whether the rule has a name such as "airAccel", in the singular or the plural.
  bool mentions(const std::string& rule, const std::string& name) const;

 private:
  using Words = std::set<std::string>;
  const Words& words_of(const std::string& rule) const;
  double shared_weight(const Words& some, const Words& others) const;

  std::map<std::string, Words> words_;
  std::map<std::string, double> weights_;
};

}  // namespace tycho::conformance
