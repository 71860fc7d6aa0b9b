#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/runner/suite.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

std::vector<std::string> property_ids() {
  std::vector<std::string> ids;
  for (const Property& property : shipped_suite().properties) ids.push_back(property.id);
  return ids;
}

std::string test_name_for(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
  return name;
}

class EveryProperty : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryProperty, HoldsAndReachesItsBranches) {
  const std::string complaint = testing::prove_in_process(GetParam(), adapter::reference_implementation());
  EXPECT_TRUE(complaint.empty()) << complaint;
}

INSTANTIATE_TEST_SUITE_P(Reference, EveryProperty, ::testing::ValuesIn(property_ids()), test_name_for);

}  // namespace
}  // namespace tycho::conformance
