// Holds spec/case.schema.json to the loader, through an outside validator.
#include <gtest/gtest.h>

#define VALIJSON_USE_EXCEPTIONS 1
#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {
namespace {

using valijson::adapters::NlohmannJsonAdapter;

bool fits_schema(const std::string& text) {
  const auto written = nlohmann::json::parse(read_text(shipped_folder("spec") / "case.schema.json"));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(written), schema);
  const auto document = nlohmann::json::parse(text);
  return valijson::Validator().validate(schema, NlohmannJsonAdapter(document), nullptr);
}

TEST(CaseSchema, AcceptsEveryShippedFile) {
  const auto files = files_under(shipped_folder("conformance/cases"), {".json"});
  EXPECT_FALSE(files.empty());
  for (const auto& file : files) EXPECT_TRUE(fits_schema(read_text(file))) << file;
}

TEST(CaseSchema, RejectsWhatTheLoaderRejects) {
  const auto with_steps = [](const std::string& steps) {
    return R"({"format": 1, "cases": [{"id": "c", "module": "grid", "steps": [)" + steps + "]}]}";
  };
  EXPECT_TRUE(fits_schema(with_steps(R"({"op": "seal", "want": null})")));
  for (const char* steps :
       {"", R"({"op": "seal", "wants": 1})", R"({"args": []})", R"({"op": "get", "args": 3})",
        R"({"op": "get", "want": 1, "judge": {"atMost": {"a": 1}}})", R"({"op": "read", "tolerance": {"tones": 1}})"})
    EXPECT_FALSE(fits_schema(with_steps(steps))) << steps;
  EXPECT_FALSE(fits_schema(R"({"format": 2, "cases": []})"));
}

}  // namespace
}  // namespace tycho::conformance
