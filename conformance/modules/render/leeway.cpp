#include "conformance/modules/render/leeway.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "conformance/modules/render/passes.hpp"
#include "conformance/modules/render/pen.hpp"
#include "conformance/modules/render/quads.hpp"
#include "conformance/modules/render/textures.hpp"

namespace tycho::conformance::render {
namespace {

// [render.refuse.size]
Size size_from(const Value& sides) {
  const Size size{sides.integer(0), sides.integer(1)};
  if (std::min(size.w, size.h) < 1 || std::max(size.w, size.h) > 8192 || size.w * size.h > max_picture_pixels)
    throw BadValue("a bad size");
  return size;
}

Value bloom_from(const Value& passes) {
  if (passes.is_null()) return list();
  for (const Value& pass : passes.items()) {
    if (pass.number(0) < 1 || !pass[1].is_number()) throw BadValue("a bad bloom pass");
  }
  return passes;
}

// The frame and its layers. A call that is refused throws BadValue.
class Stage {
 public:
  Stage(const Value& given, bool lockstep, Precision precision)
      : lockstep_(lockstep),
        precision_(precision),
        occludes_(given.boolean("occlude", false)),
        textures_(given, lockstep) {
    resize_view(size_from(given["view"]), bloom_from(given["bloom"]));
    canvas_ = Surface(size_from(given[given.has("canvas") ? "canvas" : "view"]), opaque_black);
  }

  void call(const std::string& op, const Value& args) {
    if (const std::size_t dot = op.find('.'); dot != std::string::npos)
      return call(op.substr(0, dot), op.substr(dot + 1), args);
    if (op == "frameBegin") return begin_frame(list({"col", "glow", "both", "overlay"}));
    if (op == "frameBeginOnly") return begin_frame(args[0]);
    if (op == "bloom") return bloom({-args.number(0), -args.number(1)});
    if (op == "drawOverlay") return draw_overlay(1);
    if (op == "resize") return resize(size_from(args), args.has(2) ? bloom_from(args[2]) : bloom_);
    if (op == "plain" || op == "smooth" || op == "stepped") return light(op, args[0]);
    if (op == "frameEnd" || op == "blur") return finish(op, args[0]);
    if (op == "camera") camera_ = {args.number(0), args.number(1)};
    if (op == "feet") feet_ = args.number(0);
    textures_.call(op, args);
  }

  // [render.frame.read]
  const Surface& read(const std::string& layer) {
    if (layer == "canvas") return canvas_;
    if (layer != "scene" && layer != "glow" && layer != "lit") throw BadValue("no such layer");
    drain();
    return layer == "scene" ? scene_ : layer == "glow" ? glow_ : lit_;
  }

 private:
  // [render.context.layers] [render.overlay.opaque]
  void call(const std::string& context, const std::string& name, const Value& args) {
    if (context == "overlay" && name == "clearRect") return;
    Pen& pen = pens_.try_emplace(context, textures_, scene_.size(), lockstep_, precision_).first->second;
    std::optional<Stroke> stroke = pen.call(name, args);
    if (!stroke) return;
    stroke->to_color = context != "glow";
    stroke->to_glow = context == "glow" || context == "both";
    stroke->feet = feet_;
    (context == "overlay" ? overlay_ : queue_).push_back(std::move(*stroke));
  }

  void resize_view(Size size, const Value& bloom) {
    scene_ = lit_ = Surface(size, opaque_black);
    glow_ = Surface(size, Color());
    bloom_ = bloom;
    tables_.clear();
    for (auto& [context, pen] : pens_) pen.set_view(size);
  }

  // [render.frame.resize]
  void resize(Size size, const Value& bloom) {
    if (size != scene_.size() || bloom != bloom_) resize_view(size, bloom);
    if (size != canvas_.size()) canvas_ = Surface(size, opaque_black);
  }

  // [render.frame.begin] [render.frame.begin-only]
  void begin_frame(const Value& contexts) {
    for (const Value& context : contexts.items()) pens_.erase(context.as_text());
    scene_ = Surface(scene_.size(), opaque_black);
    glow_ = Surface(scene_.size(), Color());
    queue_.clear();
    overlay_.clear();
    camera_ = {};
    feet_ = -2;
    is_lit_ = false;
  }

  void draw_all(std::vector<Stroke>& strokes, Drain onto) {
    onto.light = &light_map_;
    onto.lockstep = lockstep_;
    onto.precision = precision_;
    for (const Stroke& stroke : strokes) draw(stroke, onto);
    strokes.clear();
  }

  // [render.frame.drain] [render.context.after-light]
  void drain() {
    draw_all(queue_, {.color = is_lit_ ? &lit_ : &scene_,
                      .glow = &glow_,
                      .ground = occludes_ ? textures_.ground() : nullptr,
                      .camera = camera_});
  }

  // [render.light.replace]
  void light(const std::string& op, const Value& options) {
    if (op != "plain") light_map_ = LightMap(options, precision_);
    drain();
    lit_ = op == "plain"    ? plain_light(scene_)
           : op == "smooth" ? smooth_light(scene_, light_map_, options.number("add", 0.1))
                            : stepped_light(scene_, light_map_, options, camera_);
    is_lit_ = true;
  }

  // [render.frame.unlit] [render.overlay.last]
  void finish(const std::string& op, const Value& options) {
    const int out = op == "blur" ? options.integer("out") : 1;
    if (out < 1) throw BadValue("a bad out");
    if (!is_lit_) queue_.clear();
    drain();
    if (is_lit_ && op != "blur") bloom(camera_);
    canvas_ = op == "blur" ? finish_with_blur(lit_, glow_, options, canvas_.size())
                           : finish_with_bloom(lit_, tables_, canvas_.size(), precision_);
    draw_overlay(out);
  }

  // [render.lockstep.bloom]
  void bloom(Point camera) {
    drain();
    tables_ = bloom_tables(glow_, bloom_, camera);
  }

  // [render.lockstep.overlay]
  void draw_overlay(int out) { draw_all(overlay_, {.color = &canvas_, .scale = out, .stays_opaque = true}); }

  bool lockstep_;
  Precision precision_;
  bool occludes_, is_lit_ = false;
  Textures textures_;
  Surface scene_, glow_, lit_, canvas_;
  Value bloom_;
  std::vector<BloomTable> tables_;
  LightMap light_map_;
  Point camera_{};
  double feet_ = -2;
  std::map<std::string, Pen> pens_;
  std::vector<Stroke> queue_, overlay_;
};

// GL does not promise that even a copy is exact, so it reaches at least a tone each way.
Leeway leeway_of(const Surface& layer) {
  Leeway leeway{layer.picture(&Tone::low), layer.picture(&Tone::high)};
  const Picture ruled = layer.picture(&Tone::ruled);
  for (std::size_t at = 0; at < ruled.rgba.size(); ++at) {
    if (leeway.low.rgba[at] == ruled.rgba[at] && ruled.rgba[at] > 0) --leeway.low.rgba[at];
    if (leeway.high.rgba[at] == ruled.rgba[at] && ruled.rgba[at] < 255) ++leeway.high.rgba[at];
  }
  return leeway;
}

}  // namespace

void follow_scene(const Case& test, Precision precision,
                  const std::function<void(std::size_t step, const Surface&)>& show) {
  std::optional<Stage> stage;
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    const Step& step = test.steps[index];
    try {
      if (index == 0 || step.starts_again())
        stage.emplace(given_at(test, index), test.level == Level::lockstep, precision);
      if (!stage || (step.want && is_refusal(*step.want))) continue;
      step.op == "read" ? show(index, stage->read(step.args.text(0))) : stage->call(step.op, step.args);
    } catch (const BadValue&) {
      continue;
    }
  }
}

Leeways leeways_of(const Case& test) {
  Leeways leeways;
  follow_scene(test, {}, [&](std::size_t step, const Surface& layer) {
    if (test.steps[step].tolerance.is_null()) leeways[step] = std::make_shared<const Leeway>(leeway_of(layer));
  });
  return leeways;
}

}  // namespace tycho::conformance::render
