#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/judge/known_failures.hpp"
#include "conformance/runner/load/last_failed.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/report/recorder.hpp"

// What `check` and `prove` share.
namespace tycho::conformance {

// The command line, split at its first "--". What follows that belongs to the adapter, whatever it looks like.
struct Invocation {
  std::string program = "tycho";
  std::vector<std::string> words;
  std::vector<std::string> adapter;

  // With these words in place of its own, for a shell.
  std::string with(const std::vector<std::string>& other_words) const;
};

// Inside --out, for what `check` makes of its failed cases.
inline constexpr const char* shrunk_folder = "shrunk";

struct RunOptions {
  Selection selection;
  bool last_failed = false, prints_all = false;
  double diagnose_seconds = 10;
  AdapterOptions adapter;
  std::vector<std::string> against;  // The command of the implementation that says what is right, if there is one.
  ExpectOptions expect;
  ReportOptions reports;
  Invocation invocation;  // For the commands that a failure prints.
};

// Keeps of `chosen` those that are among `last`. If none is, it keeps all, and says so.
void narrow_to_failed(std::vector<std::size_t>& chosen, const LastFailed& last,
                      const std::vector<Candidate>& candidates, Results& results);

// A run from the adapter's start to the verdict.
class Run {
 public:
  // Starts the adapter, and drops from `chosen` the modules that it does not list. Throws CannotRun.
  Run(const Suite& tested_by, const RunOptions& asked, Subject& right_one, const std::vector<Candidate>& candidates,
      std::vector<std::size_t>& chosen, Results results);

  // The command `words`, with the flags that it takes to give that outcome once more.
  std::string again(std::vector<std::string> words, Level level, Status status) const;
  // Tries the failed case alone in a fresh adapter. If it passes there, it says so, and mends `outcome.again`.
  void try_alone(Outcome& outcome, const Case& test, const std::vector<SharedCase>& earlier);

  // Does the work, looks for the causes of what failed, waits for the adapters to end, and reports. If the work breaks
  // off, what it found is still reported.
  int conclude(const std::function<void()>& work, const KnownFailures::FateOf& fate_of);

  const Suite& suite;
  const RunOptions& options;
  Subject& reference;
  KnownFailures known;
  std::unique_ptr<Subject> subject;
  Recorder recorder;

 private:
  Results with_subject(const std::vector<Candidate>& candidates, std::vector<std::size_t>& chosen,
                       Results results) const;
  std::string save_with_history(const Case& test, const std::vector<SharedCase>& history, Outcome& outcome) const;
  std::string mend_command() const;
  void diagnose_failures(double seconds);
  void save_shrunk(Outcome& example) const;
};

}  // namespace tycho::conformance
