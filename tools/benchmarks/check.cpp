// A thousand small cases: `tycho check` with one adapter, start-up and judging included, beside a bare process for
// each.
#include <benchmark/benchmark.h>

#include "conformance/runner/load/case_writer.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

std::vector<Case> small_cases() {
  std::vector<Case> cases;
  for (int i = 0; i < 1000; ++i) {
    Case& test = cases.emplace_back(Case{.id = "small/" + std::to_string(i), .module = "grid"});
    test.given = parse_json(R"({"w": 16, "h": 16, "layers": [{"name": "tiles"}]})");
    test.add("set", {0, i % 16, 3, i % 256}).want = true;
    test.add("get", {0, i % 16, 3}).want = i % 256;
  }
  return cases;
}

void one_adapter(benchmark::State& state) {
  Value entries = list();
  for (const Case& test : small_cases()) entries.push(entry_for(test));
  const testing::ScratchDir folder;
  const std::string file = folder.write("small.json", format_case_file(object({{"format", 1}, {"cases", entries}})));
  for ([[maybe_unused]] auto turn : state) {
    if (testing::run_tycho({"check", "--cases", file, "--jobs", "1"}).exit_code != 0) state.SkipWithError("it failed");
  }
}

void process_a_case(benchmark::State& state) {
  const testing::ScratchDir folder;
  std::string script = "set -e\n";
  for (const Case& test : small_cases()) script += "\"$1\" serve <<'END'\n" + to_json(request_for(test)) + "\nEND\n";
  const std::string file = folder.write("each.sh", script);
  for ([[maybe_unused]] auto turn : state) {
    if (testing::run_program({"sh", file, testing::tycho_program()}).exit_code != 0) state.SkipWithError("it failed");
  }
}

BENCHMARK(one_adapter)->Name("check/tycho")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(process_a_case)->Name("check/process-a-case")->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tycho::conformance
