#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "conformance/runner/judge/trial.hpp"

// Judges triangulations and trees from their definitions, by brute force.
namespace tycho::conformance::tiles {

// The step that is being judged.
struct Bench {
  Trial& trial;
  std::size_t step;

  [[noreturn]] void fail(const std::string& rule, const std::string& message) const { trial.fail(step, rule, message); }
};

// In half tiles.
struct Site {
  std::int64_t x, y;
};
using Sites = std::vector<Site>;
using Link = std::pair<int, int>;
using Links = std::vector<Link>;

std::int64_t squared_length(Site a, Site b);

Sites sites_from(const Value& points);

// Objects to an index out of range and to a repeated edge. With `ordered`, also unless i < j and the list is sorted.
Links links_from(Bench bench, const Value& edges, const Sites& sites, bool ordered);

// The number of edges that every triangulation of these sites has.
int triangulation_size(const Sites& sites);

// Objects unless some Delaunay triangulation has all these edges.
void require_delaunay(Bench bench, const Sites& sites, const Links& links);

// Objects unless the edges hold a spanning tree of least length.
void require_least_tree(Bench bench, const Sites& sites, const Links& links, const std::string& rule);

// The triangulation's edges that are not in the tree, sorted; or nothing, where a tie leaves either open.
std::optional<Links> only_spare_links(const Sites& sites);

void judge_triangulation(Trial& trial, std::size_t step, const Value& parameters);
void judge_tree(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::tiles
