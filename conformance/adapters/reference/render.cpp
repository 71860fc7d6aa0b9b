#include "conformance/adapters/reference/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tycho/protocol/picture.hpp"
#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::adapter {
namespace {

using protocol::Value;
using render::Context;
using render::Picture;

render::Image image_from(const Value& value) {
  protocol::Picture picture = protocol::picture_from(value);
  return {{picture.w, picture.h}, std::move(picture.rgba)};
}

render::Size size_from(const Value& pair) { return {pair.integer(0), pair.integer(1)}; }
render::Point point_from(const Value& numbers, int at = 0) { return {numbers.number(at), numbers.number(at + 1)}; }
render::Rgb rgb_from(const Value& triple) { return {triple.number(0), triple.number(1), triple.number(2)}; }

render::Rect rect_from(const Value& args, int at) {
  return {args.number(at), args.number(at + 1), args.number(at + 2), args.number(at + 3)};
}

const std::vector<Value>& items_or_none(const Value& value, Value::Key key) {
  static const std::vector<Value> none;
  return value.has(key) ? value.list(key) : none;
}

std::vector<render::BloomPass> bloom_from(const Value& value, Value::Key key) {
  std::vector<render::BloomPass> bloom;
  for (const Value& pass : items_or_none(value, key)) bloom.push_back({pass.number(0), pass.number(1)});
  return bloom;
}

render::Options options_from(const Value& given) {
  render::Options options{
      size_from(given.list("view")), {}, bloom_from(given, "bloom"), given.boolean("occlude", false)};
  if (given.has("canvas")) options.canvas = size_from(given["canvas"]);
  return options;
}

render::LightMap light_map_from(const Value& light) {
  return {image_from(light["cells"]), light.number("cell"), point_from(light.list("org"))};
}

render::Smooth smooth_from(const Value& value) {
  render::Smooth light{light_map_from(value)};
  light.add = value.number("add", light.add);
  return light;
}

render::Stepped stepped_from(const Value& value) {
  render::Stepped light{light_map_from(value)};
  light.bands = value.integer("bands", light.bands);
  if (value.has("dark")) light.dark = rgb_from(value["dark"]);
  return light;
}

render::Blur blur_from(const Value& value) {
  render::Blur blur{.out = value.number("out")};
  blur.fade = value.number("fade", blur.fade);
  blur.time = value.number("time", blur.time);
  blur.near = value.number("near", blur.near);
  blur.far = value.number("far", blur.far);
  for (const Value& wet : items_or_none(value, "wets")) {
    blur.wets.push_back({wet.number("x0"), wet.number("y0"), wet.number("x1"), wet.number("depth"), wet.number("k")});
  }
  return blur;
}

// [render.refuse.name]
render::Layer layer_named(const std::string& name) {
  if (name == "scene") return render::Layer::scene;
  if (name == "glow") return render::Layer::glow;
  if (name == "lit") return render::Layer::lit;
  if (name == "canvas") return render::Layer::canvas;
  throw Refusal(fmt::format("there is no layer \"{}\": read takes scene, glow, lit or canvas", name));
}

void set_fill(Context& context, const Value& style) {
  if (style.is_text()) return context.set_fill(style.as_text());
  if (!style.has("linear") && !style.has("radial")) throw Refusal("fillStyle must be a CSS color or a gradient");
  render::Stops stops;
  for (const Value& stop : items_or_none(style, "stops")) stops.add(stop.number(0), stop.text(1));
  if (const Value& line = style["linear"]; !line.is_null()) {
    return context.set_fill(render::LinearGradient{point_from(line), point_from(line, 2), std::move(stops)});
  }
  const auto circle = [&](int at) {
    return render::Circle{point_from(style["radial"], at), style["radial"].number(at + 2)};
  };
  context.set_fill(render::RadialGradient{circle(0), circle(3), std::move(stops)});
}

void set_property(Context& context, const std::string& property, const Value& value) {
  if (property == "fillStyle") return set_fill(context, value);
  if (property == "globalAlpha") return context.set_alpha(value.as_number());
  if (property == "globalCompositeOperation") return context.set_mode(value.as_text());
  if (property == "imageSmoothingEnabled") return context.set_smoothing(value.as_boolean());
  if (property == "lightMap") return context.set_light_map(value.as_boolean());
  if (property == "tint") return context.set_tint(value.is_null() ? std::nullopt : std::optional(rgb_from(value)));
  throw protocol::Unsupported("the property " + property);
}

// [render.refuse.picture]
void draw_image(Context& context, const Picture& picture, const Value& args) {
  std::size_t numbers = args.size() - 1;
  while (!args.has(numbers)) --numbers;
  if (numbers == 2) return context.draw_image(picture, args.number(1), args.number(2));
  if (numbers == 4) return context.draw_image(picture, rect_from(args, 1));
  if (numbers == 8) return context.draw_image(picture, rect_from(args, 1), rect_from(args, 5));
  throw Refusal(fmt::format("drawImage takes 2, 4 or 8 numbers, not {}", numbers));
}

void draw_pixels(Context& context, const Picture& picture, const Value& args) {
  const render::Rect from = rect_from(args, 1);
  const render::Rect to{args.number(5), args.number(6), args.number(7, from.w), args.number(8, from.h)};
  context.draw_pixels(picture.image(), from, to);
}

class RenderSession : public protocol::Session {
 public:
  RenderSession(std::unique_ptr<render::Renderer> renderer, const Value& given) : renderer_(std::move(renderer)) {
    const auto lists = [&](const char* key, const std::string& name) {
      return std::ranges::count(items_or_none(given, key), Value(name)) > 0;
    };
    if (given.has("pictures")) {
      for (const auto& [name, value] : given["pictures"].members()) {
        const Picture::Kind kind = lists("live", name)  ? Picture::Kind::live
                                   : lists("own", name) ? Picture::Kind::own
                                                        : Picture::Kind::ordinary;
        pictures_.emplace(name, Picture(image_from(value), kind));
      }
    }
    for (const char* key : {"live", "own"}) {
      for (const Value& name : items_or_none(given, key)) picture(name);
    }
  }

  Value call(std::string_view op, const Value& args) override {
    if (op == "groundShift") return renderer_->ground().shift(args.coordinate(0), args.coordinate(1));
    if (op == "read") {
      render::Image image = renderer_->read(layer_named(args.text(0)));
      return protocol::to_value({image.size.w, image.size.h, std::move(image.rgba)});
    }
    if (op == "stats") {
      const render::Stats& stats = renderer_->stats();
      return protocol::object({{"quads", stats.quads}, {"draws", stats.draws}, {"uploads", stats.uploads}});
    }
    if (const std::size_t dot = op.find('.'); dot != std::string_view::npos) {
      call_context(context_named(op.substr(0, dot)), op.substr(dot + 1), args);
    } else {
      call_renderer(*renderer_, op, args);
    }
    return {};
  }

 private:
  // [render.refuse.name]
  Picture& picture(const Value& name) {
    const auto found = pictures_.find(name.as_text());
    if (found == pictures_.end()) throw Refusal(fmt::format("there is no picture \"{}\"", name.as_text()));
    return found->second;
  }

  Context& context_named(std::string_view name) {
    if (name == "col") return renderer_->color();
    if (name == "glow") return renderer_->glow();
    if (name == "both") return renderer_->both();
    if (name == "overlay") return renderer_->overlay();
    throw protocol::Unsupported(fmt::format("the context {}", name));
  }

  void call_context(Context& context, std::string_view op, const Value& args) {
    if (op == "set") return set_property(context, args.text(0), args[1]);
    if (op == "fillRect") return context.fill_rect(rect_from(args, 0));
    if (op == "clearRect") return context.clear_rect(rect_from(args, 0));
    if (op == "clipRect") return context.clip_rect(rect_from(args, 0));
    if (op == "drawImage") return draw_image(context, picture(args[0]), args);
    if (op == "drawPixels") return draw_pixels(context, picture(args[0]), args);
    if (op == "save") return context.save();
    if (op == "restore") return context.restore();
    if (op == "translate") return context.translate(args.number(0), args.number(1));
    if (op == "scale") return context.scale(args.number(0), args.number(1));
    if (op == "rotate") return context.rotate(args.number(0));
    if (op != "setTransform") throw protocol::Unsupported(op);
    context.set_transform(
        {args.number(0), args.number(1), args.number(2), args.number(3), args.number(4), args.number(5)});
  }

  void call_renderer(render::Renderer& renderer, std::string_view op, const Value& args) {
    if (op == "frameBegin") return renderer.frame_begin();
    if (op == "resize") {
      return renderer.resize(size_from(args), args.has(2) ? std::optional(bloom_from(args, 2)) : std::nullopt);
    }
    if (op == "paint") return picture(args[0]).paint(image_from(args[1]));
    if (op == "dirty") return renderer.dirty(picture(args[0]));
    if (op == "warm") return warm(args);
    if (op == "camera") return renderer.set_camera({args.coordinate(0), args.coordinate(1)});
    if (op == "feet") return renderer.set_feet(args.number(0));
    if (op == "groundStart") return renderer.ground().start(picture(args[0]), picture(args[1]), picture(args[2]));
    if (op == "groundDirty") {
      return renderer.ground().dirty({args.coordinate(0), args.coordinate(1), args.coordinate(2), args.coordinate(3)});
    }
    if (op == "groundSync") return renderer.ground().sync();
    if (op == "plain") return renderer.plain();
    if (op == "smooth") return renderer.smooth(smooth_from(args[0]));
    if (op == "stepped") return renderer.stepped(stepped_from(args[0]));
    if (op == "frameEnd") return renderer.frame_end();
    if (op == "blur") return renderer.blur(blur_from(args[0]));
    throw protocol::Unsupported(op);
  }

  // Every name is checked first, so that a refused call reads nothing.
  void warm(const Value& names) {
    for (const Value& name : names.items()) picture(name);
    for (const Value& name : names.items()) renderer_->warm(picture(name));
  }

  std::unique_ptr<render::Renderer> renderer_;
  std::map<std::string, Picture> pictures_;
};

// A context and its shaders take far longer to make than a case to draw.
const std::shared_ptr<render::gl::Device>& thread_device() {
  thread_local const auto device = std::make_shared<render::gl::Device>();
  return device;
}

}  // namespace

protocol::Binding render_binding() {
  return {"render", [](const Value& given) {
            return std::make_unique<RenderSession>(std::make_unique<render::software::Renderer>(options_from(given)),
                                                   given);
          }};
}

protocol::Binding render_gl_binding() {
  thread_device();
  return {"render", [](const Value& given) {
            return std::make_unique<RenderSession>(
                std::make_unique<render::gl::Renderer>(thread_device(), options_from(given)), given);
          }};
}

}  // namespace tycho::adapter
