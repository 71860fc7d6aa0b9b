// Runs the benchmarks, then compares. Names are WORK/SUBJECT or WORK/SUBJECT/VARIANT; our own SUBJECT is "tycho".
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace {

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0 || run.real_accumulated_time == 0) continue;
      std::istringstream name(run.run_name.function_name);
      std::string work, subject, variant;
      std::getline(std::getline(std::getline(name, work, '/'), subject, '/'), variant);
      const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
      // Of repetitions, the quickest is the least disturbed.
      double& least = seconds_[work][variant].try_emplace(subject, seconds).first->second;
      least = std::min(least, seconds);
    }
  }

  void Finalize() override {
    fmt::print("\nThe fastest rival's time over Tycho's:\n");
    for (const auto& [work, variants] : seconds_) {
      double log_sum = 0;
      int count = 0;
      for (auto [variant, subjects] : variants) {
        const auto ours = subjects.extract("tycho");
        if (!ours || subjects.empty()) continue;
        const auto rival = std::min_element(subjects.begin(), subjects.end(),
                                            [](const auto& a, const auto& b) { return a.second < b.second; });
        fmt::print("  {:6.2f}x  {} {} ({})\n", rival->second / ours.mapped(), work, variant, rival->first);
        log_sum += std::log(rival->second / ours.mapped());
        ++count;
      }
      if (count > 1) fmt::print("  {:6.2f}x  {}, geometric mean\n", std::exp(log_sum / count), work);
    }
  }

 private:
  std::map<std::string, std::map<std::string, std::map<std::string, double>>> seconds_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  RatioReporter reporter;
  return benchmark::RunSpecifiedBenchmarks(&reporter) > 0 ? 0 : 2;
}
