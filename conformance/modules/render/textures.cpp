#include "conformance/modules/render/textures.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>

namespace tycho::conformance::render {
namespace {

using protocol::BadValue;
using protocol::Value;

constexpr Surface GroundPlanes::*planes[] = {&GroundPlanes::color, &GroundPlanes::glow, &GroundPlanes::lift};

Color bytes_at(const protocol::Picture& picture, int x, int y) {
  return by_channel([&](int c) { return Tone(picture.rgba[(y * picture.w + x) * 4 + c]); });
}

Box cut_to_ground(Rect mark, Size size) {
  const auto line = [](double at, int limit) { return static_cast<int>(std::clamp<double>(at, 0, limit)); };
  return {line(mark.x, size.w), line(mark.y, size.h), line(mark.x + mark.w, size.w), line(mark.y + mark.h, size.h)};
}

}  // namespace

Textures::Textures(const Value& given, bool lockstep) : lockstep_(lockstep) {
  if (given.has("pictures")) {
    for (const auto& [name, picture] : given["pictures"].members())
      entries_[name].bytes = protocol::picture_from(picture);
  }
  for (std::size_t index = 0; index < given["live"].size(); ++index) entry(given["live"].text(index)).live = true;
}

Textures::Entry& Textures::entry(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.bytes.rgba.empty()) throw BadValue("no such picture");
  return found->second;
}

Size Textures::size_of(const std::string& name) { return {entry(name).bytes.w, entry(name).bytes.h}; }

// [render.picture.source]
Textures::Shared Textures::current(const std::string& name) {
  Entry& picture = entry(name);
  if (picture.premultiplied) return picture.premultiplied;
  return picture.premultiplied = std::make_shared<const Surface>(size_of(name), [&](int x, int y) {
           const Color straight = bytes_at(picture.bytes, x, y);
           return by_channel([&](int c) { return c < 3 ? product(straight[c], straight[3]) : straight[3]; });
         });
}

std::vector<Textures::Shared> Textures::drawn(const std::string& name, bool must_read) {
  for (std::size_t plane = 0; ground_ && plane < 2; ++plane) {
    if (name == ground_names_[plane]) return {Shared(ground_, &(*ground_.*planes[plane]))};
  }
  Entry& picture = entry(name);
  if (picture.live) return {current(name)};
  if (picture.may_be_unread && (picture.kept.empty() || picture.kept.back() != current(name)))
    picture.kept.push_back(current(name));
  if (must_read) picture.may_be_unread = false;
  return picture.kept;
}

void Textures::call(const std::string& op, const Value& args) {
  if (op == "paint") {
    protocol::Picture bytes = protocol::picture_from(args[1]);
    if (Size{bytes.w, bytes.h} != size_of(args.text(0))) throw BadValue("a picture of another size");
    entry(args.text(0)).bytes = std::move(bytes);
    entry(args.text(0)).premultiplied.reset();
  } else if (op == "dirty") {
    entry(args.text(0)).kept.clear();
    entry(args.text(0)).may_be_unread = true;
  } else if (op == "warm" || op == "pic" || op == "ownTex") {
    for (const Value& name : args.items()) entry(name.as_text());
    for (const Value& name : args.items()) drawn(name.as_text(), true);
  } else if (op == "groundStart") {
    start_ground(args);
  } else if (op == "groundDirty") {
    const Rect mark{args.number(0), args.number(1), args.number(2) - args.number(0), args.number(3) - args.number(1)};
    if (mark.w > 0 && mark.h > 0) marks_.push_back(mark);
  } else if (op == "groundSync" && ground_) {
    sync_ground();
  } else if (op == "groundShift" && ground_) {
    shift_ground(args.coordinate(0), args.coordinate(1));
  }
}

// [render.ground.start]
void Textures::start_ground(const Value& names) {
  const Size size = size_of(names.text(0));
  if (size != size_of(names.text(1)) || size != size_of(names.text(2))) throw BadValue("planes of different sizes");
  if (!ground_) ground_ = std::make_shared<GroundPlanes>();
  for (const auto plane : planes) {
    if ((*ground_.*plane).size() != size) *ground_.*plane = Surface(size, Color());
  }
  ground_names_ = {names.text(0), names.text(1), names.text(2)};
  marks_ = {{0, 0, 1.0 * size.w, 1.0 * size.h}};
}

// [render.ground.sync] [render.lockstep.marks]
void Textures::sync_ground() {
  const Size size = ground_->lift.size();
  const auto copy = [&](Box box, bool surely) {
    for (std::size_t index = 0; index < 3; ++index) {
      Surface& plane = *ground_.*planes[index];
      const protocol::Picture& bytes = entry(ground_names_[index]).bytes;
      for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x)
          plane.store(x, y, surely ? bytes_at(bytes, x, y) : either(plane.at(x, y), bytes_at(bytes, x, y)));
      }
    }
  };
  Box bounds{size.w, size.h, 0, 0};
  for (const Rect& mark : marks_) {
    const Box box = cut_to_ground(mark, size);
    copy(box, true);
    bounds = {std::min(bounds.x0, box.x0), std::min(bounds.y0, box.y0), std::max(bounds.x1, box.x1),
              std::max(bounds.y1, box.y1)};
  }
  if (marks_.size() > (lockstep_ ? 256 : 13)) copy(bounds, false);
  marks_.clear();
}

// [render.ground.shift] [render.ground.shift-limit]
void Textures::shift_ground(int dx, int dy) {
  const Size size = ground_->lift.size();
  if (std::abs(dx) >= size.w || std::abs(dy) >= size.h) return;
  for (const auto plane : planes)
    *ground_.*plane = Surface(size, [&](int x, int y) { return (*ground_.*plane).at(x + dx, y + dy); });
  for (Rect& mark : marks_) mark = {mark.x - dx, mark.y - dy, mark.w, mark.h};
}

}  // namespace tycho::conformance::render
