// Phases 2 and 3, which tie the hallways together.

#include <algorithm>
#include <numeric>
#include <set>

#include "tycho/floor/detail/phases.hpp"

namespace tycho::floor {
namespace {

using Points = std::vector<HallPoint>;

// With this many junctions along its middle, a hallway takes no more from others. So it has room for its own turn.
constexpr int crowded = 4;

// One way or fate that is possible now.
template <typename Kind>
struct Offer {
  Kind kind;
  int weight;
  Points targets;
};

// [floor.point.spread] [floor.join.independent]
HallPoint pick(const Points& points, Random& random) { return points[random.below(static_cast<int>(points.size()))]; }

// [floor.favours.weights] Draws nothing where no offer has any weight.
template <typename Kind>
std::optional<Offer<Kind>> choose(const std::vector<Offer<Kind>>& offers, Random& random) {
  int total = 0;
  for (const Offer<Kind>& offer : offers) total += offer.weight;
  if (total == 0) return {};
  auto chosen = offers.begin();
  for (int lot = random.below(total); lot >= chosen->weight; ++chosen) lot -= chosen->weight;
  return *chosen;
}

Points free_ends(const Floor& floor, int hallway) {
  Points ends;
  for (const int along : {0, bays}) {
    if (!floor.junction_at({hallway, along})) ends.push_back({hallway, along});
  }
  return ends;
}

Points free_middles(const Floor& floor, int hallway) {
  Points middles;
  for (int along = 1; along < bays; ++along) {
    if (!floor.junction_at({hallway, along})) middles.push_back({hallway, along});
  }
  return middles;
}

Points open_middles(const Floor& floor, int hallway) {
  const Points middles = free_middles(floor, hallway);
  const int used = bays - 1 - static_cast<int>(middles.size());
  return used < crowded ? middles : Points{};
}

Points on_every_hallway(const Floor& floor, Points (*points_of)(const Floor&, int)) {
  Points all;
  for (int hallway = 0; hallway < floor.hallways(); ++hallway) {
    const Points own = points_of(floor, hallway);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

// Each junction that so many hallways run through, named by its first point.
Points junctions_with_middles(const Floor& floor, int least, int most) {
  Points found;
  for (const Junction& junction : floor.junctions()) {
    if (junction.middles() >= least && junction.middles() <= most) found.push_back(junction.points.front());
  }
  return found;
}

// [floor.attach.ways]
Points sources_for(const Floor& floor, Label way, int hallway) {
  const bool runs_through = way == Label::intersection || way == Label::complex_intersection;
  return runs_through ? free_middles(floor, hallway) : free_ends(floor, hallway);
}

Points targets_for(const Floor& floor, Label way) {
  switch (way) {
    case Label::lengthening: return on_every_hallway(floor, free_ends);
    case Label::split:
    case Label::intersection: return on_every_hallway(floor, open_middles);
    case Label::branch: return junctions_with_middles(floor, 0, 0);
    case Label::split_branch: return junctions_with_middles(floor, 1, 1);
    default: return junctions_with_middles(floor, 2, max_hallways);
  }
}

// Which hallways are connected so far.
class Groups {
 public:
  explicit Groups(int hallways) : group_(hallways) { std::iota(group_.begin(), group_.end(), 0); }

  bool together(int a, int b) const { return group_[a] == group_[b]; }
  bool is_unattached(int hallway) const { return !attached_.contains(hallway); }
  void merge(int a, int b) {
    const int gone = group_[a], kept = group_[b];
    std::ranges::replace(group_, gone, kept);
    attached_.insert({a, b});
  }

 private:
  std::vector<int> group_;
  std::set<int> attached_;
};

// [floor.attach.connected] Only another group is ever a target, so each turn leaves one group fewer.
Points targets_outside(const Floor& floor, const Groups& groups, Label way, int hallway) {
  Points targets = targets_for(floor, way);
  std::erase_if(targets, [&](HallPoint target) { return groups.together(hallway, target.hallway); });
  return targets;
}

// [floor.favours.unattached] [floor.draw.attach]
Offer<Label> choose_way(const Floor& floor, const Groups& groups, int hallway, const Favours& favours, Random& random) {
  const bool seeks_unattached = random.below(100) < favours.unattached;
  for (const bool unattached : {seeks_unattached, !seeks_unattached}) {
    std::vector<Offer<Label>> offers;
    for (std::size_t index = 0; index < ways.size(); ++index) {
      Points targets = targets_outside(floor, groups, ways[index], hallway);
      std::erase_if(targets, [&](HallPoint target) { return groups.is_unattached(target.hallway) != unattached; });
      if (targets.empty() || sources_for(floor, ways[index], hallway).empty()) continue;
      offers.push_back({ways[index], favours.way_weights[index], std::move(targets)});
    }
    if (const auto chosen = choose(offers, random)) return *chosen;
  }
  // [floor.favours.never] A group of k hallways has used under 2k middle points, so one of them is not crowded.
  return {Label::intersection, 0, targets_outside(floor, groups, Label::intersection, hallway)};
}

// [floor.end.fates] Ends are settled in order, so one that is free and earlier is a dead end, and stays one.
Points targets_for(const Floor& floor, Fate fate, HallPoint end) {
  if (fate == Fate::junction) return junctions_with_middles(floor, 0, max_hallways);
  Points targets = on_every_hallway(floor, fate == Fate::split ? open_middles : free_ends);
  std::erase_if(targets, [&](HallPoint target) {
    if (target.is_end() && target <= end) return true;
    return (target.hallway == end.hallway) != (fate == Fate::loop);
  });
  return targets;
}

// [floor.draw.ends]
Ending choose_ending(const Floor& floor, HallPoint end, const Favours& favours, Random& random) {
  std::vector<Offer<Fate>> offers{{Fate::dead_end, favours.fate_weights[0], {}}};
  for (std::size_t index = 1; index < fates.size(); ++index) {
    Points targets = targets_for(floor, fates[index], end);
    if (!targets.empty()) offers.push_back({fates[index], favours.fate_weights[index], std::move(targets)});
  }
  const std::optional<Offer<Fate>> chosen = choose(offers, random);
  if (!chosen || chosen->kind == Fate::dead_end) return {Fate::dead_end, end, {}};
  return {chosen->kind, end, pick(chosen->targets, random)};
}

}  // namespace

// [floor.attach.turns]
void attach_hallways(Plan& plan, const Favours& favours, Random& random) {
  Groups groups(plan.floor.hallways());
  for (int hallway = 1; hallway < plan.floor.hallways(); ++hallway) {
    const Offer<Label> way = choose_way(plan.floor, groups, hallway, favours, random);
    const HallPoint from = pick(sources_for(plan.floor, way.kind, hallway), random);
    const HallPoint to = pick(way.targets, random);
    plan.floor.join(from, to);
    groups.merge(hallway, to.hallway);
    plan.attachments.push_back({way.kind, from, to});
  }
}

// [floor.end.settled]
void settle_ends(Plan& plan, const Favours& favours, Random& random) {
  for (const HallPoint end : on_every_hallway(plan.floor, free_ends)) {
    if (plan.floor.junction_at(end)) continue;  // An earlier end has taken it.
    const Ending ending = choose_ending(plan.floor, end, favours, random);
    if (ending.to) plan.floor.join(end, *ending.to);
    plan.endings.push_back(ending);
  }
}

}  // namespace tycho::floor
