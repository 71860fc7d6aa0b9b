#include "golden/picture_files.hpp"

#include <utility>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::golden {

using namespace conformance;
namespace fs = std::filesystem;

namespace {

// The strings that end in ".png", in text that need not parse.
std::vector<std::string> png_names_in(const std::string& text) {
  const std::string lower = lower_case(text);
  std::vector<std::string> names;
  for (std::size_t end = lower.find(".png\""); end != std::string::npos; end = lower.find(".png\"", end + 1)) {
    const std::size_t start = text.rfind('"', end) + 1;
    try {
      names.push_back(parse_json('"' + text.substr(start, end + 5 - start)).as_text());
    } catch (const protocol::BadJson&) {
      // Not a string after all.
    }
  }
  return names;
}

// A file above the folder may name a picture inside it.
std::vector<fs::path> json_files_above(const fs::path& folder) {
  std::vector<fs::path> files;
  fs::path above = real_path(folder / "").parent_path();
  for (int level = 0; level < 2; ++level, above = above.parent_path()) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(above, unreadable)) {
      if (extension_of(entry) == ".json" && entry.is_regular_file(unreadable)) files.push_back(entry);
    }
  }
  return files;
}

bool is_by_a_renderer(const std::string& signature) {
  const Renderer signer{signature};
  return signer.is_software() || signer.is_adapter() || signature == "gl";
}

}  // namespace

StoredPicture read_stored(const fs::path& path) {
  std::error_code unreadable;
  StoredPicture stored{.exists = fs::exists(path, unreadable) || unreadable};
  if (!stored.exists) return stored;
  try {
    stored.bytes = read_file(path);
    stored.picture = decode_png(stored.bytes, &stored.signature);
  } catch (const BadPng& error) {
    stored.trouble = path.string() + ": " + error.what();
  } catch (const CannotRun& error) {
    stored.trouble = error.what();
  }
  return stored;
}

PictureFiles::PictureFiles(const Folder& folder, fs::path out) : folder_(folder.path), out_(std::move(out)) {
  for (const Scene& scene : folder.scenes) {
    take_mentions(scene.test.file);
    for (const Golden& golden : scene.goldens) goldens_[real_path(golden.path)] += golden.is_named ? 0 : 1;
  }
  for (const fs::path& file : files_under(folder_, {".json"})) take_mentions(file);
  for (const fs::path& file : json_files_above(folder_)) take_mentions(file);
}

void PictureFiles::take_mentions(const fs::path& file) {
  if (!read_.insert(real_path(file)).second) return;
  const fs::path home = file.parent_path();
  std::string text;
  try {
    text = read_text(file);
    if (png_names_in(text).empty() || kind_of_json(text) == JsonKind::report) return;
    for (Case& test : parse_case_file(shipped_suite(), text, file, WantedPictures::unread).cases) {
      for (Step& step : test.steps) {
        const std::optional<Value> want = std::exchange(step.want, {});
        if (want && (*want)["$png"].is_text()) ++goldens_[real_path(home / want->text("$png"))];
      }
      for (const fs::path& input : pictures_named_in(test)) drawn_.insert(real_path(input));
    }
  } catch (const CannotRun&) {
    std::error_code no_such_file;
    for (const std::string& name : png_names_in(text))
      named_elsewhere_[fs::canonical(home / name, no_such_file)] = file;
  }
}

bool PictureFiles::is_in_use(const fs::path& path) const {
  return goldens_.contains(real_path(path)) || drawn_.contains(real_path(path));
}

std::string PictureFiles::why_not_writable(const Scene& scene, const Golden& golden, const StoredPicture& stored,
                                           const Renderer& renderer) const {
  const fs::path path = real_path(golden.path);
  if (scene.is_the_suites) return "is the conformance suite's, whose pictures are never rewritten";
  if (!renderer.is_software() && is_inside(path, own_folder()))
    return "is the project's own, and software draws those; copy the scenes to make your own";
  if (!is_inside(path, folder_)) return "is outside " + folder_.string();
  if (extension_of(path) != ".png") return "does not end in .png";
  if (drawn_.contains(path)) return "is also a picture that a scene draws";
  if (goldens_.at(path) > 1) return "belongs to another step too";
  if (!stored.exists) return "";
  if (!golden.is_named) return "is a file that no scene names; delete it, or name it as the step's want";
  if (is_lfs_pointer(stored.bytes)) return "is a Git LFS pointer; fetch the picture with `git lfs pull`";
  if (!fs::is_regular_file(path)) return "is not a file";
  if (const auto other = named_elsewhere_.find(path); other != named_elsewhere_.end() && stored.signature.empty())
    return "may be art, as " + other->second.string() + " names it too";
  return "";
}

std::vector<Orphan> PictureFiles::orphans() const {
  std::set<fs::path> homes;
  for (const auto& [path, count] : goldens_) homes.insert(path.parent_path());
  std::vector<Orphan> orphans;
  for (const fs::path& file : pngs_apart_from(out_, folder_)) {
    const fs::path path = real_path(file);
    if (is_in_use(path) || named_elsewhere_.contains(path)) continue;
    const bool is_in_want = path.parent_path().filename() == "want";
    if (!is_inside(path, folder_) || (!is_in_want && !homes.contains(path.parent_path()))) continue;
    StoredPicture stored = read_stored(file);
    const bool is_signed = is_by_a_renderer(stored.signature);
    if (!is_signed && !stored.signature.empty()) continue;  // It belongs to a test.
    // 1.0.0 signed nothing, but no paint program gives the very bytes of our encoder.
    const bool is_ours = is_signed || (stored.picture && encode_png(*stored.picture) == stored.bytes);
    const bool is_sure = is_ours && (is_signed || is_in_want) && !is_inside(path, shipped_folder("conformance/cases"));
    if (is_ours || is_in_want) orphans.push_back({file.lexically_normal(), std::move(stored), is_sure});
  }
  return orphans;
}

}  // namespace tycho::golden
