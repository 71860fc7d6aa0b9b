#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

// What the tests of the commands share.
namespace tycho::cli {

using Words = std::vector<std::string>;
using conformance::parse_json;
using conformance::read_file;
using conformance::Value;
using testing::Ran;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline ::testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text;
}

// The reference, with a fault on each line that holds the trigger.
inline Words broken(const std::string& fault, const std::string& trigger = "t/b") {
  return {"--", testing::source_dir() / "conformance/testing/broken_adapter.py", testing::tycho_program(), fault,
          trigger};
}

// Python that gives this answer to each call of the op for which the condition on `result` holds.
inline std::string spoiling(const std::string& op, const std::string& condition, const std::string& answer) {
  return "results[:] = [" + answer + " if step['op'] == '" + op + "' and " + condition +
         " else result for step, result in zip(steps, results)]";
}
inline Words with_bugs(const std::string& code) { return broken("on=" + code, "steps"); }

// A case that sets a tile and reads it back.
inline std::string small_case(const std::string& id) {
  return R"({"id": )" + conformance::to_json(id) + R"(, "module": "grid", "rules": ["grid.get.inside"],
    "given": {"w": 4, "h": 4, "layers": [{"name": "a"}]},
    "steps": [{"op": "set", "args": [0, 1, 2, 9], "want": true}, {"op": "get", "args": [0, 1, 2], "want": 9}]})";
}

inline std::string case_file(const std::string& cases) { return R"({"format": 1, "cases": [)" + cases + "]}"; }

// A folder with "my cases.json", of t/a, t/b and t/c.
class InFolder : public ::testing::Test {
 protected:
  Ran tycho(const Words& words) const { return testing::run_tycho(words, "", folder.path()); }
  Ran check(const Words& words) const {
    return tycho(Words{"check", "--cases", cases, "--json", "report.json"} + words);
  }
  Value report() const { return parse_json(read_file(folder / "report.json")); }
  // Of the last check, in order.
  std::string statuses() const {
    const Value whole = report();
    std::string text;
    for (const Value& entry : whole.list("cases")) text += (text.empty() ? "" : " ") + entry.text("status");
    return text;
  }
  // Runs the command that follows the label in the output, as a user would paste it.
  Ran paste(const std::string& output, const std::string& label) const {
    const std::size_t start = output.find(label) + label.size();
    return testing::run_program({"sh", "-c", output.substr(start, output.find('\n', start) - start)}, "",
                                folder.path());
  }

  testing::ScratchDir folder;
  std::string cases =
      folder.write("my cases.json", case_file(small_case("t/a") + "," + small_case("t/b") + "," + small_case("t/c")));
};

}  // namespace tycho::cli
