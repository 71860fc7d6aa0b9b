#include "conformance/modules/render/quads.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace tycho::conformance::render {
namespace {

Quad scaled(Quad quad, double by) {
  quad.transform = Matrix{by, 0, 0, by} * quad.transform;
  return quad;
}

// A quad, and the clips that it has to pass.
class Coverage {
 public:
  Coverage(const Stroke& stroke, double scale, bool lockstep) : own(scaled(stroke.quad, scale), lockstep) {
    for (const Quad& clip : stroke.clips) clips_.emplace_back(scaled(clip, scale), lockstep);
  }

  Maybe at(int x, int y) const {
    Maybe covered = own.covers(x, y);
    for (std::size_t clip = 0; clip < clips_.size() && covered.possibly; ++clip)
      covered = covered & clips_[clip].covers(x, y);
    return covered;
  }

  const Footprint own;

 private:
  std::vector<Footprint> clips_;
};

// Each alpha rises with both, so its ends come from theirs.
Tone alpha_over(Tone source, Tone there) {
  const Tone uncovered{255 - source.low, 255 - source.ruled, 255 - source.high};
  return source + roundable(product(there, uncovered));
}

// [render.blend.source-over] [render.blend.lighter] [render.blend.destination-out] [render.blend.multiply]
Color blended(Mode mode, const Color& source, const Color& there) {
  if (mode == Mode::source_over && source[3].low == 255) return source;
  return by_channel([&](int c) {
    if (mode == Mode::lighter) return source[c] + there[c];
    if (c == 3 && mode != Mode::destination_out) return alpha_over(source[3], there[3]);
    const Tone uncovered = roundable(product(there[c], complement(source[3])));
    if (mode == Mode::destination_out) return uncovered;
    if (mode == Mode::source_over) return source[c] + uncovered;
    const Tone sum = roundable(product(source[c], there[c])) + uncovered;
    if (there[3].low == 255 || source[3].high == 0) return sum;
    // GL's way round to this term goes through the pixel's new alpha, which is rounded too.
    return sum + roundable(product(source[c], complement(there[3]))) + Tone(-1, 0, 1);
  });
}

// The tone that a copy of the ruled candidate may be off, the others may be too.
Color with_room_for_copies(Color color) {
  for (int c = 0; c < 3; ++c) {
    if (color[c].low < color[c].ruled - 1) color[c].low -= 1;
    if (color[c].high > color[c].ruled + 1) color[c].high += 1;
  }
  return color;
}

// [render.occlude.hidden] [render.lockstep.feet] Unless under lockstep, a `feet` that is not whole may go either way.
Maybe is_hidden(Tone lift, double feet, int y, bool lockstep) {
  const auto hides = [&](double n, double row) { return n > 0 && (row == -1 || (row >= 0 && y + n - 1 > row)); };
  const double ruled = feet >= 0 ? std::floor(feet + 0.5) : feet;
  const double lowest = lockstep ? ruled : std::floor(feet), highest = lockstep ? ruled : std::ceil(feet);
  return {hides(lift.low, ruled) && hides(lift.low, lowest) && hides(lift.low, highest), hides(lift.ruled, ruled),
          hides(lift.high, lowest) || hides(lift.high, highest)};
}

// The first, the ruled and the last of the texels or strips that a sample may take along one axis.
struct Picks {
  Picks(double at, double doubt, double from, double size) {
    constexpr double tie = 1e-10;  // [render.lockstep.texel]
    const double least = std::floor(from), most = std::max(least, std::ceil(from + size - tie) - 1);
    const auto pick = [&](double by) {
      return static_cast<int>(std::clamp(std::floor(from + at + by + tie), least, most));
    };
    first = pick(-doubt);
    ruled = pick(0);
    last = pick(doubt);
  }
  int first, ruled, last;
};

// Where a smoothed sample may lie along one axis. [render.picture.bleed] [render.lockstep.inset]
struct Reach {
  Reach(double at, double slip, double from, double size) {
    const double first = std::floor(from) + 0.5, last = std::max(first, std::ceil(from + size - 1e-10) - 0.5);
    const double inset = std::min(size / 2, 0.5);
    const auto loose = [&](double u) { return std::clamp(u, first, last); };
    const auto strict = [&](double u) { return loose(std::min(std::max(u, from + inset), from + size - inset)); };
    const double u = from + at;
    least = std::min(loose(u - slip), strict(u - slip));
    ruled = strict(u);
    most = std::max(loose(u + slip), strict(u + slip));
  }
  double least, ruled, most;
};

class Rasteriser {
 public:
  Rasteriser(const Stroke& stroke, const Drain& drain)
      : stroke_(stroke),
        drain_(drain),
        coverage_(stroke, drain.scale, drain.lockstep),
        snapping_moves_it_(!survives_snapping(scaled(stroke.quad, drain.scale))),
        gain_(by_channel([&](int c) { return roundable(255 * stroke.gain[c]); })) {}

  void draw() {
    const Box box = coverage_.own.bounds(drain_.color->size());
    for (int y = box.y0; y < box.y1; ++y) {
      for (int x = box.x0; x < box.x1; ++x) {
        const Maybe covered = coverage_.at(x, y);
        if (!covered.possibly) continue;
        find_sources(x, y);
        if (sources_.size() == 1 && sources_[0] == Color()) continue;
        if (stroke_.to_color) blend(*drain_.color, &GroundPlanes::color, covered, x, y);
        if (stroke_.to_glow) blend(*drain_.glow, &GroundPlanes::glow, covered, x, y);
      }
    }
  }

 private:
  // Sources of different alphas are kept apart. Joined, the color of one could be blended with the alpha of another.
  void admit(const Color& source) {
    const auto alike = std::ranges::find_if(
        sources_, [&](const Color& known) { return known[3].low == source[3].low && known[3].high == source[3].high; });
    if (alike == sources_.end()) return sources_.push_back(source);
    *alike = either(*alike, source);
  }

  // [render.picture.source] [render.picture.tint]
  void admit_texel(const Color& texel) {
    admit(by_channel([&](int c) { return roundable(product(roundable(texel[c]), gain_[c])); }));
  }

  void admit_look(const Look& look, Point sample) {
    // A radial gradient's picture may have a texel more than the quad was given.
    const Point stretch{look.source.w / stroke_.quad.columns, look.source.h / stroke_.quad.rows};
    const Point at{sample.x * stretch.x, sample.y * stretch.y};
    if (look.smoothed) {
      const Point moved = snapping_moves_it_ ? coverage_.own.margin_in_texels() : Point{0, 0};
      const Reach u(at.x, moved.x + drain_.precision.weights, look.source.x, look.source.w);
      const Reach v(at.y, moved.y + drain_.precision.weights, look.source.y, look.source.h);
      admit_texel(look.texture->bilinear({u.ruled, v.ruled}));
      look.texture->extreme_samples({u.least, v.least}, {u.most, v.most},
                                    [&](const Color& texel) { admit_texel(texel); });
      return;
    }
    const Point doubt = coverage_.own.doubt_at({look.source.x + at.x, look.source.y + at.y});
    const Picks u(at.x, doubt.x, look.source.x, look.source.w), v(at.y, doubt.y, look.source.y, look.source.h);
    source_is_open_ = source_is_open_ || u.first < u.last || v.first < v.last;
    admit_texel(look.texture->at(u.ruled, v.ruled));
    for (int y = v.first; y <= v.last; ++y) {
      for (int x = u.first; x <= u.last; ++x) {
        if (x != u.ruled || y != v.ruled) admit_texel(look.texture->at(x, y));
      }
    }
  }

  // A border between two strips gives a pixel to just one of them.
  void admit_strips(Point sample) {
    const Point doubt = coverage_.own.doubt_at(sample);
    const Picks strip(sample.x + sample.y, doubt.x + doubt.y, 0, static_cast<double>(stroke_.strips.size()));
    source_is_open_ = strip.first < strip.last;
    admit(stroke_.strips[strip.ruled]);
    for (int other = strip.first; other <= strip.last; ++other) {
      if (other != strip.ruled) admit(stroke_.strips[other]);
    }
  }

  void find_sources(int x, int y) {
    sources_.clear();
    source_is_open_ = stroke_.looks.size() > 1;
    const Point sample = coverage_.own.sample(x, y);
    if (stroke_.looks.empty()) return admit_strips(sample);
    for (const Look& look : stroke_.looks) admit_look(look, sample);
    if (!stroke_.light_map) return;
    // [render.picture.light-map] An enlarged overlay takes the light of its view pixel.
    const Color light = drain_.light->filtered(x / drain_.scale, y / drain_.scale);
    for (Color& source : sources_) {
      for (int c = 0; c < 3; ++c) source[c] = roundable(product(source[c], light[c]));
    }
  }

  template <typename Result>
  Color of_any_source(const Result& result) const {
    Color color = result(sources_[0]);
    for (std::size_t other = 1; other < sources_.size(); ++other) color = either(color, result(sources_[other]));
    return color;
  }

  void blend(Surface& layer, Surface GroundPlanes::*plane, Maybe covered, int x, int y) const {
    const Color there = layer.at(x, y);
    const auto within = [](double at) { return static_cast<int>(std::clamp(at, -1.0, 1e9)); };
    const int ground_x = within(x - drain_.camera.x), ground_y = within(y - drain_.camera.y);
    Maybe hidden{};
    if (drain_.ground && drain_.ground->lift.has(ground_x, ground_y))
      hidden = is_hidden(drain_.ground->lift.at(ground_x, ground_y)[0], stroke_.feet, y, drain_.lockstep);
    const auto in_front = [&] {
      return of_any_source([&](const Color& source) { return blended(stroke_.mode, source, there); });
    };
    // [render.occlude.ground] [render.occlude.skip]
    const auto behind = [&] {
      if (stroke_.mode != Mode::source_over) return there;
      const Color rock = (drain_.ground->*plane).at(ground_x, ground_y);
      return of_any_source([&](const Color& source) {
        return blended(stroke_.mode, by_channel([&](int c) { return roundable(product(rock[c], source[3])); }), there);
      });
    };
    Color color = choose(
        covered, [&] { return choose(hidden, behind, in_front); }, [&] { return there; });
    if (covered.is_open() || hidden.is_open() || source_is_open_) color = with_room_for_copies(color);
    if (drain_.stays_opaque) color[3] = 255;
    layer.store(x, y, color);
  }

  const Stroke& stroke_;
  const Drain& drain_;
  const Coverage coverage_;
  const bool snapping_moves_it_;
  const Color gain_;
  std::vector<Color> sources_;  // Those that the pixel in hand may take. The first is by the rules.
  bool source_is_open_ = false;
};

}  // namespace

bool surely_shows(const Stroke& stroke, Size layer) {
  const Coverage coverage(stroke, 1, false);
  const Box box = coverage.own.bounds(layer);
  for (int y = box.y0; y < box.y1; ++y) {
    for (int x = box.x0; x < box.x1; ++x) {
      if (coverage.at(x, y).surely) return true;
    }
  }
  return false;
}

void draw(const Stroke& stroke, const Drain& drain) { Rasteriser(stroke, drain).draw(); }

}  // namespace tycho::conformance::render
