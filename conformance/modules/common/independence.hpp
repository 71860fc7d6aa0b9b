#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "conformance/modules/common/survey.hpp"

namespace tycho::conformance::chance {

// The test of spec/chance.md, "Independence". It needs no knowledge of how either choice is spread.
class Independence {
 public:
  struct Choice {
    std::string name;
    std::int64_t value;
    int group;  // Two choices of one group may hang on each other.
  };
  using Choices = std::vector<Choice>;

  // `things` names, in the plural, what makes the choices.
  Independence(Survey& survey, const char* rule, std::string things)
      : survey_(survey), rule_(rule), things_(std::move(things)) {}

  // One thing's choices. It is compared with the next of its kind, which must list the same choices.
  void add(Choices choices, int kind = 0);

 private:
  Survey& survey_;
  const char* rule_;
  std::string things_;
  std::map<int, Choices> waiting_;
};

}  // namespace tycho::conformance::chance
