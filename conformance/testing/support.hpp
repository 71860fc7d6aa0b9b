#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "conformance/runner/judge/trial.hpp"
#include "tycho/protocol/serve.hpp"

// What the tests of conformance/, golden/ and tools/ share.
namespace tycho::testing {

#ifdef TYCHO_SANITIZED
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

std::filesystem::path source_dir();
// The built `tycho`.
std::filesystem::path tycho_program();
// A folder of public test data that is not part of the project. Without it, a test skips and says so.
std::optional<std::filesystem::path> outside_data(const std::string& name);

// A new folder, with a space in its name, that goes with its contents.
class ScratchDir {
 public:
  ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();
  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }
  // Answers the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

struct Ran {
  int exit_code;  // 128 + the signal, where one ended it.
  std::string out, err;
};
// Runs to its end with no shell: in `folder`, or else in a scratch folder.
Ran run_program(const std::vector<std::string>& command, const std::string& input = "",
                const std::filesystem::path& folder = {});
Ran run_tycho(std::vector<std::string> arguments, const std::string& input = "",
              const std::filesystem::path& folder = {});

// The reference's results, in process.
std::vector<conformance::Value> reference_results(const conformance::Case& test);
// What the runner would say of these results: nothing, or the first fault. For testing judges.
std::optional<conformance::Finding> fault_in(const conformance::Case& test,
                                             const std::vector<conformance::Value>& results);
// Proves a property in process, with a fixed seed. Answers the runner's report of a failure, or "" if it holds.
std::string prove_in_process(const std::string& property_id, const protocol::Implementation& subject);

}  // namespace tycho::testing
