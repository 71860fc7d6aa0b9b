#include "conformance/adapters/reference/render.hpp"

#include <algorithm>
#include <map>
#include <string_view>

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
  throw Refusal("there is no layer \"" + name + "\": read takes scene, glow, lit or canvas");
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
  throw Refusal("drawImage takes 2, 4 or 8 numbers, not " + std::to_string(numbers));
}

void draw_pixels(Context& context, const Picture& picture, const Value& args) {
  const render::Rect from = rect_from(args, 1);
  const render::Rect to{args.number(5), args.number(6), args.number(7, from.w), args.number(8, from.h)};
  context.draw_pixels(picture.image(), from, to);
}

using MakeRenderer = std::unique_ptr<render::Renderer> (*)(render::Options options);

struct RenderState {
  RenderState(const Value& given, MakeRenderer make) : renderer(make(options_from(given))) {
    const auto lists = [&](const char* key, const std::string& name) {
      return std::ranges::count(items_or_none(given, key), Value(name)) > 0;
    };
    if (given.has("pictures")) {
      for (const auto& [name, value] : given["pictures"].members()) {
        const Picture::Kind kind = lists("live", name)  ? Picture::Kind::live
                                   : lists("own", name) ? Picture::Kind::own
                                                        : Picture::Kind::ordinary;
        pictures.emplace(name, Picture(image_from(value), kind));
      }
    }
    for (const char* key : {"live", "own"}) {
      for (const Value& name : items_or_none(given, key)) picture(name);
    }
  }

  // [render.refuse.name]
  Picture& picture(const Value& name) {
    const auto found = pictures.find(name.as_text());
    if (found == pictures.end()) throw Refusal("there is no picture \"" + name.as_text() + "\"");
    return found->second;
  }

  std::unique_ptr<render::Renderer> renderer;
  std::map<std::string, Picture> pictures;
};

using State = RenderState&;
using Args = const Value&;

using ContextOf = Context& (render::Renderer::*)();
constexpr std::pair<std::string_view, ContextOf> contexts[] = {{"col", &render::Renderer::color},
                                                               {"glow", &render::Renderer::glow},
                                                               {"both", &render::Renderer::both},
                                                               {"overlay", &render::Renderer::overlay}};

void frame_begin_only(State s, Args a) {
  std::vector<Context*> named;
  for (const Value& name : a.list(0)) {
    const auto* found = std::ranges::find(contexts, name.as_text(), &std::pair<std::string_view, ContextOf>::first);
    if (found == std::end(contexts)) {
      throw Refusal("there is no context \"" + name.as_text() + "\": there are col, glow, both and overlay");
    }
    named.push_back(&std::invoke(found->second, *s.renderer));
  }
  s.renderer->frame_begin(named);
}

// Every name is checked first, so that a refused call reads nothing.
void warm(State s, Args names) {
  for (const Value& name : names.items()) s.picture(name);
  for (const Value& name : names.items()) s.renderer->warm(s.picture(name));
}

Value read(State s, Args a) {
  render::Image image = s.renderer->read(layer_named(a.text(0)));
  return protocol::to_value({image.size.w, image.size.h, std::move(image.rgba)});
}

Value stats(State s, Args) {
  const render::Stats& counts = s.renderer->stats();
  return protocol::object({{"quads", counts.quads}, {"draws", counts.draws}, {"uploads", counts.uploads}});
}

void add_context_ops(protocol::OpTable<RenderState>& table) {
  const std::pair<const char*, void (*)(Context&, State, Args)> calls[] = {
      {"set", [](Context& c, State, Args a) { set_property(c, a.text(0), a[1]); }},
      {"fillRect", [](Context& c, State, Args a) { c.fill_rect(rect_from(a, 0)); }},
      {"clearRect", [](Context& c, State, Args a) { c.clear_rect(rect_from(a, 0)); }},
      {"clipRect", [](Context& c, State, Args a) { c.clip_rect(rect_from(a, 0)); }},
      {"drawImage", [](Context& c, State s, Args a) { draw_image(c, s.picture(a[0]), a); }},
      {"drawPixels", [](Context& c, State s, Args a) { draw_pixels(c, s.picture(a[0]), a); }},
      {"save", [](Context& c, State, Args) { c.save(); }},
      {"restore", [](Context& c, State, Args) { c.restore(); }},
      {"translate", [](Context& c, State, Args a) { c.translate(a.number(0), a.number(1)); }},
      {"scale", [](Context& c, State, Args a) { c.scale(a.number(0), a.number(1)); }},
      {"rotate", [](Context& c, State, Args a) { c.rotate(a.number(0)); }},
      {"setTransform",
       [](Context& c, State, Args a) {
         c.set_transform({a.number(0), a.number(1), a.number(2), a.number(3), a.number(4), a.number(5)});
       }},
  };
  for (const auto& context : contexts) {
    for (const auto& row : calls) {
      table.emplace_back(
          std::string(context.first) + "." + row.first,
          [of = context.second, call = row.second](State s, Args a) { call(std::invoke(of, *s.renderer), s, a); });
    }
  }
}

protocol::OpTable<RenderState> render_ops() {
  protocol::OpTable<RenderState> table{
      {"frameBegin", [](State s, Args) { s.renderer->frame_begin(); }},
      {"frameBeginOnly", frame_begin_only},
      {"resize",
       [](State s, Args a) {
         s.renderer->resize(size_from(a), a.has(2) ? std::optional(bloom_from(a, 2)) : std::nullopt);
       }},
      {"paint", [](State s, Args a) { s.picture(a[0]).paint(image_from(a[1])); }},
      {"dirty", [](State s, Args a) { s.renderer->dirty(s.picture(a[0])); }},
      {"warm", warm},
      {"pic", [](State s, Args a) { s.renderer->pic(s.picture(a[0])); }},
      {"ownTex", [](State s, Args a) { s.renderer->own_texture(s.picture(a[0])); }},
      {"camera",
       [](State s, Args a) {
         s.renderer->set_camera({a.coordinate(0), a.coordinate(1)});
       }},
      {"feet", [](State s, Args a) { s.renderer->set_feet(a.number(0)); }},
      {"groundStart",
       [](State s, Args a) { s.renderer->ground().start(s.picture(a[0]), s.picture(a[1]), s.picture(a[2])); }},
      {"groundDirty",
       [](State s, Args a) {
         s.renderer->ground().dirty({a.coordinate(0), a.coordinate(1), a.coordinate(2), a.coordinate(3)});
       }},
      {"groundSync", [](State s, Args) { s.renderer->ground().sync(); }},
      {"groundShift", [](State s, Args a) { return s.renderer->ground().shift(a.coordinate(0), a.coordinate(1)); }},
      {"plain", [](State s, Args) { s.renderer->plain(); }},
      {"smooth", [](State s, Args a) { s.renderer->smooth(smooth_from(a[0])); }},
      {"stepped", [](State s, Args a) { s.renderer->stepped(stepped_from(a[0])); }},
      {"frameEnd", [](State s, Args) { s.renderer->frame_end(); }},
      {"blur", [](State s, Args a) { s.renderer->blur(blur_from(a[0])); }},
      {"bloom", [](State s, Args a) { s.renderer->bloom(a.number(0), a.number(1)); }},
      {"drawOverlay", [](State s, Args) { s.renderer->draw_overlay(); }},
      {"read", read},
      {"stats", stats},
  };
  add_context_ops(table);
  return table;
}

// A context and its shaders take far longer to make than a case to draw.
const std::shared_ptr<render::gl::Device>& thread_device() {
  thread_local const auto device = std::make_shared<render::gl::Device>(render::gl::Api::osmesa_first);
  return device;
}

std::unique_ptr<render::Renderer> in_software(render::Options options) {
  return std::make_unique<render::software::Renderer>(std::move(options));
}

std::unique_ptr<render::Renderer> on_gl(render::Options options) {
  return std::make_unique<render::gl::Renderer>(thread_device(), std::move(options));
}

}  // namespace

protocol::Binding render_binding() { return protocol::bind("render", render_ops(), &in_software); }

protocol::Binding render_gl_binding() {
  thread_device();
  return protocol::bind("render", render_ops(), &on_gl);
}

protocol::Implementation drawing_on_gl(protocol::Implementation implementation) {
  implementation.name += "-gl";  // Goldens tell renderers apart by their names.
  implementation.version += " with " + thread_device()->description();
  for (protocol::Binding& binding : implementation.bindings) {
    if (binding.module == "render") binding = render_gl_binding();
  }
  return implementation;
}

}  // namespace tycho::adapter
