#pragma once

#include <functional>
#include <string>
#include <vector>

#include "golden/commands.hpp"
#include "golden/picture_files.hpp"

namespace tycho::golden {

// What `check` and `update` share: drawing the scenes, telling of failures, and the commands that those print.
class SceneRun {
 public:
  using Replies = std::vector<conformance::Reply>;  // One from each renderer.
  // Answers the scene's failures.
  using Judge = std::function<std::vector<conformance::Outcome>(const Scene& scene, const Replies& replies)>;

  // Throws CannotRun for a scene that could never fail.
  SceneRun(std::string verb, const Options& asked, const Renderers& drawn_by, const Folder& folder,
           std::vector<Scene> scenes);

  // Draws and judges every scene, and waits for the adapters to end. If it breaks off, the record says so.
  void draw_all(const Judge& judge);

  // The first failure that is not about a golden, if there is one.
  std::vector<conformance::Outcome> other_failures(const Scene& scene, const Replies& replies) const;
  // The failure that tells of a change. It writes the change's pictures.
  conformance::Outcome failure_for(const Scene& scene, const Golden& golden, conformance::Change change);
  void write_pictures_of(const Scene& scene, const Golden& golden, conformance::Change& change) const;
  // The shell words that accept this very picture, and no other that the scene may draw by then.
  static std::string choice_of(const Scene& scene, const Golden& golden, const conformance::Picture& drawn);
  static std::string digest_of_picture(const Scene& scene, const Golden& golden, const conformance::Picture& drawn);
  std::string accept_command(const std::string& choice) const;

  // None, unless the run is of a whole folder.
  std::vector<Orphan> orphans() const;
  void list_orphan(const Orphan& orphan, bool is_deleted);
  // Prints the count of each kind of change and the verdict, and answers the exit code.
  int finish(const std::string& summary_start, std::size_t unchanged);

  const Options& options;
  const Renderers& renderers;
  const PictureFiles files;
  conformance::Recorder recorder;

 private:
  std::vector<std::string> words_for(const std::string& verb) const;
  void settle(std::size_t index, const Replies& replies, std::vector<conformance::Outcome> failures);
  bool differs_alone(const Scene& scene, const conformance::Reply& reply);

  std::string verb_;
  std::vector<Scene> scenes_;
  double seconds_trying_alone_ = 0;
};

}  // namespace tycho::golden
