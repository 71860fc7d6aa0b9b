#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "conformance/runner/report/text.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, ReplacesWholeKeepingPermissionsAndLinks) {
  const testing::ScratchDir folder;
  const std::string path = folder.write("kept.json", "old");
  fs::permissions(path, fs::perms::owner_all);
  fs::create_hard_link(path, folder / "as it was");
  fs::create_symlink(path, folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(read_file(folder / "as it was"), "old");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 3);
}

TEST(WriteFile, FollowsALinkThatLeadsNowhereYet) {
  const testing::ScratchDir folder;
  fs::create_symlink("real/file", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(folder / "real/file"), "new");
}

TEST(WriteFile, KeepsTheOwner) {
  const testing::ScratchDir folder;
  const std::string path = folder.write("theirs", "old");
  if (chown(path.c_str(), 1234, 1234) != 0) GTEST_SKIP() << "only the superuser can give a file away";
  write_file(path, "new");
  EXPECT_EQ(testing::run_program({"stat", "-c", "%u:%g", path}).out, "1234:1234\n");
}

TEST(WriteFile, SaysWhyItCannot) {
  const testing::ScratchDir folder;
  EXPECT_THROW(write_file(fs::path(folder.write("file", "")) / "under", "x"), CannotRun);
  EXPECT_THROW(read_file(folder.path()), CannotRun);
}

TEST(FileName, DiffersForIdsThatLookAlike) {
  const std::set<std::string> names{file_name_for("a/b"), file_name_for("a-b"), file_name_for("a_b"),
                                    file_name_for("a b")};
  EXPECT_EQ(names.size(), 4U);
}

TEST(ShellCommand, SplitsIntoTheVeryWords) {
  const std::string odd = "a b'\"$(x)`y`*\\\n\x1b!";
  EXPECT_EQ(testing::run_program({"bash", "-c", shell_command({"printf", "%s|", odd, ""})}).out, odd + "||");
}

}  // namespace
}  // namespace tycho::conformance
