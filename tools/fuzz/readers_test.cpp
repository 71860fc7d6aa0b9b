#include "tools/fuzz/readers.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::fuzz {
namespace {

// Each input of inputs/READER once crashed, hung or upset a sanitizer.
TEST(Readers, SurviveEveryKeptInput) {
  int count = 0;
  for (const Reader& reader : readers()) {
    const std::filesystem::path folder = testing::source_dir() / "tools/fuzz/inputs" / reader.name;
    if (!std::filesystem::exists(folder)) continue;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      EXPECT_NO_THROW(reader.read(conformance::read_file(file.path()))) << file.path();
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

TEST(Readers, EachHasSeeds) {
  for (const Reader& reader : readers()) {
    const std::vector<std::string> seeds = reader.seeds();
    ASSERT_FALSE(seeds.empty()) << reader.name;
    EXPECT_NO_THROW(reader.read(seeds[0])) << reader.name;
  }
}

}  // namespace
}  // namespace tycho::fuzz
