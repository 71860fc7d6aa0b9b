#include "conformance/runner/load/case_pictures.hpp"

#include <fmt/format.h>

#include <map>

#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/load/document.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

void replace_pictures(Case& test, bool wants_too, const std::function<Value(const fs::path&)>& picture_at) {
  const auto replace = [&](Value& value, std::size_t step_number) {
    try {
      value = replace_marked(value, "$png", [&](const Value& named) {
        return picture_at(fs::path(test.file).parent_path() / named.text("$png"));
      });
      if (step_number > 0) require_mask_fits(test.steps[step_number - 1]);
    } catch (const std::runtime_error& error) {
      const std::string step = step_number > 0 ? fmt::format(", step {}", step_number) : "";
      throw CannotRun(fmt::format("{}, case {}{}: {}", test.file, test.id, step, error.what()));
    }
  };
  replace(test.given, 0);
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Step& step = test.steps[index];
    replace(step.args, index + 1);
    if (step.given) replace(*step.given, index + 1);
    if (step.want && wants_too) replace(*step.want, index + 1);
  }
}

}  // namespace

void read_pictures(std::vector<Case>& cases, WantedPictures pictures) {
  if (pictures == WantedPictures::unread) return;
  std::map<fs::path, Value> known;
  const auto picture_at = [&](const fs::path& file) {
    Value& picture = known[file];
    if (!picture.is_null()) return picture;
    if (!fs::is_regular_file(file)) throw CannotRun("there is no picture " + file.string());
    return picture = to_value(read_png(file));
  };
  for (Case& test : cases) replace_pictures(test, pictures == WantedPictures::read, picture_at);
}

std::vector<fs::path> pictures_named_in(const Case& test) {
  std::vector<fs::path> files;
  Case scrap = test;
  replace_pictures(scrap, true, [&](const fs::path& file) {
    files.push_back(file);
    return Value();
  });
  return files;
}

}  // namespace tycho::conformance
