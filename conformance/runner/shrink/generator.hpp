#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "conformance/runner/property.hpp"

// Makes a property's cases, and shrinks one through its tape. RapidCheck supplies only the seeded stream.
namespace tycho::conformance {

// It depends on the seed, the property's id and the run, and on nothing else.
Case generate_case(const Property& property, std::uint32_t seed, std::size_t run);

// Offers ever simpler cases of that run to `still_fails`, going on from each that does, until none does or `may_go_on`
// is false. Answers whether it reached the end.
bool shrink_case(const Property& property, std::uint32_t seed, std::size_t run,
                 const std::function<bool(const Case&)>& still_fails, const std::function<bool()>& may_go_on);

}  // namespace tycho::conformance
