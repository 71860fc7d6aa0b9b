#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "conformance/modules/render/quads.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::conformance::render {

// The pixels that a renderer may hold for each picture, the ground's among them. A call that is refused throws
// BadValue.
class Textures {
 public:
  using Shared = std::shared_ptr<const Surface>;

  Textures(const protocol::Value& given, bool lockstep);

  // Carries out an op that concerns pictures or the ground, and passes over any other.
  void call(const std::string& op, const protocol::Value& args);

  Size size_of(const std::string& name);
  // Premultiplied, as it is now.
  Shared current(const std::string& name);
  // [render.keep.first] What a `drawImage` may show. Unless it `must_read` the picture, it may or may not.
  std::vector<Shared> drawn(const std::string& name, bool must_read);
  // Null before `groundStart`.
  const GroundPlanes* ground() const { return ground_.get(); }

 private:
  struct Entry {
    protocol::Picture bytes;
    bool live = false;
    Shared premultiplied;      // Made when it is first needed.
    std::vector<Shared> kept;  // Any one of these, or none if `may_be_unread`.
    bool may_be_unread = true;
  };

  Entry& entry(const std::string& name);
  void start_ground(const protocol::Value& names);
  void sync_ground();
  void shift_ground(int dx, int dy);

  bool lockstep_;
  std::map<std::string, Entry> entries_;
  std::shared_ptr<GroundPlanes> ground_;  // Waiting quads share its planes.
  std::vector<std::string> ground_names_;
  std::vector<Rect> marks_;
};

}  // namespace tycho::conformance::render
