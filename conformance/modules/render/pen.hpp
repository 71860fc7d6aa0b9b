#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conformance/modules/render/gradients.hpp"
#include "conformance/modules/render/quads.hpp"
#include "conformance/modules/render/textures.hpp"

namespace tycho::conformance::render {

// Follows one context through a frame.
class Pen {
 public:
  Pen(Textures& textures, Size view, bool lockstep, Precision precision)
      : textures_(textures), view_(view), lockstep_(lockstep), precision_(precision) {}

  // What the call draws, if anything, but for its layers and `feet`. One that is refused throws BadValue.
  std::optional<Stroke> call(const std::string& name, const protocol::Value& args);
  void set_view(Size view) { view_ = view; }

 private:
  struct State {
    Matrix transform;
    std::vector<Quad> clips;
    Straight color{0, 0, 0, 255};
    std::shared_ptr<const Gradient> gradient;  // In place of the color.
    double alpha = 1;
    Mode mode = Mode::source_over;
    std::array<double, 3> tint{1, 1, 1};
    bool smooths = false, light_map = false;
  };

  void set(const std::string& property, const protocol::Value& value);
  Stroke stroke_of(Quad quad) const;
  std::optional<Stroke> fill(Rect rect) const;
  Stroke fill_radial(Rect rect) const;
  std::optional<Stroke> picture(const protocol::Value& args, bool keeps) const;
  void add_looks(Stroke& stroke, const Textures::Shared& texture, Rect source, bool smooths) const;

  Textures& textures_;
  Size view_;
  bool lockstep_;
  Precision precision_;
  State now_;
  std::vector<State> saved_;
};

}  // namespace tycho::conformance::render
