#pragma once

#include <functional>
#include <vector>

#include "tycho/render/renderer.hpp"
#include "tycho/render/software/detail/draw.hpp"
#include "tycho/render/software/detail/finish.hpp"
#include "tycho/render/software/fast_paths.hpp"

namespace tycho::render::software {

// What a custom light knows of one pixel of the view.
struct Fragment {
  int x, y;
  Tones scene;
  Tones light;  // The light map's L, as a factor from 0 to 1.
  const GroundPlanes& ground;
};

// What a custom finish knows at one pixel of the canvas.
struct CanvasFragment {
  int x, y;
  const Plane &lit, &glow;
  const std::vector<BloomTable>& tables;

  // The sum of the grid bloom's passes at a point of the view, as `Renderer::bloom` last made them.
  Tones bloom_at(Point point) const;
};

// Draws on the CPU. Its pictures are the same bytes on every machine and build.
class Renderer final : public render::Renderer {
 public:
  explicit Renderer(Options options, FastPaths fast_paths = best_fast_paths());

  // A light of your own: each pixel of lit, alpha included, becomes what `shade` answers.
  void light_pass(const std::function<Tones(const Fragment&)>& shade);
  // A finish of your own: each pixel of the canvas takes the color that `shade` answers. The overlay still waits.
  void finish_pass(const std::function<Tones(const CanvasFragment&)>& shade);
  // For `shade` to read.
  const Plane& own_plane(const Picture& picture) { return static_cast<const Plane&>(own_texture(picture)); }

 private:
  void stepped_pass(int bands, Rgb dark) override;
};

}  // namespace tycho::render::software
