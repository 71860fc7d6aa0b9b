// The readers of the files that the suite writes, and reads back after a user or a tool has had them.
#include <stdexcept>

#include "conformance/runner/load/expectations.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/interface.hpp"
#include "conformance/runner/load/last_failed.hpp"
#include "conformance/testing/support.hpp"
#include "golden/scenes.hpp"
#include "tools/fuzz/readers.hpp"
#include "tycho/pixels/png.hpp"

namespace tycho::fuzz {
namespace {

using conformance::CannotRun;
using Seeds = std::vector<std::string>;

Seeds seeds_under(const char* folder, const char* extension, std::size_t longest) {
  Seeds seeds;
  for (const auto& file : conformance::files_under(testing::source_dir() / folder, {extension})) {
    if (std::filesystem::file_size(file) <= longest) seeds.push_back(conformance::read_file(file));
  }
  return seeds;
}

// An update writes back what it read, and must lose none of it.
void read_known_failures(std::string_view bytes) {
  static const testing::ScratchDir folder;
  conformance::Expectations known;
  try {
    known = conformance::read_expectations(folder.write("known.json", std::string(bytes)));
  } catch (const CannotRun&) {
    return;
  }
  if (conformance::read_expectations(folder.write("known.json", format_expectations(known))) != known)
    throw std::logic_error("expectations do not round-trip");
}

Seeds known_failure_seeds() {
  return {conformance::read_file(testing::source_dir() / "tools/cli/fixtures/known.json"),
          R"({"format": 2, "note": "n",
              "cases": [{"id": "a/b", "status": "failed", "step": 3, "pin": "b5.09", "file": "f.json", "reason": "r"}],
              "properties": [{"id": "a/c", "causes": [{"status": "crashed", "op": "get", "place": ".x", "rule": "a.b",
                "pin": "1", "reason": "r", "witness": {"given": {"w": 1.5}, "steps": [{"op": "get", "args": [0]}]}}]}]})"};
}

void read_failed_ids(std::string_view bytes) {
  static const testing::ScratchDir folder;
  folder.write(".last-failed-case.json", std::string(bytes));
  conformance::read_last_failed(folder.path(), "case");
}

void read_ops(std::string_view bytes) {
  static const testing::ScratchDir folder;
  folder.write("grid.json", std::string(bytes));
  try {
    conformance::read_interface(folder.path(), "grid");
  } catch (const CannotRun&) {
  }
}

void read_scenes(std::string_view bytes) {
  static const testing::ScratchDir folder;
  folder.write("scene.json", std::string(bytes));
  try {
    for (const golden::Scene& scene : golden::load_scenes(folder.path()).scenes) golden::ignored_settings(scene);
  } catch (const CannotRun&) {
  }
}

void read_picture(std::string_view bytes) {
  std::string signature;
  protocol::Picture picture;
  try {
    picture = conformance::decode_png(bytes, &signature);
  } catch (const conformance::BadPng&) {
    return;
  }
  if (conformance::decode_png(conformance::encode_png(picture)).rgba != picture.rgba)
    throw std::logic_error("a picture does not round-trip");
}

}  // namespace

std::vector<Reader> file_readers() {
  return {{"expectations", read_known_failures, known_failure_seeds},
          {"failures", read_failed_ids, [] { return Seeds{R"({"seed": 7, "runs": {"a/b": 3}})"}; }},
          {"ops", read_ops, [] { return Seeds{conformance::read_file(testing::source_dir() / "spec/ops/grid.json")}; }},
          {"scenes", read_scenes, [] { return seeds_under("tools/cli/fixtures/golden", ".json", 6000); }},
          {"pictures", read_picture, [] { return seeds_under("golden/scenes", ".png", 2000); }}};
}

}  // namespace tycho::fuzz
