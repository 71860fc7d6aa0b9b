// The arrows between the project's parts run one way: tools → golden → conformance → reference.
#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/suite.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

using Names = std::vector<std::string>;

// Each line of the folder's sources, tests aside, with its file.
std::vector<std::pair<std::string, std::string>> source_lines(const std::string& folder) {
  std::vector<std::pair<std::string, std::string>> lines;
  for (const auto& file : files_under(testing::source_dir() / folder, {".cpp", ".hpp"})) {
    if (file.stem().string().ends_with("_test")) continue;
    for (const std::string& line : split_lines(read_text(file))) lines.emplace_back(file, line);
  }
  EXPECT_FALSE(lines.empty()) << folder;
  return lines;
}

void expect_includes_only(const std::string& folder, const Names& allowed) {
  for (const auto& each : source_lines(folder)) {
    const std::string& line = each.second;
    if (!line.starts_with("#include \"") && !line.starts_with("#include <tycho/")) continue;
    const std::string header = line.substr(std::string("#include <").size());
    EXPECT_TRUE(
        std::any_of(allowed.begin(), allowed.end(), [&](const auto& start) { return header.starts_with(start); }))
        << each.first << ": " << line;
  }
}

TEST(Layout, NoJudgeOrOracleIncludesTheReference) {
  expect_includes_only("conformance/modules",
                       {"conformance/modules/", "conformance/runner/", "tycho/protocol/", "generated/modules.inc"});
  expect_includes_only("conformance/runner", {"conformance/runner/", "tycho/pixels/", "tycho/protocol/",
                                              "generated/version", "generated/report_page"});
  expect_includes_only("conformance/pixels", {"tycho/pixels/", "tycho/protocol/picture.hpp"});
  expect_includes_only("conformance/protocol", {"tycho/protocol/", "tycho/common/refusal.hpp"});
}

TEST(Layout, ABindingTakesOnlyTheProtocolFromTheSuite) {
  expect_includes_only("conformance/adapters/reference", {"conformance/adapters/reference/", "tycho/", "generated/"});
}

TEST(Layout, TheReferenceAndTheGoldensDoNotLookUp) {
  expect_includes_only("reference", {"tycho/", "generated/shaders.inc"});
  for (const auto& [file, line] : source_lines("reference"))
    EXPECT_EQ(line.find("tycho/protocol/"), std::string::npos) << file;
  expect_includes_only("golden/library", {"tycho/golden/", "tycho/pixels/", "tycho/protocol/picture.hpp"});
  expect_includes_only("golden", {"golden/", "conformance/", "tycho/", "generated/"});
}

TEST(Layout, TheRunnerNamesNoModule) {
  for (const auto& [file, line] : source_lines("conformance/runner")) {
    if (line.find("//") != std::string::npos) continue;
    for (const std::string& module : shipped_suite().module_names())
      EXPECT_EQ(line.find("== \"" + module + "\""), std::string::npos) << file << ": " << line;
    EXPECT_EQ(line.find(".scen"), std::string::npos) << file << ": " << line;
  }
}

}  // namespace
}  // namespace tycho::conformance
