// [render.tones.drift] Scenes that each aim at one number. Their inputs are whole tones and that number's term fills
// the range alone, so a small error in it grows past all that a driver may round.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/render/leeway.hpp"
#include "conformance/modules/render/painter.hpp"
#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance::render {
namespace {

struct Range {
  int least, most;
};
// A factor shows most in bright tones, and a gamma curve in those about 255 / e.
constexpr Range black{0, 0}, white{255, 255}, bright{200, 250}, middle{60, 130}, dim{4, 30}, any{0, 255};
constexpr Size usual_view{16, 12};

// A copy is exact on every driver that we know, but GL does not promise even that.
constexpr double least_error = 1;
// A filter's weights may be 1/256 off. That moves a sample by up to a tone along each axis, but not a whole picture one
// way. So the envelope is worked out without them, and they are added here.
constexpr double mean_for_weights = 0.25;
constexpr int tones_for_weights = 2, tones_for_floats = 1;

// The tolerance that takes in the low and the high picture. `filtered` is for one in which a filter's weights or a
// radial gradient play a part.
Value tolerance_around(const Surface& layer, bool filtered) {
  const auto [w, h] = layer.size();
  double worst = 0, mean = 0;
  std::array<double, 4> below{}, above{}, pixels{};
  for (int at = 0; at < w * h; ++at) {
    const Color color = layer.at(at % w, at / w);
    for (int c = 0; c < 4; ++c) {
      const Tone tone = color[c];
      worst = std::max({worst, tone.ruled - tone.low, tone.high - tone.ruled});
      if (tone.ruled == 0 || tone.ruled == 255) continue;
      below[c] += tone.ruled - tone.low;
      above[c] += tone.high - tone.ruled;
      ++pixels[c];
    }
  }
  for (int c = 0; c < 4; ++c) {
    if (pixels[c] >= Tolerance::least_pixels_for_mean)
      mean = std::max({mean, below[c] / pixels[c], above[c] / pixels[c]});
  }
  const int margin = worst == 0 ? 0 : filtered ? tones_for_weights : tones_for_floats;
  return object({{"tone", std::max(worst, least_error) + margin},
                 {"mean", std::ceil(100 * (std::max(mean, least_error) + mean_for_weights)) / 100}});
}

class Gauge {
 public:
  Gauge(Draw& draw, Case& test, Size size) : view(size), draw_(draw), test_(test) {
    test.given = object({{"view", list({view.w, view.h})}, {"pictures", object()}});
    test.add("frameBegin");
  }

  Picture noise(Size size, Range colors, Range alpha = white) {
    return noise_picture(draw_, size, [&](Pixel bytes) {
      const auto within = [](int byte, Range range) {
        return range.least + byte * (range.most - range.least + 1) / 256;
      };
      return Pixel{within(bytes[0], colors), within(bytes[1], colors), within(bytes[2], colors),
                   within(bytes[3], alpha)};
    });
  }

  // Over the whole view.
  void show(const std::string& context, const Picture& picture) {
    Value pictures = test_.given["pictures"];
    const std::string name = fmt::format("p{}", pictures.size() + 1);
    test_.given.set("pictures", pictures.set(name, to_value(picture)));
    test_.add(context + ".drawImage", {name, 0, 0, view.w, view.h});
  }

  void cover(const std::string& context, Range colors) {
    const Picture picture = noise(view, colors);
    if (colors.most > 0) show(context, picture);
  }

  // It ends the case, and wants the picture by the rules.
  void read(const std::string& layer, const std::string& rule, bool filtered) {
    Step& step = test_.add("read", {layer});
    step.rules = {"render." + rule, "render.tones.drift"};
    follow_scene(test_, {.weights = 0, .radial_tones = 0}, [&](std::size_t, const Surface& shown) {
      step.want = to_value(shown.picture(&Tone::ruled));
      step.tolerance = tolerance_around(shown, filtered);
    });
  }

  const Size view;

 private:
  Draw& draw_;
  Case& test_;
};

std::string hex_of(const Picture& picture, int x) {
  const std::uint8_t* pixel = &picture.rgba[x * 4];
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", pixel[0], pixel[1], pixel[2], pixel[3]);
}

// What the quads that cover the view once aim at.
struct Source {
  const char* rule;
  bool filtered = false;
};

Source picture_source(Draw& draw, Case& test, Gauge& gauge, const std::string& context) {
  enum Aim { copy, translucent, tinted, smoothed };
  const int aim = draw.weighted({3, 1, 1, 1});
  if (aim == tinted) {
    const Value tint = list({draw.integer(80, 99) / 100.0, draw.integer(80, 99) / 100.0, draw.integer(80, 99) / 100.0});
    test.add(context + ".set", {"tint", tint});
  }
  const int times = aim == smoothed ? 2 : 1;
  if (aim == smoothed) test.add(context + ".set", {"imageSmoothingEnabled", true});
  const Range colors = aim == copy || aim == smoothed ? draw.pick({bright, middle, any}) : bright;
  gauge.show(context,
             gauge.noise({gauge.view.w / times, gauge.view.h / times}, colors, aim == translucent ? bright : white));
  return {std::array{"picture.source", "picture.source", "picture.tint", "picture.smooth"}[aim], aim == smoothed};
}

Source fill_source(Draw& draw, Case& test, Gauge& gauge, const std::string& context) {
  const Range tones = draw.pick({bright, middle});
  const Picture colors = gauge.noise({gauge.view.w, 1}, tones, draw.chance(0.5) ? bright : white);
  for (int x = 0; x < gauge.view.w; ++x) {
    test.add(context + ".set", {"fillStyle", hex_of(colors, x)});
    test.add(context + ".fillRect", {x, 0, 1, gauge.view.h});
  }
  return {"quad.fill"};
}

// It runs from the view's corner, and ends inside the view: there 2% of the offset is 2% of the whole range.
Source gradient_source(Draw& draw, Case& test, Gauge& gauge, const std::string& context) {
  const bool radial = draw.chance(0.5);
  const int reach = draw.integer(9, 15);
  const Picture from = gauge.noise({1, 1}, draw.pick({dim, middle})), to = gauge.noise({1, 1}, bright);
  Value gradient;
  if (radial) {
    gradient.set("radial", list({0, 0, 0, 0, 0, reach}));
  } else {
    gradient.set("linear", list({0, 0, reach, 0}));
  }
  gradient.set("stops", list({list({0, hex_of(from, 0)}), list({1, hex_of(to, 0)})}));
  test.add(context + ".set", {"fillStyle", gradient});
  test.add(context + ".fillRect", {0, 0, gauge.view.w, gauge.view.h});
  return {radial ? "gradient.circles" : "gradient.linear", radial};
}

void gauge_quads(Draw& draw, Case& test) {
  Gauge gauge(draw, test, usual_view);
  const std::string layer = draw.pick({"scene", "glow", "lit", "canvas"});
  const std::string context = layer == "glow" ? "glow" : layer == "canvas" && draw.chance(0.3) ? "overlay" : "col";
  const bool after_light = layer == "lit" && draw.chance(0.5);
  if (after_light) test.add("plain");
  const int blend = draw.weighted({6, 1, 1, 1, 1});
  const std::string mode = std::array{"source-over", "source-over", "lighter", "destination-out", "multiply"}[blend];
  gauge.cover(context, blend == 0 ? black : blend == 2 ? dim : bright);
  if (mode != "source-over") test.add(context + ".set", {"globalCompositeOperation", mode});
  const double alpha = blend == 1 || blend == 3 ? draw.pick({0.8, 0.2})
                       : draw.chance(0.25)      ? draw.integer(85, 98) / 100.0
                                                : 1;
  if (alpha < 1) test.add(context + ".set", {"globalAlpha", alpha});
  const Source source =
      std::array{picture_source, fill_source, gradient_source}[draw.weighted({4, 1, 1})](draw, test, gauge, context);

  if (layer == "lit" ? !after_light : layer == "canvas") test.add("plain");
  if (layer == "canvas" && draw.chance(0.5)) {
    test.add("blur", {object({{"out", 1}})});
  } else if (layer == "canvas") {
    test.add("frameEnd");
  }
  gauge.read(layer, blend > 0 ? "blend." + mode : source.rule, source.filtered);
}

void gauge_light(Draw& draw, Case& test) {
  Gauge gauge(draw, test, usual_view);
  enum Aim { add_alone, scene_alone, map_alone, light_map };
  const int aim = draw.weighted({2, 1, 1, 1});
  const Range tones = draw.pick({bright, middle});
  gauge.cover("col", aim == scene_alone ? tones : aim == map_alone ? white : black);
  const double cell = draw.pick({1.0, 2.0, 4.0, 2.5}), add = aim == add_alone ? draw.integer(80, 100) / 100.0 : 0;
  const Size grid{static_cast<int>(gauge.view.w / cell), static_cast<int>(gauge.view.h / cell)};
  const Picture cells = gauge.noise(grid, aim == add_alone     ? bright
                                          : aim == scene_alone ? draw.pick({white, bright})
                                                               : tones);
  test.add("smooth", {object({{"cells", to_value(cells)}, {"cell", cell}, {"org", list({0, 0})}, {"add", add}})});
  if (aim == light_map) test.add("col.set", {"lightMap", true});
  if (aim == light_map) gauge.cover("col", white);
  gauge.read("lit", std::array{"light.smooth", "light.smooth", "light.map", "picture.light-map"}[aim], cell != 1);
}

// Black cells leave `dark` alone, and white ones the scene.
void gauge_stepped(Draw& draw, Case& test) {
  Gauge gauge(draw, test, usual_view);
  const bool in_the_dark = !draw.chance(0.3);
  gauge.cover("col", in_the_dark ? bright : middle);
  const Value dark =
      list({draw.integer(80, 100) / 100.0, draw.integer(80, 100) / 100.0, draw.integer(80, 100) / 100.0});
  const Value cells = to_value(gauge.noise({1, 1}, in_the_dark ? black : white));
  test.add("stepped", {object({{"cells", cells}, {"cell", 1}, {"org", list({0, 0})}, {"dark", dark}})});
  gauge.read("lit", "stepped.color", false);
}

void gauge_bloom(Draw& draw, Case& test) {
  Gauge gauge(draw, test, {24, 16});
  gauge.cover("glow", draw.pick({bright, bright, middle}));
  // One pass has nearly all the strength, in any place in the list.
  const int count = draw.integer(1, 4), strong = draw.integer(0, count - 1);
  Value passes = list();
  for (int pass = 0; pass < count; ++pass) {
    passes.push(list({draw.pick({1, 2, 3, 4, 8}), pass == strong ? draw.pick({1.0, 0.95, 0.9}) : 0.01}));
  }
  test.given.set("bloom", passes);
  test.add("plain");
  test.add("frameEnd");
  gauge.read("canvas", "bloom.sum", passes[strong].integer(0) > 1);
}

// The glow is added to its own layers, and would clamp them. So they are read at black holes in a bright glow. Its
// blocks differ, or each store of a flat layer could lose a whole tone, and not half of one.
void gauge_blur_layer(Draw& draw, Case& test, bool far) {
  Gauge gauge(draw, test, {36, 36});
  const Picture blocks = gauge.noise({9, 9}, {234, 252});
  Picture glow = gauge.noise(gauge.view, {0, 3});
  for (int at = 0; at < 36 * 36 * 4; ++at) {
    const int x = at / 4 % 36, y = at / 4 / 36, c = at % 4;
    if (c < 3) glow.rgba[at] = x % 6 == 2 && y % 6 == 2 ? 0 : glow.rgba[at] + blocks.rgba[(y / 4 * 9 + x / 4) * 4 + c];
  }
  gauge.show("glow", glow);
  const double strength = draw.pick({1.0, 0.99, 1.01});
  test.add("plain");
  test.add("blur", {object({{"out", 1}, {"near", far ? 0 : strength}, {"far", far ? strength : 0}})});
  gauge.read("canvas", "blur.sum", true);
}

// A bright bank above black water. Each of its rows is flat, so the ripple plays no part.
void gauge_wet(Draw& draw, Case& test) {
  Gauge gauge(draw, test, {8, 24});
  constexpr int shore = 12;
  Picture rows = gauge.noise({1, gauge.view.h}, bright);
  for (int at = shore * 4; at < gauge.view.h * 4; ++at) rows.rgba[at] = at % 4 == 3 ? 255 : 0;
  gauge.show("col", rows);
  const double depth = draw.pick({1000, 11, 7}), k = draw.integer(85, 100) / 100.0;
  const Value wet = object({{"x0", 0}, {"y0", shore}, {"x1", gauge.view.w}, {"depth", depth}, {"k", k}});
  test.add("plain");
  test.add("blur", {object({{"out", 1}, {"wets", list({wet})}})});
  gauge.read("canvas", "blur.wet", false);
}

// Lit or the glow alone, perhaps faded and enlarged.
void gauge_fade(Draw& draw, Case& test) {
  Gauge gauge(draw, test, usual_view);
  const double fade = draw.pick({0.0, 0.85, 0.1, 0.7});
  const std::string context = draw.pick({"col", "glow"});
  gauge.cover(context, fade == 0 ? draw.pick({middle, bright}) : bright);
  const int out = draw.integer(1, 2);
  test.add("plain");
  test.add("blur", {object({{"out", out}, {"near", 0}, {"far", 0}, {"fade", fade}})});
  if (out > 1) test.given.set("canvas", list({gauge.view.w * out, gauge.view.h * out}));
  gauge.read("canvas", fade == 0 ? "blur.out" : "blur.fade", false);
}

void gauge_blur(Draw& draw, Case& test) {
  const int aim = draw.weighted({3, 2, 1, 1});
  if (aim < 2) return aim == 0 ? gauge_fade(draw, test) : gauge_wet(draw, test);
  gauge_blur_layer(draw, test, aim == 3);
}

// The same frame twice: with a default's number, and then without it.
void gauge_default(Draw& draw, Case& test) {
  struct Default {
    const char *op, *key;
    Value number;
    const char* rule;
  };
  const Default aim = test.level == Level::lockstep
                          ? Default{"stepped", "dark", list({0.2, 0.12, 0.36}), "render.stepped.color"}
                          : draw.pick<Default>({{"smooth", "add", 0.1, "render.light.smooth"},
                                                {"blur", "near", 0.8, "render.blur.sum"},
                                                {"blur", "far", 0.55, "render.blur.sum"},
                                                {"blur", "fade", 0, "render.blur.fade"}});
  const std::string op = aim.op;
  Gauge gauge(draw, test, {24, 20});
  gauge.cover(op == "blur" ? "glow" : "col", op == "stepped" ? bright : Range{60, 110});
  Value options = object({{"out", 1}});
  if (op == "blur") {
    test.add("plain");
  } else {
    const Picture cells = gauge.noise({6, 5}, op == "smooth" ? Range{225, 254} : black);
    options = object({{"cells", to_value(cells)}, {"cell", 4}, {"org", list({0, 0})}});
  }
  const std::vector<Step> frame = test.steps;
  const char* layer = op == "blur" ? "canvas" : "lit";
  test.add(op, {Value(options).set(aim.key, aim.number)});
  test.add("read", {layer});
  const Value same = judge_named("sameAs", object({{"step", test.steps.size()}}));
  test.steps.insert(test.steps.end(), frame.begin(), frame.end());
  test.add(op, {draw.chance(0.3) ? options.set(aim.key, nullptr) : options});
  Step& read = test.add("read", {layer});
  read.judge = same;
  read.tolerance = object({{"mean", 0.25}});
  read.rules = {aim.rule};
}

// Its branches are the rules that it aims at.
Property gauge(std::string id, void (*generate)(Draw&, Case&), std::vector<std::string> aims, int runs,
               Level level = Level::must) {
  for (std::string& aim : aims) aim.insert(0, "render.");
  std::vector<std::string> rules = aims;
  rules.emplace_back("render.tones.drift");
  return {.id = std::move(id),
          .rules = std::move(rules),
          .level = level,
          .generate = generate,
          .oracle = [](Trial& trial) { trial.reached(trial.test.steps.back().rules.at(0)); },
          .branches = std::move(aims),
          .runs = runs};
}

}  // namespace

std::vector<Property> gauges() {
  return {gauge("render/quads-do-not-drift", gauge_quads,
                {"picture.source", "picture.tint", "picture.smooth", "quad.fill", "gradient.linear", "gradient.circles",
                 "blend.source-over", "blend.lighter", "blend.destination-out", "blend.multiply"},
                220),
          gauge("render/light-does-not-drift", gauge_light, {"light.smooth", "light.map", "picture.light-map"}, 60),
          gauge("render/bloom-does-not-drift", gauge_bloom, {"bloom.sum"}, 25),
          gauge("render/blur-does-not-drift", gauge_blur, {"blur.out", "blur.fade", "blur.wet", "blur.sum"}, 80),
          gauge("render/defaults-are-their-numbers", gauge_default, {"light.smooth", "blur.sum", "blur.fade"}, 40),
          gauge("render/stepped-does-not-drift", gauge_stepped, {"stepped.color"}, 20, Level::lockstep),
          gauge("render/stepped-default-is-its-number", gauge_default, {"stepped.color"}, 5, Level::lockstep)};
}

}  // namespace tycho::conformance::render
