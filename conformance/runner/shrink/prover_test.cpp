// The suite's own bugs are never charged to the subject.
#include "conformance/runner/shrink/prover.hpp"

#include <gtest/gtest.h>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/runner/load/files.hpp"

namespace tycho::conformance {
namespace {

void read_a_tile(Draw&, Case& test) {
  test.given = parse_json(R"({"w": 1, "h": 1, "layers": [{"name": "a"}]})");
  test.add("get", {0, 0, 0});
}

std::optional<Failure> first_failure_of(const Property& property) {
  InProcess reference(adapter::reference_implementation());
  return Prover(shipped_suite(), property, reference, reference, {}).next_failure(3);
}

TEST(Prover, MalformedCallOfAGeneratorIsOurBug) {
  EXPECT_FALSE(first_failure_of({.id = "grid/p", .generate = read_a_tile}));
  const auto forgetful = [](Draw& draw, Case& test) {
    read_a_tile(draw, test);
    test.add("set", {0, 0, 0});
  };
  EXPECT_THROW(first_failure_of({.id = "grid/p", .generate = forgetful}), SuiteBug);
}

TEST(Prover, ExceptionInAnOracleIsOurBugAndAnObjectionIsNot) {
  const auto careless = [](Trial& trial) { trial.result(0).as_text(); };
  EXPECT_THROW(first_failure_of({.id = "grid/p", .generate = read_a_tile, .oracle = careless}), SuiteBug);
  const auto objecting = [](Trial& trial) { trial.fail(0, "grid.layer.fill", "no"); };
  EXPECT_EQ(first_failure_of({.id = "grid/p", .generate = read_a_tile, .oracle = objecting}).value().cause.text(),
            "failed, get, grid.layer.fill");
}

}  // namespace
}  // namespace tycho::conformance
