#include "conformance/testing/support.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <cstdlib>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/runner/drive/system.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/shrink/prover.hpp"

namespace tycho::testing {

namespace fs = std::filesystem;

fs::path source_dir() { return conformance::shipped_folder("spec").parent_path(); }
fs::path tycho_program() { return conformance::own_program().parent_path() / "tycho"; }

std::optional<fs::path> outside_data(const std::string& name) {
  const char* chosen = std::getenv("TYCHO_DATA");
  const fs::path folder = (chosen ? fs::path(chosen) : source_dir().parent_path() / "shared" / "data") / name;
  return fs::exists(folder) ? std::optional(folder) : std::nullopt;
}

ScratchDir::ScratchDir() {
  std::string pattern = fs::temp_directory_path() / "tycho test XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string ScratchDir::write(const std::string& name, const std::string& bytes) const {
  conformance::write_file(path_ / name, bytes);
  return path_ / name;
}

Ran run_program(const std::vector<std::string>& command, const std::string& input, const fs::path& folder) {
  const ScratchDir streams, scratch;
  streams.write("0", input);
  std::array<uv_stdio_container_t, 3> stdio{};
  for (int stream = 0; stream < 3; ++stream) {
    stdio[stream] = {UV_INHERIT_FD,
                     {.fd = open((streams / std::to_string(stream)).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)}};
  }
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  uv_process_options_t options{};
  options.file = words[0];
  options.args = words.data();
  options.cwd = (folder.empty() ? scratch.path() : folder).c_str();
  options.stdio_count = stdio.size();
  options.stdio = stdio.data();
  options.exit_cb = [](uv_process_t* process, std::int64_t code, int signal) {
    *static_cast<int*>(process->data) = signal != 0 ? 128 + signal : static_cast<int>(code);
  };

  uv_loop_t loop;
  uv_loop_init(&loop);
  int exit_code = 0;
  uv_process_t process{};
  const int error = uv_spawn(&loop, &process, &options);
  process.data = &exit_code;
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_close(reinterpret_cast<uv_handle_t*>(&process), nullptr);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  for (const uv_stdio_container_t& stream : stdio) close(stream.data.fd);
  if (error) throw std::runtime_error("cannot start " + command[0] + ": " + uv_strerror(error));
  return {exit_code, conformance::read_file(streams / "1"), conformance::read_file(streams / "2")};
}

Ran run_tycho(std::vector<std::string> arguments, const std::string& input, const fs::path& folder) {
  arguments.insert(arguments.begin(), tycho_program());
  return run_program(arguments, input, folder);
}

std::vector<conformance::Value> reference_results(const conformance::Case& test) {
  return conformance::InProcess(adapter::reference_implementation()).run_one(test, 0).results;
}

std::optional<conformance::Finding> fault_in(const conformance::Case& test,
                                             const std::vector<conformance::Value>& results) {
  const auto faults = conformance::judge_results(conformance::shipped_suite(), test, results).faults;
  return faults.empty() ? std::nullopt : std::optional(faults[0]);
}

std::string prove_in_process(const std::string& property_id, const protocol::Implementation& implementation) {
  const conformance::Suite& suite = conformance::shipped_suite();
  const conformance::Property* property = suite.property(property_id);
  if (!property) return "there is no property " + property_id;
  conformance::InProcess subject(implementation), reference(adapter::reference_implementation());
  conformance::Prover prover(suite, *property, subject, reference, {});
  if (const auto failure = prover.next_failure(property->runs))
    return conformance::failure_report(suite, prover.outcome_for(prover.shrunk(*failure, 30)));

  const conformance::Outcome& outcome = prover.tally();
  std::string rare;
  for (const std::string& branch : property->branches) {
    const std::size_t count = outcome.branches.at(branch);
    if (count * 50 < outcome.runs)
      rare += "only " + std::to_string(count) + " of " + std::to_string(outcome.runs) + " runs reach: " + branch + "\n";
  }
  return rare;
}

}  // namespace tycho::testing
