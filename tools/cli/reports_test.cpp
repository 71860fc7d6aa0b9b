#include <pugixml.hpp>

#include "conformance/runner/load/png.hpp"
#include "conformance/runner/suite.hpp"
#include "tools/cli/test_support.hpp"

namespace tycho::cli {
namespace {

using Reports = InFolder;

TEST_F(Reports, JsonNamesTheSuiteTheImplementationAndEachStatus) {
  check(broken("wrong"));
  const Value whole = report();
  EXPECT_EQ(whole["implementation"].text("name"), "tycho-reference");
  EXPECT_EQ(whole["summary"].size(), 8U);
  EXPECT_EQ(whole["summary"].integer("passed"), 2);
  EXPECT_EQ(whole["cases"][1].integer("step"), 2);
  cases = folder.write("other.json", case_file(small_case("t/a")));
  check({});
  EXPECT_EQ(report()["suite"]["version"], whole["suite"]["version"]);
  EXPECT_NE(report()["suite"].text("digest"), whole["suite"].text("digest"));
}

TEST_F(Reports, UsersTextStaysText) {
  const std::string id = "t/b <b>&\"'$(touch x)\x1b[2J";
  cases = folder.write("odd.json", case_file(small_case(id) + "," + small_case("t/a")));
  for (const char* fault : {"hostile", "crash"}) {
    const Ran ran = check(Words{"--junit", "junit.xml", "--html", "page"} + broken(fault));
    EXPECT_EQ(ran.out.find_first_of(std::string("\x1b\0", 2)), std::string::npos);
    EXPECT_EQ(report()["cases"][0].text("id"), id);
    EXPECT_FALSE(holds(read_file(folder / "page/index.html"), "<img src=x"));
    // A strict parser, and not the library that wrote the file.
    const Ran parsed = testing::run_program(
        {"python3", "-c", "import sys, xml.dom.minidom as m; m.parse(sys.argv[1])", folder / "junit.xml"});
    EXPECT_EQ(parsed.exit_code, 0) << parsed.err;
    paste(ran.out, "again  ");
    EXPECT_FALSE(std::filesystem::exists(folder / "x"));
  }
}

TEST_F(Reports, JunitAgreesWithTheExitCode) {
  folder.write("known.json", case_file(R"({"id": "t/a", "reason": "later"}, {"id": "t/gone"})"));
  check(Words{"--junit", "junit.xml", "--expect", "known.json"} + broken("wrong", "t/"));
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((folder / "junit.xml").c_str()));
  EXPECT_EQ(junit.child("testsuites").attribute("tests").as_int(), 4);
  EXPECT_EQ(junit.child("testsuites").attribute("failures").as_int(), 3);
  EXPECT_EQ(junit.select_nodes("//testcase[@name='t/a']/skipped").size(), 1U);
  EXPECT_TRUE(holds(junit.select_node("//testcase[@name='t/b']/failure").node().text().get(), "want 9, got 12345"));
}

TEST_F(Reports, NoIdWritesOutsideTheOutputFolder) {
  if (!conformance::shipped_suite().module("render")) GTEST_SKIP() << "the render module is not built";
  folder.write("white.png", conformance::encode_png({1, 1, {255, 255, 255, 255}}));
  std::string entries;
  for (const std::string& id :
       {std::string("../../up"), folder / "rooted", std::string(5000, 'n'), std::string("..")}) {
    entries += (entries.empty() ? "" : ",") + (R"({"id": )" + conformance::to_json(id)) +
               R"(, "module": "render", "given": {"view": [1, 1]}, "steps": [{"op": "frameBegin"},
                  {"op": "read", "args": ["scene"], "want": {"$png": "white.png"}}]})";
  }
  cases = folder.write("my cases.json", case_file(entries));
  EXPECT_EQ(check({"--out", "deep/er/out"}).exit_code, 1);
  EXPECT_EQ(conformance::files_under(folder / "deep/er/out", {".png"}).size(), 12U);
  EXPECT_EQ(conformance::files_under(folder.path(), {".png"}).size(), 13U);
}

}  // namespace
}  // namespace tycho::cli
