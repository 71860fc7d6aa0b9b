#include "conformance/runner/check.hpp"

#include <iostream>

#include "conformance/runner/load/case_file.hpp"

namespace tycho::conformance {
namespace {

std::string command_for(const CheckOptions& options, const Case& test) {
  std::vector<std::string> words{"check"};
  if (!options.cases.empty()) words.insert(words.end(), {"--cases", test.file});
  words.insert(words.end(), {"--only", test.id});
  return options.again(words, test.level);
}

// The suite's own cases still exist when a run is of other files.
std::set<std::string> existing_ids(const Suite& suite, const CheckOptions& options, const CaseSet& loaded) {
  std::set<std::string> ids;
  if (options.reports.expect.empty()) return ids;
  for (const Case& test : loaded.cases) ids.insert(test.id);
  if (options.cases.empty()) return ids;
  const CaseSet own = load_cases(suite, {}, WantedPictures::named);
  for (const Case& test : own.cases) ids.insert(test.id);
  return ids;
}

}  // namespace

int check(const Suite& suite, const CheckOptions& options) {
  const CaseSet loaded = load_cases(suite, options.cases);
  const std::vector<Candidate> candidates = candidates_of(loaded.cases);
  Results results{.digest = loaded.digest};
  std::vector<std::size_t> chosen = choose(suite, options.selection, candidates, results);
  const auto case_at = [&](std::size_t index) -> const Case& { return loaded.cases[chosen[index]]; };
  if (options.print_request) {
    for (std::size_t index = 0; index < chosen.size(); ++index)
      std::cout << protocol::to_ascii_json(request_for(case_at(index))) << '\n';
    return 0;
  }

  const std::unique_ptr<Subject> subject = start_adapters(options.adapter);
  results.implementation = subject->identity();
  narrow_to_subject(chosen, options.selection, candidates, results);
  Recorder recorder(suite, options.reports, results, chosen.size());
  const auto on_reply = [&](std::size_t index, const Reply& reply) {
    Outcome outcome = outcome_of(suite, case_at(index), reply);
    if (outcome.fails_run()) outcome.again = command_for(options, case_at(index));
    recorder.add(index, std::move(outcome));
    return true;
  };
  subject->run(chosen.size(), case_at, on_reply, options.adapter.timeout);
  return recorder.finish(existing_ids(suite, options, loaded));
}

}  // namespace tycho::conformance
