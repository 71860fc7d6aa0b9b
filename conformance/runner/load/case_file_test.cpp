#include "conformance/runner/load/case_file.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

std::string with_step(const std::string& step) {
  return R"({"format": 1, "cases": [{"id": "c", "module": "grid", "steps": [{"op": "seal"}, )" + step + "]}]}";
}

std::string with_case(const std::string& keys) {
  return R"({"format": 1, "cases": [{"id": "c", "steps": [{"op": "seal"}], )" + keys + "}]}";
}

std::string complaint_of(const std::function<void()>& load) {
  try {
    load();
  } catch (const CannotRun& error) {
    return error.what();
  }
  return "(it was accepted)";
}

TEST(CaseFile, RefusalNamesTheFileTheCaseTheStepAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> bad{
      {with_step(R"({"op": "seal", "wants": 1})"),
       R"(f.json, case c, step 2: unknown key "wants"; did you mean "want")"},
      {with_step(R"({"op": "sett"})"), R"(case c, step 2: unknown grid op "sett"; did you mean "set")"},
      {with_step(R"({"op": "seal",})"), "f.json, case c, step 2: "},
      {with_step(R"({"op": "seal", "want": 1, "want": 2})"), "step 2: "},
      {with_step(R"({"op": "seal", "want": 1e999})"), "step 2: "},
      {with_step(R"({"args": []})"), R"(step 2: the key "op" is missing)"},
      {with_step(R"({"op": "get", "args": 3})"), "step 2: args"},
      {with_step(R"({"op": "get", "want": 1, "judge": {"atMost": {"a": 1}}})"), "not both"},
      {with_step(R"({"op": "get", "judge": {"path": {}}})"), R"(unknown judge "path")"},
      {with_step(R"({"op": "get", "judge": {"atMost": {}}})"), "judge atMost"},
      {with_step(R"({"op": "get", "want": 1, "tolerance": {"tone": 1}})"), "only with a picture"},
      {with_step(R"({"op": "get", "want": {"$png": "no.png"}})"), "step 2: there is no picture"},
      {with_case(R"("module": "gird")"), R"(case c: unknown module "gird")"},
      {with_case(R"("module": "grid", "level": "should")"), R"(unknown level "should")"},
      {with_case(R"("module": "grid", "given": {"layer": []})"), R"(given: unknown key "layer")"},
      {with_case(R"("module": "grid"}, {"id": "c", "module": "grid", "steps": [{"op": "seal"}])"),
       "case c: duplicate id"},
      {R"({"format": 1, "cases": [{"id": "c", "module": "grid", "steps": []}]})", "it has no steps"},
      {R"({"format": 2, "cases": [], "new": 1})", "format 2 is newer"},
      {"[]", R"(expected an object with "format")"},
      {"", "f.json: "},
      {std::string(1 << 20, '['), "100"}};
  for (const auto& entry : bad) {
    const std::string complaint = complaint_of([&] { parse_case_file(shipped_suite(), entry.first, "f.json"); });
    EXPECT_NE(complaint.find(entry.second), std::string::npos) << complaint << "\nlacks: " << entry.second;
  }
}

TEST(CaseFile, ValuesAreNotCheckedAndANullWantIsAWant) {
  const Case test =
      parse_case_file(shipped_suite(), with_step(R"({"op": "get", "args": ["?"], "want": null})"), "f").cases[0];
  EXPECT_FALSE(test.steps[0].want.has_value());
  EXPECT_TRUE(test.steps[1].want.has_value());
}

TEST(CaseFile, AsWindowsSavesItHasTheSameDigest) {
  const testing::ScratchDir folder;
  const std::string clean = folder.write("a.json", "\n" + with_step(R"({"op": "seal"})") + "\n");
  const std::string saved = folder.write("b c.json", "\xEF\xBB\xBF\r\n" + with_step(R"({"op": "seal"})") + "\r\n");
  EXPECT_EQ(load_cases(shipped_suite(), {clean}).digest, load_cases(shipped_suite(), {saved}).digest);
  EXPECT_NE(complaint_of([&] { load_cases(shipped_suite(), {folder.path()}); }).find("duplicate id"),
            std::string::npos);
}

TEST(CaseFile, PastTheSizeLimitIsRefused) {
  const testing::ScratchDir folder;
  std::filesystem::resize_file(folder.write("huge.json", ""), max_file_bytes + 1);
  EXPECT_NE(complaint_of([&] { load_cases(shipped_suite(), {folder / "huge.json"}); }).find("limit"),
            std::string::npos);
}

TEST(CaseFile, SavedCaseLoadsAsItWas) {
  Case test{.id = "a/b", .module = "grid", .rules = {"grid.get.inside"}, .note = "\"é\"\n", .level = Level::lockstep};
  test.add("get", {0, 0.1 + 0.2, -1e-300}).want = Value();
  test.add("seal").judge = parse_json(R"({"atMost": {"n": 3}})");
  const testing::ScratchDir folder;
  save_cases({test}, folder / "saved.json");
  const Case loaded = load_cases(shipped_suite(), {folder / "saved.json"}).cases.at(0);
  EXPECT_EQ(request_for(loaded), request_for(test));
  EXPECT_EQ(loaded.note, test.note);
  EXPECT_EQ(loaded.level, Level::lockstep);
  EXPECT_EQ(loaded.steps[0].want, Value());
  EXPECT_EQ(loaded.steps[1].judge, test.steps[1].judge);
}

TEST(CaseFile, AStepsOwnGivenStartsARequest) {
  Case test{.id = "a/b", .module = "grid", .given = object({{"w", 1}})};
  for (int step = 0; step < 4; ++step) test.add("seal");
  test.steps[1].given = object({{"w", 2}});
  test.steps[3].fresh = true;
  const testing::ScratchDir folder;
  save_cases({test}, folder / "saved.json");
  const Case loaded = load_cases(shipped_suite(), {folder / "saved.json"}).cases.at(0);
  for (const auto& [first, w, steps] : {std::tuple(0, 1, 1U), {1, 2, 2U}, {3, 1, 1U}}) {
    EXPECT_EQ(request_for(loaded, first)["given"].integer("w"), w);
    EXPECT_EQ(request_for(loaded, first)["steps"].size(), steps);
  }
}

}  // namespace
}  // namespace tycho::conformance
