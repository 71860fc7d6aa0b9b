#include "conformance/runner/run_options.hpp"

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

std::string RunOptions::again(std::vector<std::string> words, Level level) const {
  words.insert(words.begin(), program);
  if (level == Level::lockstep) words.emplace_back("--lockstep");
  words.insert(words.end(), subject_words.begin(), subject_words.end());
  return shell_command(words);
}

}  // namespace tycho::conformance
