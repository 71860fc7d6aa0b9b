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
  EXPECT_EQ(whole["summary"].size(), 9U);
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
  folder.write("known.json",
               case_file(R"({"id": "t/a", "reason": "later"}, {"id": "t/gone", "file": "my cases.json"})"));
  check(Words{"--junit", "junit.xml", "--expect", "known.json"} + broken("wrong", "t/"));
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((folder / "junit.xml").c_str()));
  EXPECT_EQ(junit.child("testsuites").attribute("tests").as_int(), 4);
  EXPECT_EQ(junit.child("testsuites").attribute("failures").as_int(), 3);
  EXPECT_EQ(junit.select_nodes("//testcase[@name='t/a']/skipped").size(), 1U);
  EXPECT_TRUE(holds(junit.select_node("//testcase[@name='t/b']/failure").node().text().get(), "want 9, got 12345"));
}

TEST_F(Reports, JunitFitsItsSchema) {
  folder.write("known.json", case_file(R"({"id": "t/a"})"));
  check(Words{"--junit", "junit.xml", "--expect", "known.json"} +
        broken("on=results[1] = 0; request['id'] == 't/c' and os.abort()", "t/"));
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((folder / "junit.xml").c_str()));
  EXPECT_EQ(junit.select_nodes("//testsuite[@time and @skipped=1 and @failures=1 and @errors=1]").size(), 1U);
  const auto data = testing::outside_data("junit");
  if (!data) GTEST_SKIP() << "the JUnit schema is not at hand";
  const Ran ran =
      testing::run_program({"xmllint", "--noout", "--schema", *data / "junit-10.xsd", folder / "junit.xml"});
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
}

TEST_F(Reports, OfARunThatCouldNotRunAreNotTheLastGreenOnes) {
  const Words reports{"--junit", "junit.xml", "--html", "page"};
  for (const Words& words :
       {Words{"--", "./no such adapter"}, Words{"--no-such-flag"}, Words{"--only", "nothing"}, Words{"--jobs", "0"}}) {
    ASSERT_EQ(check(reports).exit_code, 0);
    EXPECT_EQ(check(reports + words).exit_code, 2);
    EXPECT_FALSE(report().boolean("conforms")) << words[0];
    EXPECT_TRUE(holds(read_file(folder / "junit.xml"), R"(errors="1")"));
    EXPECT_TRUE(holds(read_file(folder / "page/index.html"), R"("conforms":false)"));
  }
}

TEST_F(Reports, ReplaceNoFileOfAnotherKind) {
  const std::string text = read_file(cases);
  folder.write("index.html", text);
  const Words run{"check", "--only", "grid/dirty-*"};
  for (const Words& words :
       {run + Words{"--json", cases}, run + Words{"--junit", cases}, run + Words{"--wire-log", cases},
        run + Words{"--html", "."}, Words{"record", cases, "--wire-log", cases},
        run + Words{"--json", "new", "--junit", "./new"},
        run + Words{"--json", "new", "--expect", "new", "--update-expect"}}) {
    const Ran ran = tycho(words);
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_TRUE(holds(ran.err, "cannot write"));
    EXPECT_EQ(read_file(cases) + read_file(folder / "index.html"), text + text);
    std::filesystem::remove(folder / "new");
  }
}

TEST_F(Reports, AreAddedToAStream) {
  const std::string script =
      R"(echo earlier > log; { "$@" --json /dev/stdout --wire-log /dev/stderr; echo later; } >> log 2>&1)";
  testing::run_program({"sh", "-c", script, "sh", testing::tycho_program(), "check", "--cases", cases}, "",
                       folder.path());
  const std::string log = read_file(folder / "log");
  EXPECT_TRUE(log.starts_with("earlier\n1 > {") && log.ends_with("]}\nlater\n") && holds(log, "PASSED")) << log;
  const Ran ran = tycho({"check", "--cases", cases, "--json", "-"});
  EXPECT_TRUE(parse_json(ran.out).boolean("conforms") && holds(ran.err, "PASSED"));
}

TEST_F(Reports, ThatCannotBeWrittenAreExitTwo) {
  for (const char* ending :
       {">&-", "> /dev/full", "--print-request > /dev/full", "--wire-log /dev/full", "--json /dev/full"}) {
    const Ran ran = testing::run_program(
        {"sh", "-c", std::string(R"("$@" )") + ending, "sh", testing::tycho_program(), "check", "--cases", cases});
    EXPECT_EQ(ran.exit_code, 2) << ending;
    EXPECT_TRUE(holds(ran.err, "cannot write"));
  }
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
