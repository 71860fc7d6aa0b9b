#include "conformance/modules/dungeon/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>

namespace tycho::conformance::tiles {
namespace {

constexpr std::int64_t unlinked = std::numeric_limits<std::int64_t>::max();

std::int64_t cross(Site from, Site a, Site b) {
  return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}
std::int64_t dot(Site from, Site a, Site b) {
  return (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y);
}

std::string name_of(const Sites& sites, int index) {
  return fmt::format("{} ({}, {})", index, sites[index].x / 2.0, sites[index].y / 2.0);
}
std::string name_of(Link link) { return fmt::format("[{}, {}]", link.first, link.second); }

// Whether a / b < c / d, for b and d over 0. Their continued fractions are compared, so nothing overflows.
bool is_less(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
  if ((a < 0) != (c < 0)) return a < 0;
  if (a < 0) return is_less(-c, d, -a, b);
  if (a / b != c / d) return a / b < c / d;
  if (a % b == 0 || c % d == 0) return c % d != 0;
  return is_less(d, c % d, b, a % b);
}

// The cotangent of the angle under which a site sees an edge. A wider angle has a smaller one.
struct Cotangent {
  std::int64_t over, under;
  int site;

  bool operator<(const Cotangent& other) const { return is_less(over, under, other.over, other.under); }
};

struct Flaw {
  std::string rule, message;
};

// An edge has an empty circle exactly when the widest angles on its two sides add up to 180° at most.
std::optional<Flaw> why_not_delaunay(const Sites& sites, Link link) {
  const Site a = sites[link.first], b = sites[link.second];
  std::optional<Cotangent> widest[2];
  for (int index = 0; index < std::ssize(sites); ++index) {
    const std::int64_t side = cross(sites[index], a, b), facing = dot(sites[index], a, b);
    if (side == 0 && facing < 0) {
      return Flaw{"dungeon.delaunay.row",
                  fmt::format("edge {} passes through point {}", name_of(link), name_of(sites, index))};
    }
    const Cotangent angle{facing, std::abs(side), index};
    if (side != 0 && (!widest[side > 0] || angle < *widest[side > 0])) widest[side > 0] = angle;
  }
  if (!widest[0] || !widest[1] || !(*widest[0] < Cotangent{-widest[1]->over, widest[1]->under, 0})) return {};
  return Flaw{"dungeon.delaunay.empty-circle",
              fmt::format("edge {} is not Delaunay: every circle through points {} and {}\nholds point {} or point {}",
                          name_of(link), name_of(sites, link.first), name_of(sites, link.second),
                          name_of(sites, widest[0]->site), name_of(sites, widest[1]->site))};
}

bool straddles(const Sites& sites, Link line, Link link) {
  const std::int64_t first = cross(sites[line.first], sites[line.second], sites[link.first]);
  const std::int64_t second = cross(sites[line.first], sites[line.second], sites[link.second]);
  return (first < 0 && second > 0) || (first > 0 && second < 0);
}

// The sites on one half of the outline, corners or not, for sites sorted along it.
int half_outline_size(const Sites& sorted) {
  Sites chain;
  for (const Site site : sorted) {
    while (chain.size() >= 2 && cross(chain[chain.size() - 2], chain.back(), site) < 0) chain.pop_back();
    chain.push_back(site);
  }
  return static_cast<int>(chain.size());
}

// For each site, the least that the longest step can be on a way to it from `start` along the links.
std::vector<std::int64_t> longest_steps(const Sites& sites, const std::vector<std::vector<int>>& linked, int start) {
  std::vector<std::int64_t> longest(sites.size(), unlinked);
  longest[start] = 0;
  for (std::vector<int> queue{start}; !queue.empty();) {
    std::vector<int> changed;
    for (const int site : queue) {
      for (const int next : linked[site]) {
        const std::int64_t step = std::max(longest[site], squared_length(sites[site], sites[next]));
        if (step < longest[next]) changed.push_back(next);
        longest[next] = std::min(longest[next], step);
      }
    }
    queue = std::move(changed);
  }
  return longest;
}

std::vector<std::vector<int>> neighbours_by(const Links& links, const Sites& sites) {
  std::vector<std::vector<int>> linked(sites.size());
  for (const auto& [first, second] : links) {
    linked[first].push_back(second);
    linked[second].push_back(first);
  }
  return linked;
}

}  // namespace

std::int64_t squared_length(Site a, Site b) { return dot(a, b, b); }

Sites sites_from(const Value& points) {
  Sites sites;
  for (const Value& point : points.items()) {
    const double x = 2 * point.number(0), y = 2 * point.number(1);
    if (x != std::floor(x) || y != std::floor(y) || std::max(std::abs(x), std::abs(y)) > 1 << 29) {
      throw BadValue("the case's point " + to_json(point) + " is not in halves within ±2²⁸");
    }
    sites.push_back({static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)});
  }
  return sites;
}

Links links_from(Bench bench, const Value& edges, const Sites& sites, bool ordered) {
  const std::string rule = ordered ? "dungeon.edges.order" : "dungeon.level.shape";
  std::set<Link> links;
  for (const Value& edge : edges.items()) {
    const Link given{edge.integer(0), edge.integer(1)}, link = std::minmax(given.first, given.second);
    if (link.first < 0 || link.first == link.second || link.second >= std::ssize(sites)) {
      bench.fail(rule,
                 fmt::format("edge {} does not join two of the {} points", to_brief_json(edge, 60), sites.size()));
    }
    if (!links.insert(link).second) bench.fail(rule, fmt::format("edge {} is listed twice", name_of(link)));
    if (ordered && given != link)
      bench.fail(rule, fmt::format("edge {} must have its lower index first", name_of(given)));
    if (ordered && link != *links.rbegin()) {
      bench.fail(rule, fmt::format("edge {} must come before {}", name_of(link), name_of(*links.rbegin())));
    }
  }
  return {links.begin(), links.end()};
}

int triangulation_size(const Sites& sites) {
  const int count = static_cast<int>(sites.size());
  if (std::ranges::all_of(sites, [&](Site site) { return cross(sites[0], sites.back(), site) == 0; })) {
    return std::max(count - 1, 0);
  }
  Sites sorted = sites;
  std::ranges::sort(sorted, {}, [](Site site) { return std::pair(site.x, site.y); });
  const int outline = half_outline_size(sorted) + half_outline_size({sorted.rbegin(), sorted.rend()}) - 2;
  return 3 * count - 3 - outline;
}

void require_delaunay(Bench bench, const Sites& sites, const Links& links) {
  for (const Link& link : links) {
    if (const std::optional<Flaw> flaw = why_not_delaunay(sites, link)) bench.fail(flaw->rule, flaw->message);
  }
  for (auto first = links.begin(); first != links.end(); ++first) {
    for (auto second = links.begin(); second != first; ++second) {
      if (straddles(sites, *first, *second) && straddles(sites, *second, *first)) {
        bench.fail("dungeon.delaunay.complete",
                   fmt::format("edges {} and {} cross", name_of(*second), name_of(*first)));
      }
    }
  }
}

// They do exactly when any two sites are joined by a way with no step longer than the distance between them.
void require_least_tree(Bench bench, const Sites& sites, const Links& links, const std::string& rule) {
  const std::vector<std::vector<int>> linked = neighbours_by(links, sites);
  for (int from = 0; from < std::ssize(sites); ++from) {
    const std::vector<std::int64_t> longest = longest_steps(sites, linked, from);
    for (int to = from + 1; to < std::ssize(sites); ++to) {
      const std::int64_t direct = squared_length(sites[from], sites[to]);
      if (longest[to] <= direct) continue;
      const std::string pair = fmt::format("points {} and {}", name_of(sites, from), name_of(sites, to));
      if (longest[to] == unlinked) bench.fail(rule, "no edges lead between " + pair);
      bench.fail(rule,
                 fmt::format("a shorter tree exists: {} are √{} apart,\nbut the edges between them take a step of √{}",
                             pair, direct / 4.0, longest[to] / 4.0));
    }
  }
}

// An edge is in no least tree when a way of shorter steps joins its ends.
std::optional<Links> only_spare_links(const Sites& sites) {
  Links links;
  for (int first = 0; first < std::ssize(sites); ++first) {
    for (int second = first + 1; second < std::ssize(sites); ++second) {
      if (!why_not_delaunay(sites, {first, second})) links.emplace_back(first, second);
    }
  }
  if (std::ssize(links) != triangulation_size(sites)) return {};
  const std::vector<std::vector<int>> linked = neighbours_by(links, sites);
  const std::size_t in_some_tree = std::erase_if(links, [&](Link link) {
    return longest_steps(sites, linked, link.first)[link.second] ==
           squared_length(sites[link.first], sites[link.second]);
  });
  return in_some_tree + 1 == sites.size() ? std::optional(links) : std::nullopt;
}

void judge_triangulation(Trial& trial, std::size_t step, const Value&) {
  const Bench bench{trial, step};
  const Sites sites = sites_from(trial.args(step)[0]);
  const Links links = links_from(bench, trial.result(step), sites, /*ordered=*/true);
  require_delaunay(bench, sites, links);
  if (const int size = triangulation_size(sites); std::ssize(links) != size) {
    bench.fail("dungeon.delaunay.complete", fmt::format("a triangulation of these {} points has {} edges, got {}",
                                                        sites.size(), size, links.size()));
  }
}

void judge_tree(Trial& trial, std::size_t step, const Value&) {
  const Bench bench{trial, step};
  const Sites sites = sites_from(trial.args(step)[0]);
  const Links links = links_from(bench, trial.result(step), sites, /*ordered=*/true);
  if (const std::size_t size = std::max<std::size_t>(sites.size(), 1) - 1; links.size() != size) {
    bench.fail("dungeon.tree.least",
               fmt::format("a tree of {} points has {} edges, got {}", sites.size(), size, links.size()));
  }
  require_least_tree(bench, sites, links, "dungeon.tree.least");
}

}  // namespace tycho::conformance::tiles
