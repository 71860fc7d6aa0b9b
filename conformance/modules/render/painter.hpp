#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conformance/modules/render/geometry.hpp"
#include "conformance/runner/case.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance::render {

using Pixel = std::array<int, 4>;
// A picture that one number decides, so that it shrinks as one choice. `pixel` is given random bytes.
Picture noise_picture(Draw& draw, Size size, const std::function<Pixel(Pixel)>& pixel);
Pixel opaque(Pixel noise);

// Adds random context calls to a case. It follows each context's state, and leaves out a call that correct rasterisers
// may decide differently. Only a lockstep case gets calls whose result the spec leaves open.
class Painter {
 public:
  // Gives the case its view, and the pictures "card" (opaque) and "ghost" (translucent).
  Painter(Draw& draw, Case& test);

  Step& add(const std::string& op, std::initializer_list<Value> args = {}) { return test_.add(op, args); }
  void begin_frame();
  // It resets some of the contexts.
  void begin_frame_only();

  // Each adds one call, or none.
  void change_state(const std::string& context);
  void set_fill(const std::string& context);
  void transform(const std::string& context);
  void translate(const std::string& context, double x, double y);
  void scale(const std::string& context, double x, double y);
  void clip(const std::string& context, Rect rect);
  void save_or_restore(const std::string& context);
  void fill(const std::string& context, Rect rect);
  void clear(const std::string& context, Rect rect);
  void picture(const std::string& context);
  void quad(const std::string& context);
  void repaint();
  // By `pic` or `ownTex`.
  void ask_for_texture();

  Rect rect();
  bool lockstep() const { return test_.level == Level::lockstep; }

  Size view, canvas;
  int out = 1;  // What the frame's finish will scale the overlay by.
  bool gradients = true;
  bool has_ground = false;  // Whether "ground" and "ground-glow" may be drawn.
  std::map<std::string, Size> sizes;

 private:
  enum class Fill { flat, rows, columns, radial };
  struct State {
    Matrix transform;
    bool turned = false;  // A sine went into the transform, so its last bits are unknown.
    Fill fill = Fill::flat;
    double alpha = 1;
    bool smooths = false;
    std::optional<std::vector<int>> clip;  // The pixels that it passes, in order.
  };
  enum class Verdict { left_out, unseen, seen };
  // [render.keep.first] Whether a picture's pixels are kept, since the case began or it was made dirty.
  enum class Kept { no, perhaps, yes };

  State& state(const std::string& context) { return stacks_[context].back(); }
  void set(const std::string& context, const char* property, const Value& value);
  void set_gradient(const std::string& context);
  void set_blending(const std::string& context);
  void set_picture_state(const std::string& context);
  Picture pixels_for(const std::string& name);
  double coordinate(int low, int high);
  // Nothing if a pixel is open.
  std::optional<std::vector<int>> pixels_under(const std::string& context, Quad quad);
  Verdict admit(const std::string& context, const Quad& quad);
  Verdict admit_picture(const std::string& context, Quad quad, bool smooths);

  Draw& draw_;
  Case& test_;
  std::map<std::string, std::vector<State>> stacks_;
  std::map<std::string, Kept> kept_;
};

}  // namespace tycho::conformance::render
