#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <concepts>
#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <source_location>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tycho/golden/golden.hpp"

// EXPECT_THAT(frame, MatchesGolden("title.png")). Only this header needs GoogleTest.

// Without these, a failure would show a frame as the bytes of its struct.
namespace tycho::protocol {
inline void PrintTo(const Picture& picture, std::ostream* out) {
  *out << "a picture of " << picture.w << " × " << picture.h;
}
}  // namespace tycho::protocol

namespace tycho::render {
struct Image;
template <std::same_as<Image> Frame>
std::ostream& operator<<(std::ostream& out, const Frame& image) {
  return out << "a picture of " << image.size.w << " × " << image.size.h;
}
}  // namespace tycho::render

namespace tycho::golden {

class GoldenMatcher {
 public:
  using is_gtest_matcher = void;

  GoldenMatcher(std::filesystem::path golden, Allowed allowed, std::filesystem::path source_file)
      : golden_(std::move(golden)), source_file_(std::move(source_file)), allowed_(std::move(allowed)) {}

  template <typename Frame>
  bool MatchAndExplain(const Frame& frame, std::ostream* out) const {
    Verdict verdict;
    try {
      verdict = hold_to_golden(picture_of(frame), beside_source(source_file_, golden_), evidence_name(), allowed_);
    } catch (const std::runtime_error& error) {
      verdict.text = error.what();
    }
    if (out) *out << verdict.text << (verdict.can_update ? "\naccept " + accept_command() : "");
    return verdict.passed;
  }
  void DescribeTo(std::ostream* out) const { *out << "matches the golden " << golden_.string(); }
  void DescribeNegationTo(std::ostream* out) const { *out << "does not match the golden " << golden_.string(); }

 private:
  template <typename Frame>
  static Picture picture_of(const Frame& frame) {
    if constexpr (requires { frame.size.w; }) {
      return from_rgba(frame.rgba, frame.size.w, frame.size.h);
    } else if constexpr (requires { frame.image(); }) {
      return picture_of(frame.image());
    } else {
      static_assert(
          requires { frame.rgba; }, "for plain bytes, match tycho::golden::from_rgba(bytes, w, h)");
      return from_rgba(frame.rgba, frame.w, frame.h);
    }
  }

  static std::string test_name() {
    const ::testing::TestInfo* test = ::testing::UnitTest::GetInstance()->current_test_info();
    return test ? std::string(test->test_suite_name()) + "." + test->name() : "*";
  }

  // Each test has its own, so tests may run at once.
  std::string evidence_name() const {
    std::string name = test_name() + "." + (golden_.is_absolute() ? golden_.filename() : golden_).string();
    name.resize(name.size() - golden_.extension().string().size());
    for (char& letter : name) letter = letter == '/' || letter == '*' ? '.' : letter;
    return name;
  }

  static std::string quoted(const std::string& word) {
    std::string text;
    for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
    return "'" + text + "'";
  }

  // Standard C++ tells only `main`, which hands it to GoogleTest.
  static std::string program_name() {
    const std::vector<std::string> words = ::testing::internal::GetArgvs();
    return words.empty() ? "" : words[0];
  }

  // CTest runs a test in a folder of its own, where the test may look for its files.
  static std::string accept_command() {
    return "(cd " + quoted(::testing::UnitTest::GetInstance()->original_working_dir()) + " && TYCHO_UPDATE_GOLDENS=1 " +
           golden_dir_setting() + quoted(program_name()) + " --gtest_filter=" + quoted(test_name()) + ")";
  }

  static std::string golden_dir_setting() {
    const char* folder = std::getenv("TYCHO_GOLDEN_DIR");
    return folder ? "TYCHO_GOLDEN_DIR=" + quoted(folder) + " " : "";
  }

  std::filesystem::path golden_, source_file_;
  Allowed allowed_;
};

// Matches a tycho::render::Image or Picture, a golden::Picture, or any struct with `w`, `h` and `rgba`. A relative path
// starts in the folder of the source file that calls this.
inline GoldenMatcher MatchesGolden(std::filesystem::path golden, Allowed allowed = {},
#ifdef __cpp_lib_source_location
                                   const char* source_file = std::source_location::current().file_name()
#else  // Clang before 15.
                                   const char* source_file = __builtin_FILE()
#endif
) {
  return {std::move(golden), std::move(allowed), source_file};
}

}  // namespace tycho::golden
