#include "conformance/runner/load/spec.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/interface.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

std::vector<Rule> rules_in(const std::string& page) {
  const testing::ScratchDir folder;
  folder.write("m.md", page);
  return read_rules(folder.path());
}

TEST(Rules, HaveTheirLevel) {
  const std::vector<Rule> rules =
      rules_in("> **`m.a`** *It* MUST.\n> *Example:* so.\n\n> **`m.b`** (lockstep) It MUST.\n");
  ASSERT_EQ(rules.size(), 2U);
  EXPECT_EQ(rules[0].level, Level::must);
  EXPECT_EQ(rules[0].example, "so.");
  EXPECT_EQ(rules[1].level, Level::lockstep);
}

TEST(Rules, ThatDoNotParseAreErrors) {
  for (const char* page :
       {"> **`m.a`** *(lockstep)* It MUST.", "> **`m.a`** (Lockstep) It MUST.", "> **`m.a`** Lockstep: it MUST.",
        "> **`m.a** It MUST.", "> **m.a** It MUST.", "> **`a`** It MUST.", "> **`m.a`** *Example:* so."})
    EXPECT_THROW(rules_in(page), CannotRun) << page;
}

Interface interface_with(const std::string& op) {
  const testing::ScratchDir folder;
  folder.write(
      "other.json",
      R"({"format": 1, "module": "other", "pages": [], "ops": [], "given": [{"name": "w", "type": "integer"}]})");
  folder.write(
      "m.json",
      R"({"format": 1, "module": "m", "pages": [], "given": [], "ops": [{"name": "f", "rules": [], )" + op + "}]}");
  return read_interface(folder.path(), "m");
}

TEST(Interface, WritesOutTargetsAndForms) {
  const Interface declared =
      interface_with(R"("on": ["a", "b"], "result": "null", "forms": [[{"name": "x", "type": "number"}],
    [{"name": "x", "type": "number"}, {"name": "y", "type": "number"}, {"name": "z", "type": "number", "optional": true}]])");
  EXPECT_EQ(joined(declared.op_names(), " "), "a.f b.f");
  EXPECT_EQ(signature_of(declared.ops[1]), "x; or x, y, z?");
}

TEST(Interface, ThatIsWrongIsRefused) {
  for (const char* op :
       {R"("args": [], "result": "nmuber")", R"("args": [], "result": {"lists": "number"})", R"("args": [])",
        R"("result": "null", "args": [{"name": "a", "type": "any", "optional": true}, {"name": "b", "type": "any"}])"})
    EXPECT_THROW(interface_with(op), CannotRun) << op;
}

TEST(Shape, NamesWhereAResultDeparts) {
  const Shape shape = interface_with(R"("args": [], "result": {"oneOf": ["null", {"map": {"list": {"tuple": [
    {"name": "size", "type": "other.given"}, {"name": "way", "type": {"words": ["north", "south"]}}]}}}]})")
                          .ops[0]
                          .result;
  for (const auto& [result, complaint] :
       {std::pair{"null", ""},
        {R"({"k": [[{"w": 1}, "north"]]})", ""},
        {"3", "want null or an object, got 3"},
        {R"({"k": [[{"w": 1}]]})", R"(.k[0]: want [size, way], got [{"w":1}])"},
        {R"({"k": [[{"w": 3e9}, "north"]]})", ".k[0][0].w: want a whole number of 32 bits, got 3000000000"},
        {R"({"k": [[{}, "north"]]})", R"(.k[0][0]: the key "w" is missing)"},
        {R"({"k": [[{"w": 1}, "North"]]})", R"(.k[0][1]: unknown word "North"; did you mean "north"?)"}})
    EXPECT_EQ(joined(misshapen_parts(shape, parse_json(result)), "\n"), complaint);
}

}  // namespace
}  // namespace tycho::conformance
