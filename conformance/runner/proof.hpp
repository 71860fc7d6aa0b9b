#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "conformance/runner/prove.hpp"
#include "conformance/runner/shrink/prover.hpp"

namespace tycho::conformance {

// One property's part in `tycho prove`. Each cause is saved, shrunk and held to the expectations when found.
class Proof {
 public:
  Proof(Run& run, const ProveOptions& options, const Property& property);

  const Property& property() const { return property_; }
  // Makes so many more runs. The first call begins with the listed witnesses.
  void go_on(std::size_t runs);
  bool has_stopped() const { return !prover_.stopped().empty(); }
  const Outcome& tally() const { return prover_.tally(); }
  bool has_failed() const;
  // With all its causes.
  Outcome so_far() const;
  // The same once its runs are made, and held to the expectations.
  Outcome conclusion();

 private:
  void replay_witnesses();
  void take(Failure failure);
  Outcome shrunk(Failure failure, const Outcome& as_found);
  void keep(Outcome cause);
  std::filesystem::path path_for(const Case& test) const;
  std::optional<std::filesystem::path> saved_twin(const Outcome& cause) const;
  void save(Outcome& cause) const;

  Run& run_;
  const ProveOptions& options_;
  const Property& property_;
  Prover prover_;
  std::vector<Outcome> causes_;
  std::size_t shrunk_ = 0;
  bool has_begun_ = false;
};

}  // namespace tycho::conformance
