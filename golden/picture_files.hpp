#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "golden/renderers.hpp"

namespace tycho::golden {

// A PNG as it lies on the disk.
struct StoredPicture {
  bool exists = false;
  std::string bytes;
  std::optional<conformance::Picture> picture;
  std::string trouble;    // Why it exists and gives no picture.
  std::string signature;  // The name of the renderer that drew it, if it says.
};
StoredPicture read_stored(const std::filesystem::path& path);

struct Orphan {
  std::filesystem::path path;
  StoredPicture stored;
  bool is_surely_golden;  // If not, it may be art, and is never deleted.
};

// Knows which PNGs the files in and above a folder name, and so which may be replaced or deleted.
class PictureFiles {
 public:
  // No PNG in `out` is an orphan.
  PictureFiles(const Folder& folder, std::filesystem::path out);

  // Whether a scene draws it, or has it as a golden.
  bool is_in_use(const std::filesystem::path& path) const;
  // The end of a sentence that begins with the golden's path. Empty if the renderer may write it.
  std::string why_not_writable(const Scene& scene, const Golden& golden, const StoredPicture& stored,
                               const Renderer& renderer) const;
  // The PNGs among the goldens that no file names.
  std::vector<Orphan> orphans() const;

 private:
  void take_mentions(const std::filesystem::path& file);

  // Each is keyed by its real path.
  std::map<std::filesystem::path, int> goldens_;  // How many steps have it, or would.
  std::set<std::filesystem::path> drawn_;
  std::map<std::filesystem::path, std::filesystem::path> named_elsewhere_;  // By that file, which gives no cases.
  std::set<std::filesystem::path> read_;
  std::filesystem::path folder_, out_;
};

}  // namespace tycho::golden
