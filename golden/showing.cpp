#include "golden/showing.hpp"

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/load/png.hpp"

namespace tycho::golden {

using namespace conformance;

std::vector<FailedPicture> side_by_side(const Picture& want, const Picture& got, const Tolerance& tolerance) {
  std::vector<FailedPicture> pictures{{"want", encode_png(want)}, {"got", encode_png(got)}};
  if (want.w == got.w && want.h == got.h) pictures.push_back({"diff", encode_png(diff_picture(want, got, tolerance))});
  return pictures;
}

void write_pictures(Change& change, const std::string& out, const std::string& name) {
  try {
    for (FailedPicture& picture : change.pictures) {
      if (!picture.path.empty()) continue;
      const std::filesystem::path path = std::filesystem::path(out) / (name + "." + picture.role + ".png");
      require_replaceable(path, png_output);
      write_file(path, picture.png);
      picture.path = path;
    }
  } catch (const CannotRun& error) {
    change.lines.emplace_back(error.what());
  }
}

void enter_failure(Recorder& recorder, Outcome& failure, Change change) {
  failure.status = failure.found = Status::failed;
  failure.golden = change.path;
  failure.lines = change.lines;
  // The page takes the pictures from the change, so the failure needs only their paths.
  for (const FailedPicture& picture : change.pictures) {
    if (!picture.path.empty()) failure.pictures.push_back({picture.role, "", picture.path});
  }
  recorder.results.review->changes.push_back(std::move(change));
}

}  // namespace tycho::golden
