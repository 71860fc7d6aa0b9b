// A frame, and then the same frame with one thing changed. Whatever a renderer keeps from the first, by a key that
// leaves that thing out, shows in the second.
#include <algorithm>
#include <map>
#include <utility>

#include "conformance/modules/render/painter.hpp"
#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance::render {
namespace {

// Stands among an optional argument's choices for leaving it out. Null and 0 stand there too.
const Value left_out = "left out";

// The choices of a frame. Each is drawn when it is first asked for, and then stays until it is changed.
class Script {
 public:
  Script(Draw& draw, Case& filled) : test(filled), draw_(draw) {}

  Value choice(const std::string& name, const std::vector<Value>& options) {
    const int count = static_cast<int>(options.size());
    if (!choices_.contains(name)) {
      choices_[name] = {draw_.integer(0, count - 1), count};
      tickets_.insert(tickets_.end(), count - 1, name);
    }
    return options[choices_[name].index];
  }
  int number(const std::string& name, const std::vector<Value>& options) { return choice(name, options).as_integer(); }

  void option(Value& options, const std::string& key, std::vector<Value> values) {
    values.insert(values.begin(), {left_out, nullptr});
    if (const Value value = choice(key, values); value != left_out) options.set(key, value);
  }

  // Noise, the same with its last texel changed, or other noise. The bytes do not depend on the shape.
  Value pixels(const std::string& name, Size size, Pixel (*pixel)(Pixel) = opaque) {
    const int version = number(name, {0, 1, 2});
    const std::pair key{name + (version == 2 ? " again" : ""), size.w * size.h};
    if (!noise_.contains(key)) noise_[key] = noise_picture(draw_, size, pixel);
    Picture picture{size.w, size.h, noise_[key].rgba};
    if (version == 1) picture.rgba[picture.rgba.size() - 4] ^= 128;
    return to_value(picture);
  }

  // Whether the value differs from the last one under this key.
  bool is_new(const std::string& key, const Value& value) { return std::exchange(last_[key], value) != value; }

  // For a call that a game makes only when it has to. Answers whether it was added.
  bool add_if_new(const std::string& key, const std::string& op, const Value& args) {
    if (!is_new(key, args)) return false;
    test.add(op).args = args;
    return true;
  }

  void read(const char* layer, std::vector<std::string> rules) { test.add("read", {layer}).rules = std::move(rules); }

  void change_one() {
    Choice& chosen = choices_[draw_.pick(tickets_)];
    chosen.index = (chosen.index + draw_.integer(1, chosen.count - 1)) % chosen.count;
  }

  Case& test;
  std::array<std::string, 2> names{"a", "b"};  // Of two pictures of 4 × 3.

 private:
  struct Choice {
    int index = 0, count = 0;
  };
  Draw& draw_;
  std::map<std::string, Choice> choices_;
  std::vector<std::string> tickets_;  // A name for each way in which its choice can change.
  std::map<std::pair<std::string, int>, Picture> noise_;
  std::map<std::string, Value> last_;
};

void set_alpha_and_tint(Script& s) {
  s.test.add("col.set", {"globalAlpha", s.choice("alpha", {1, 0.5, 0})});
  s.test.add("col.set", {"tint", s.choice("tint", {nullptr, list({1, 0.5, 0}), list({1, 0.5, 1}), list({0, 0, 0})})});
}

void echo_gradient(Script& s, bool radial) {
  set_alpha_and_tint(s);
  const int by = s.number("scale", {1, 2}), x0 = s.number("x0", {3, 4}), y0 = s.number("y0", {3, 2});
  s.test.add("col.setTransform", {by, 0, 0, s.choice("scale down", {1, 2}), s.choice("moved", {0, 1}), 0});
  const int x1 = s.number("x1", {3, radial ? 2 : 11}), y1 = s.number("y1", {3, radial ? 4 : 7});
  Value gradient;
  // The first circle lies inside the second.
  if (radial) gradient.set("radial", list({x0, y0, s.number("r0", {0, 1}), x1, y1, s.number("r1", {5, 7})}));
  if (!radial) gradient.set("linear", list({x0, y0, x1, y1}));
  Value stops = list({list({s.choice("offset", {0, 0.25}), s.choice("color", {"#f00", "#f80", "#ff000080"})}),
                      list({s.choice("last offset", {1, 0.75}), s.choice("last color", {"#00f", "#0ff", "#00f0"})})});
  if (s.number("stops", {2, 3}) == 3) stops.push(list({0.5, "#fff"}));
  s.test.add("col.set", {"fillStyle", gradient.set("stops", stops)});
  s.test.add("col.fillRect",
             {s.choice("x", {0, 1}), s.choice("y", {0, 1}), s.choice("w", {6, 5}), s.choice("h", {5, 6})});
  const char* rule = radial ? "render.gradient.radial" : "render.gradient.linear";
  s.read("scene", {rule, "render.gradient.stops"});
}

void echo_picture(Script& s) {
  const std::string& name = s.names[s.number("name", {0, 1})];
  const bool kept = s.choice("call", {"drawImage", "drawPixels"}) == Value("drawImage");
  const Value pixels = s.pixels("pixels of " + name, {4, 3});
  s.add_if_new(name, "paint", list({name, pixels}));
  if (kept && s.is_new("kept " + name, pixels)) s.test.add("dirty", {name});
  set_alpha_and_tint(s);
  s.test.add("col.set", {"imageSmoothingEnabled", s.choice("smoothing", {false, true})});
  Value args = list({name, s.choice("sx", {1, 0}), s.choice("sy", {1, 0}), s.choice("sw", {3, 2}),
                     s.choice("sh", {2, 1}), s.choice("dx", {0, 1}), 0});
  for (const auto& [key, source] : {std::pair{"dw", 3}, std::pair{"dh", 4}}) {
    const Value times = s.choice(key, {nullptr, 3, 0});
    args.push(times.is_null() && !kept ? times
                                       : Value(args.number(source) * (times.is_null() ? 1 : times.as_number())));
  }
  s.test.add(kept ? "col.drawImage" : "col.drawPixels").args = args;
  s.read("scene",
         {kept ? "render.keep.dirty" : "render.picture.pixels", "render.picture.tint", "render.picture.nearest"});
}

Pixel rock(Pixel noise) { return {noise[0] % 5, 0, 0, 255}; }

void echo_ground(Script& s) {
  const int first = s.number("color plane", {0, 1});
  s.add_if_new("start", "groundStart", list({s.names[first], s.names[1 - first], "lift"}));
  for (const std::string& name : {s.names[0], s.names[1], std::string("lift")}) {
    const Value pixels = s.pixels("pixels of " + name, {4, 3}, name == "lift" ? rock : opaque);
    if (s.add_if_new(name, "paint", list({name, pixels}))) s.test.add("groundDirty", {0, 0, 4, 3});
  }
  s.test.add("groundSync");
  s.test.add("camera", {s.choice("ox", {0, 2}), s.choice("oy", {0, -1, 1})});
  s.test.add("feet", {s.choice("feet", {0, -1, -2, 2})});
  s.test.add("both.set", {"fillStyle", "#fff"});
  s.test.add("both.fillRect", {0, 0, 7, 5});
  s.test.add("feet", {-2});
  s.test.add("col.drawImage", {s.names[0], 7, 6});
  for (const char* layer : {"scene", "glow"})
    s.read(layer, {"render.ground.sync", "render.ground.start", "render.occlude.hidden"});
}

void echo_light(Script& s) {
  s.test.add("col.set", {"fillStyle", s.choice("scene", {"#ccc", "#c84"})});
  s.test.add("col.fillRect", {0, 0, 12, 7});
  const int across = s.number("cells across", {3, 4});
  Value light = object({{"cells", s.pixels("cells", {across, 12 / across})},
                        {"cell", s.choice("cell", {3, 2})},
                        {"org", list({s.choice("org x", {0, 1}), s.choice("org y", {0, -1})})}});
  s.option(light, "add", {0, 0.25});
  s.number("smooth", {1, 1, 0}) == 1 ? s.test.add("smooth", {light}) : s.test.add("plain");
  s.test.add("col.set", {"lightMap", true});
  s.test.add("col.drawImage", {s.names[0], 8, 7});
  s.read("lit", {"render.light.map", "render.light.smooth", "render.picture.light-map"});
}

void light_a_lamp(Script& s) {
  s.test.add("col.set", {"fillStyle", s.choice("scene", {"#246", "#642"})});
  s.test.add("col.fillRect", {0, 0, 9, 4});
  s.test.add("glow.set", {"fillStyle", s.choice("lamp", {"#fa4", "#4af"})});
  s.test.add("glow.fillRect", {s.choice("lamp x", {2, 5}), 1, s.choice("lamp w", {4, 0}), 4});
  s.test.add("plain");
}

void echo_bloom(Script& s) {
  Value passes = list({list({s.choice("cell", {4, 3}), s.choice("strength", {1, 0.5, 0})})});
  if (s.number("passes", {1, 2}) == 2) passes.push(list({2, 0.5}));
  Value args = list({s.choice("w", {12, 10}), s.choice("h", {10, 12})});
  if (const Value given = s.choice("list", {passes, passes, list(), nullptr, left_out}); given != left_out)
    args.push(given);
  if (s.add_if_new("size", "resize", args)) s.test.add("frameBegin");
  s.test.add("camera", {s.choice("ox", {0, 1}), s.choice("oy", {0, -2})});
  light_a_lamp(s);
  s.test.add("frameEnd");
  s.read("canvas", {"render.bloom.sum", "render.bloom.grid", "render.frame.resize"});
}

void echo_blur(Script& s) {
  if (s.add_if_new("size", "resize", list({s.choice("w", {12, 11}), s.choice("h", {12, 10})})))
    s.test.add("frameBegin");
  light_a_lamp(s);
  Value options = object({{"out", s.choice("out", {1, 2})}});
  s.option(options, "near", {0, 0.4});
  s.option(options, "far", {0, 1});
  s.option(options, "fade", {0, 0.5});
  s.option(options, "wets", {list(), list({object({{"x0", 0}, {"y0", 4}, {"x1", 9}, {"depth", 4}, {"k", 0.5}})})});
  s.test.add("blur", {options});
  s.read("canvas", {"render.blur.sum", "render.blur.fade", "render.blur.wet"});
}

// The picture has edges everywhere, for a ripple to move.
void echo_wet(Script& s) {
  if (s.add_if_new("bank", "paint", list({s.names[0], s.pixels("bank", {4, 3})}))) s.test.add("dirty", {s.names[0]});
  s.test.add("col.drawImage", {s.names[0], 0, 0, 12, 3});
  s.test.add("plain");
  const Value wet = object({{"x0", s.choice("x0", {0, 3})},
                            {"y0", s.choice("y0", {5, 4})},
                            {"x1", s.choice("x1", {12, 9})},
                            {"depth", s.choice("depth", {11, 8, 9, 0})},
                            {"k", s.choice("k", {1, 0.5, 0.75, 0})}});
  Value options = object({{"out", 1}, {"wets", list({wet})}});
  s.option(options, "time", {0, 0.5, 1, 2});
  s.test.add("blur", {options});
  s.read("canvas", {"render.blur.wet", "render.blur.ripple"});
}

// Names that are the same to an adapter that normalizes them, folds their case, or keeps only some of their bytes.
const std::vector<std::array<std::string, 2>> name_pairs{
    {"a", "b"},     {"caf\u00e9", "cafe\u0301"}, {"\U0001F409", "\U0001F432"}, {"\u7d75", "\u7e75"}, {"Hero", "hero"},
    {"a b", "a b "}};

void echo(Draw& draw, Case& test) {
  Script script(draw, test);
  script.names = draw.pick(name_pairs);
  const Picture blank{4, 3, std::vector<std::uint8_t>(48, 255)};
  const Value pictures =
      object({{script.names[0], to_value(blank)}, {script.names[1], to_value(blank)}, {"lift", to_value(blank)}});
  test.given = object({{"view", list({12, 10})}, {"pictures", pictures}});

  enum Topic { radial, linear, picture, ground, light, bloom, blur, wet };
  const int topic = draw.weighted({3, 2, 4, 2, 2, 2, 3, 2});
  if (topic == ground) test.given.set("occlude", true);
  draw.maybe(topic == picture ? 0.5 : 0, [&] { test.given.set(draw.pick({"live", "own"}), list({script.names[1]})); });
  const auto play = [&] {
    if (topic <= linear) return echo_gradient(script, topic == radial);
    std::array{echo_picture, echo_ground, echo_light, echo_bloom, echo_blur, echo_wet}[topic - picture](script);
  };
  test.add("frameBegin");
  play();
  draw.repeat(2, 8, [&] {
    script.change_one();
    const bool same_frame = topic <= picture && draw.chance(0.3);
    same_frame ? test.add("col.clearRect", {-1, 0, 13, 10}) : test.add("frameBegin");
    play();
  });
}

const std::vector<std::string> topics{"render.gradient.radial", "render.gradient.linear", "render.keep.dirty",
                                      "render.picture.pixels",  "render.ground.sync",     "render.light.map",
                                      "render.bloom.sum",       "render.blur.sum",        "render.blur.wet"};

}  // namespace

std::vector<Property> echoes() {
  return {{.id = "render/one-change-shows",
           .rules = topics,
           .generate = echo,
           .oracle = [](Trial& trial) { trial.reached(trial.test.steps.back().rules.at(0)); },
           .against_reference = true,
           .branches = topics,
           .runs = 300}};
}

}  // namespace tycho::conformance::render
