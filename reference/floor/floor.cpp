#include "tycho/floor/floor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tycho/common/refusal.hpp"

namespace tycho::floor {

int require_within(int value, int least, int most, std::string_view what) {
  if (value >= least && value <= most) return value;
  throw Refusal(std::string(what) + " must be from " + std::to_string(least) + " to " + std::to_string(most) +
                ", not " + std::to_string(value));
}

std::string_view name(Label label) {
  constexpr std::array names{
      "lengthening",         "split", "intersection", "branch", "splitBranch", "intersectionBranch",
      "complexIntersection", "loop"};
  return names[static_cast<std::size_t>(label)];
}

int Junction::middles() const {
  return static_cast<int>(std::ranges::count_if(points, [](HallPoint point) { return !point.is_end(); }));
}

// [floor.junction.label] Computed from the points, so a label never goes stale.
Label Junction::label() const {
  const bool is_pair = points.size() == 2;
  switch (middles()) {
    case 0:
      if (!is_pair) return Label::branch;
      return points[0].hallway == points[1].hallway ? Label::loop : Label::lengthening;
    case 1: return is_pair ? Label::split : Label::split_branch;
    case 2: return is_pair ? Label::intersection : Label::intersection_branch;
    default: return Label::complex_intersection;
  }
}

Floor::Floor(int hallways) {
  require_within(hallways, min_hallways, max_hallways, "the number of hallways");
  junction_at_.resize(static_cast<std::size_t>(hallways) * (bays + 1));
}

// [floor.layout.valid]
Floor::Floor(int hallways, const std::vector<Junction>& junctions) : Floor(hallways) {
  for (const Junction& junction : junctions) {
    const int index = static_cast<int>(junctions_.size());
    if (junction.points.size() < 2) throw Refusal("junction " + std::to_string(index) + " needs at least two points");
    junctions_.push_back({{}, junction.hub});
    for (const HallPoint point : junction.points) enter(point, index);
  }
}

std::size_t Floor::slot(HallPoint point) const {
  require_within(point.hallway, 0, hallways() - 1, "a hallway's number");
  require_within(point.along, 0, bays, "a point along a hallway");
  return static_cast<std::size_t>(point.hallway) * (bays + 1) + point.along;
}

const Junction& Floor::junction(int index) const {
  if (index < 0 || std::cmp_greater_equal(index, junctions_.size())) {
    throw Refusal("there is no junction " + std::to_string(index) + ": the floor has " +
                  std::to_string(junctions_.size()) + ", counted from 0");
  }
  return junctions_[index];
}

// [floor.walk.exits]
std::vector<Arm> Floor::exits(HallPoint point) const {
  const std::optional<int> index = junction_at(point);
  std::vector<Arm> arms;
  for (const HallPoint from : index ? junctions_[*index].points : std::vector{point}) {
    if (from.along > 0) arms.push_back({from, -1});
    if (from.along < bays) arms.push_back({from, 1});
  }
  std::ranges::sort(arms);
  return arms;
}

// [floor.point.once]
void Floor::enter(HallPoint point, int index) {
  if (junction_at(point)) {
    throw Refusal("point " + std::to_string(point.along) + " of hallway " + std::to_string(point.hallway) +
                  " is already in a junction");
  }
  junction_at_[slot(point)] = index;
  junctions_[index].points.push_back(point);
}

// [floor.junction.joins] [floor.draw.order]
void Floor::join(HallPoint from, HallPoint to) {
  if (junction_at(from) || from == to) throw Refusal("only a free point can be joined, and only to another point");
  if (!junction_at(to)) {
    junctions_.emplace_back();
    enter(to, static_cast<int>(junctions_.size()) - 1);
  }
  enter(from, *junction_at(to));
}

void Floor::make_hub(int index, Hub hub) {
  junction(index);
  junctions_[index].hub = std::move(hub);
}

}  // namespace tycho::floor
