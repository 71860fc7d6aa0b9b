#pragma once

#include <memory>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

// Begins what is said of the standard's own breakdowns and missing calls.
inline constexpr std::string_view of_standard = "the --against adapter: ";

// The adapters of `options` as one subject, which runs each case on the `standard` command too, and has its results as
// each reply's `wanted`. It has only the modules of both. Throws CannotRun.
std::unique_ptr<Subject> start_comparison(const Suite& suite, const std::vector<std::string>& standard,
                                          const AdapterOptions& options);

// The case with the reply's `wanted` as its only wants. Without those, it is as it was.
Case held_to_standard(Case test, const Reply& reply);

}  // namespace tycho::conformance
