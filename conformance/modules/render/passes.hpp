#pragma once

#include <vector>

#include "conformance/modules/render/envelope.hpp"
#include "tycho/protocol/value.hpp"

// The lights and the finishes. Those that read options throw BadValue for ones that are refused.
namespace tycho::conformance::render {

// [render.light.map]
class LightMap {
 public:
  LightMap() = default;
  LightMap(const protocol::Value& light, Precision precision);

  Color filtered(int x, int y) const { return cells_.filtered(place_of(x, y), precision_); }
  Color exact(int x, int y) const { return cells_.bilinear(place_of(x, y)); }

 private:
  Point place_of(int x, int y) const { return {(x + 0.5 - origin_.x) / cell_, (y + 0.5 - origin_.y) / cell_}; }

  Surface cells_{{1, 1}, Color{255, 255, 255, 255}};
  double cell_ = 1;
  Point origin_{};
  Precision precision_;
};

Surface plain_light(const Surface& scene);
Surface smooth_light(const Surface& scene, const LightMap& map, double add);
Surface stepped_light(const Surface& scene, const LightMap& map, const protocol::Value& light, Point camera);

struct BloomTable {
  Surface cells;
  Point corner;
  double cell, strength;
};

// One for each [cell, strength] of the list.
std::vector<BloomTable> bloom_tables(const Surface& glow, const protocol::Value& passes, Point camera);
Surface finish_with_bloom(const Surface& lit, const std::vector<BloomTable>& tables, Size canvas, Precision precision);
Surface finish_with_blur(const Surface& lit, const Surface& glow, const protocol::Value& options, Size canvas);

}  // namespace tycho::conformance::render
