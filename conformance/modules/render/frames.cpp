// Random frames, held to the reference's pictures.
#include <algorithm>
#include <cmath>
#include <set>

#include "conformance/modules/render/painter.hpp"
#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance::render {
namespace {

// How often each kind of call is drawn.
struct Mix {
  int state = 0, repaint = 0, ground = 0, read = 0, refusal = 0;
  bool finishes = false;
  int by_hand = 0;  // Calls for what a frame otherwise does by itself. With them, `frameBeginOnly` begins later frames.
};

Pixel opaque_or_empty(Pixel noise) { return noise[3] < 64 ? Pixel{} : opaque(noise); }
Pixel rock(Pixel noise) { return {noise[1] < 100 ? 0 : 1 + noise[0] % 6, noise[2], 0, 255}; }
Pixel fifths(Pixel noise) { return {noise[0] % 6 * 51, noise[1] % 6 * 51, noise[2] % 6 * 51, noise[3]}; }

class Director {
 public:
  Director(Draw& draw, Case& test, Mix mix) : draw_(draw), test_(test), mix_(mix), painter_(draw, test) {}

  void direct() {
    give();
    bool first = true;
    draw_.repeat(1, mix_.finishes || mix_.repaint > 0 ? 3 : 1, [&] {
      // A context that is not reset keeps its clip, and the painter knows a clip by the pixels of one size and scale.
      draw_.maybe(mix_.finishes && mix_.by_hand == 0 && !first ? 0.3 : 0, [&] { resize(); });
      mix_.by_hand > 0 && !first ? painter_.begin_frame_only() : painter_.begin_frame();
      frame();
      first = false;
    });
  }

 private:
  void give() {
    Size& canvas = painter_.canvas;
    draw_.maybe(mix_.finishes ? 0.5 : 0, [&] {
      canvas = {canvas.w + draw_.integer(0, 20), canvas.h + draw_.integer(0, 16)};
      test_.given.set("canvas", list({canvas.w, canvas.h}));
    });
    draw_.maybe(mix_.finishes ? 0.7 : 0, [&] { test_.given.set("bloom", bloom_ = bloom_list()); });
    draw_.maybe(mix_.repaint > 0 ? 0.3 : 0, [&] { test_.given.set("live", list({"card"})); });
    draw_.maybe(mix_.repaint > 0 ? 0.3 : 0, [&] { test_.given.set("own", list({"ghost"})); });
    draw_.maybe(mix_.ground > 0 ? 0.9 : 0, [&] { test_.given.set("occlude", true); });
    if (mix_.ground == 0) return;
    ground_ = {draw_.integer(4, 20), draw_.integer(4, 16)};
    Value pictures = test_.given["pictures"];
    for (const char* name : {"ground", "ground-glow", "lift"}) {
      painter_.sizes[name] = ground_;
      pictures.set(name, plane(name));
    }
    test_.given.set("pictures", pictures);
  }

  Value plane(const std::string& name) {
    return to_value(noise_picture(draw_, ground_, name == "lift" ? rock : opaque_or_empty));
  }

  Value bloom_list() {
    Value passes = list();
    draw_.repeat(1, 5, [&] {
      passes.push(list({draw_.pick({2.0, 1.0, 3.0, 4.0, 8.0, 2.5, 16.0}), draw_.pick({0.5, 0.25, 0.125, 1.0})}));
    });
    return passes;
  }

  void resize() {
    painter_.canvas = painter_.view = {draw_.integer(4, 24), draw_.integer(4, 18)};
    Step& step = painter_.add("resize", {painter_.view.w, painter_.view.h});
    draw_.maybe(0.5, [&] { step.args.push(bloom_ = bloom_list()); });
  }

  void frame() {
    const bool blurs = mix_.finishes && mix_.by_hand == 0 && draw_.chance(0.5);
    painter_.out = blurs ? draw_.integer(1, 3) : 1;
    draw_.maybe(mix_.ground > 0 ? 0.8 : 0, [&] { stand(); });
    calls(mix_.finishes ? 8 : 14);
    if (!mix_.finishes) {
      read_layer("scene");
      return read_layer("glow");
    }
    draw_.maybe(0.4, [&] { move_camera(); });
    // With no light, frameEnd shows an earlier bloom, and only lockstep says under which camera.
    draw_.maybe(mix_.by_hand > 0 ? 0.5 : blurs || bloom_.is_null() ? 0.9 : 1, [&] { light(); });
    calls(4);
    draw_.maybe(0.1, [&] { light(); });
    draw_.maybe(0.5, [&] { read_layer("lit"); });
    blurs ? blur() : void(painter_.add("frameEnd"));
    read_layer("canvas");
  }

  void calls(int most) {
    draw_.repeat(0, most, [&] {
      const std::string context =
          std::array{"col", "both", "glow", "overlay"}[draw_.weighted({2, 4, 1, mix_.finishes ? 2 : 0})];
      if (mix_.by_hand > 0 && draw_.weighted({10, mix_.by_hand}) == 1) return call_by_hand();
      switch (draw_.weighted({10, mix_.repaint, mix_.ground, mix_.read, mix_.refusal})) {
        case 0: draw_.repeat(0, mix_.state, [&] { painter_.change_state(context); }); return painter_.quad(context);
        case 1: return painter_.repaint();
        case 2: return ground_call();
        case 3: return read_layer(draw_.pick({"scene", "glow", "lit"}));
        default: return refused_call(context);
      }
    });
  }

  void call_by_hand() {
    const int kind = draw_.integer(0, 2);
    if (kind == 0) return painter_.ask_for_texture();
    if (kind == 1) return void(painter_.add("bloom", {draw_.integer(-9, 9), draw_.integer(-9, 9)}));
    painter_.add("drawOverlay");
    read_layer("canvas");
  }

  void read_layer(const std::string& layer) { painter_.add("read", {layer}); }

  void refused_call(const std::string& context) {
    const Step call = draw_.pick<Step>(
        {{context + ".drawImage", list({"nobody", 0, 0})},
         {context + ".set", parse_json(R"(["fillStyle", {"linear": [0, 0, 9, 0], "stops": [[1.5, "red"]]}])")},
         {"resize", list({0, 4})},
         {"warm", list({"card", "nobody"})},
         {"blur", list({object({{"out", 0}})})}});
    painter_.add(call.op).args = call.args;
  }

  void move_camera() { painter_.add("camera", {draw_.integer(-9, 9), draw_.integer(-9, 9)}); }

  void stand() {
    if (!painter_.has_ground) {
      painter_.add("groundStart", {"ground", "ground-glow", "lift"});
      painter_.add("groundSync");
      painter_.has_ground = true;
    }
    const int row = draw_.chance(0.3) ? draw_.integer(-2, -1) : draw_.integer(0, painter_.view.h);
    painter_.add("feet", {row + (painter_.lockstep() ? draw_.pick({0.0, 0.0, 0.25, 0.5, 0.75}) : 0)});
  }

  void ground_call() {
    const int kind = painter_.has_ground ? draw_.weighted({3, 1, 2, 2}) : 0;
    if (kind == 0) return stand();
    if (kind == 1) return move_camera();
    const std::string name = draw_.pick({"ground", "ground-glow", "lift"});
    painter_.add("paint", {name, plane(name)});
    draw_.repeat(kind == 2 ? 1 : 0, 3, [&] {
      const int x = draw_.integer(-2, ground_.w), y = draw_.integer(-2, ground_.h);
      painter_.add("groundDirty", {x, y, x + draw_.integer(0, 12), y + draw_.integer(0, 10)});
    });
    if (kind == 3) shift_ground();
    painter_.add("groundSync");
  }

  // The strips that a shift exposes are undefined, so they are marked at once.
  void shift_ground() {
    const int dx = draw_.integer(-5, 5), dy = draw_.integer(-5, 5);
    painter_.add("groundShift", {dx, dy});
    if (dx != 0) painter_.add("groundDirty", {dx > 0 ? ground_.w - dx : 0, 0, dx > 0 ? ground_.w : -dx, ground_.h});
    if (dy != 0) painter_.add("groundDirty", {0, dy > 0 ? ground_.h - dy : 0, ground_.w, dy > 0 ? ground_.h : -dy});
  }

  void light() {
    const int kind = draw_.weighted({2, 2, painter_.lockstep() ? 2 : 0});
    if (kind == 0) painter_.add("plain");
    if (kind > 0) painter_.add(kind == 1 ? "smooth" : "stepped", {kind == 1 ? smooth_light() : stepped_light()});
  }

  Value cells(const std::function<Pixel(Pixel)>& pixel) {
    return to_value(noise_picture(draw_, {draw_.integer(1, 7), draw_.integer(1, 6)}, pixel));
  }

  Value smooth_light() {
    Value light = object({{"cells", cells([](Pixel noise) { return noise; })},
                          {"cell", draw_.pick({4.0, 1.0, 3.0, 8.0, 2.5, 0.75})},
                          {"org", list({draw_.integer(-12, 12) / 4.0, draw_.integer(-12, 12) / 4.0})}});
    draw_.maybe(0.5, [&] { light.set("add", draw_.pick({0.0, 0.25, 0.05})); });
    return light;
  }

  // Tones in fifths and weights in sixteenths keep each pixel 1/160 or more from a change of band.
  Value stepped_light() {
    Value light = object({{"cells", cells(fifths)},
                          {"cell", draw_.pick({4, 2, 1})},
                          {"org", list({draw_.integer(-3, 3) + 0.5, draw_.integer(-3, 3) + 0.5})}});
    draw_.maybe(0.5, [&] { light.set("bands", draw_.integer(1, 8)); });
    const auto share = [&] { return draw_.integer(0, 10) / 10.0; };
    draw_.maybe(0.5, [&] { light.set("dark", list({share(), share(), share()})); });
    return light;
  }

  void blur() {
    Value options = object({{"out", painter_.out}});
    draw_.maybe(0.3, [&] { options.set("near", draw_.pick({0.0, 0.4, 1.0})); });
    draw_.maybe(0.3, [&] { options.set("far", draw_.pick({0.0, 0.3, 1.0})); });
    draw_.maybe(0.3, [&] { options.set("fade", draw_.pick({0.5, 0.1, 0.0, 1.0, -1.0, 2.0})); });
    // At these times the ripple's sine is over 0.002 from ±½, to a depth of 11.
    draw_.maybe(0.5, [&] { options.set("time", draw_.pick({0.5, 1.0, 2.0, -1.0})); });
    Value wets = list();
    draw_.maybe(0.5, [&] {
      draw_.repeat(1, 3, [&] {
        const int x0 = draw_.integer(-2, painter_.view.w / 2);
        wets.push(object({{"x0", x0},
                          {"y0", draw_.integer(0, painter_.view.h)},
                          {"x1", x0 + draw_.integer(1, 24)},
                          {"depth", draw_.integer(1, 11)},
                          {"k", draw_.pick({0.5, 0.25, 1.0})}}));
      });
      options.set("wets", wets);
    });
    painter_.add("blur", {options});
  }

  Draw& draw_;
  Case& test_;
  Mix mix_;
  Painter painter_;
  Size ground_;
  Value bloom_;
};

// Notes the keys of an object, and a text.
void add_words(std::set<std::string>& words, const Value& value) {
  if (value.is_text()) words.insert(value.as_text());
  if (!value.is_object()) return;
  for (const Member& member : value.members()) words.insert(member.key);
}

// A step's context and call, and the properties, modes, pictures and options that it names.
void add_words(std::set<std::string>& words, const Step& step) {
  words.insert({step.op.substr(0, step.op.find('.')), step.op.substr(step.op.find('.') + 1)});
  for (const Value& arg : step.args.items()) add_words(words, arg);
}

// A shrunk script has only the words that its fault needs, so the rarest of them names the likeliest rule.
constexpr std::pair<const char*, const char*> rules_by_word[] = {{"frameBeginOnly", "frame.begin-only"},
                                                                 {"drawOverlay", "lockstep.overlay"},
                                                                 {"ownTex", "lockstep.own-tex"},
                                                                 {"pic", "lockstep.pic"},
                                                                 {"wets", "blur.wet"},
                                                                 {"time", "blur.ripple"},
                                                                 {"fade", "blur.fade"},
                                                                 {"groundShift", "ground.shift"},
                                                                 {"groundDirty", "ground.sync"},
                                                                 {"lightMap", "picture.light-map"},
                                                                 {"tint", "picture.tint"},
                                                                 {"multiply", "blend.multiply"},
                                                                 {"lighter", "blend.lighter"},
                                                                 {"destination-out", "blend.destination-out"},
                                                                 {"radial", "gradient.radial"},
                                                                 {"radial", "gradient.circles"},
                                                                 {"linear", "gradient.linear"},
                                                                 {"stops", "gradient.stops"},
                                                                 {"imageSmoothingEnabled", "picture.smooth"},
                                                                 {"imageSmoothingEnabled", "picture.bleed"},
                                                                 {"clipRect", "clip.cover"},
                                                                 {"restore", "context.save"},
                                                                 {"dirty", "keep.dirty"},
                                                                 {"live", "keep.live"},
                                                                 {"own", "keep.own"},
                                                                 {"paint", "keep.first"},
                                                                 {"feet", "occlude.hidden"},
                                                                 {"feet", "occlude.ground"},
                                                                 {"resize", "frame.resize"},
                                                                 {"stepped", "stepped.band"},
                                                                 {"stepped", "stepped.color"},
                                                                 {"smooth", "light.smooth"},
                                                                 {"smooth", "light.map"},
                                                                 {"overlay", "overlay.last"},
                                                                 {"blur", "blur.sum"},
                                                                 {"blur", "blur.layers"},
                                                                 {"frameEnd", "bloom.sum"},
                                                                 {"bloom", "bloom.mean"},
                                                                 {"rotate", "context.transform"},
                                                                 {"setTransform", "context.transform"},
                                                                 {"scale", "context.transform"},
                                                                 {"drawPixels", "picture.pixels"},
                                                                 {"clearRect", "quad.clear"},
                                                                 {"drawImage", "picture.nearest"},
                                                                 {"drawImage", "quad.cover"},
                                                                 {"drawImage", "picture.source"},
                                                                 {"fillRect", "quad.fill"},
                                                                 {"fillRect", "quad.cover"},
                                                                 {"plain", "light.plain"},
                                                                 {"frameBegin", "frame.begin"}};

void name_rules(Case& test) {
  std::set<std::string> words;
  add_words(words, test.given);
  for (Step& step : test.steps) {
    if (step.op != "read") add_words(words, step);
    for (const auto& [word, name] : rules_by_word) {
      if (step.op != "read" || !words.contains(word)) continue;
      const std::string rule = std::string("render.") + name;
      if (std::ranges::find(step.rules, rule) == step.rules.end()) step.rules.push_back(rule);
    }
  }
}

void name_branches(Trial& trial, const std::vector<std::string>& branches) {
  std::set<std::string> words;
  add_words(words, trial.test.given);
  for (const Step& step : trial.test.steps) add_words(words, step);
  for (const std::string& branch : branches) trial.reached(branch, words.contains(branch));
}

const std::vector<std::string> quad_branches{"fillRect", "clearRect", "drawImage",       "drawPixels",
                                             "clipRect", "rotate",    "setTransform",    "restore",
                                             "lighter",  "multiply",  "destination-out", "imageSmoothingEnabled",
                                             "tint",     "linear",    "radial"};
const std::vector<std::string> keep_branches{"paint", "dirty", "warm", "live", "own", "drawPixels"};
const std::vector<std::string> ground_branches{"occlude",     "feet",   "camera",     "groundDirty",
                                               "groundShift", "ground", "ground-glow"};
const std::vector<std::string> finish_branches{"plain", "smooth", "frameEnd", "blur",  "bloom",
                                               "wets",  "fade",   "overlay",  "resize"};
const std::vector<std::string> whole_branches{"lightMap", "groundShift", "overlay", "paint", "wets", "multiply"};
const std::vector<std::string> stepped_branches{"stepped", "bands", "dark", "camera"};
const std::vector<std::string> by_hand_branches{"frameBeginOnly", "drawOverlay", "pic", "ownTex"};
const std::vector<std::string> lockstep_branches{"stepped", "nobody", "feet", "paint", "imageSmoothingEnabled"};

template <Mix mix, const std::vector<std::string>* branches>
Property frames(std::string id, std::vector<std::string> rules, Level level = Level::must) {
  return {.id = std::move(id),
          .rules = std::move(rules),
          .level = level,
          .generate =
              [](Draw& draw, Case& test) {
                Director(draw, test, mix).direct();
                name_rules(test);
              },
          .oracle = [](Trial& trial) { name_branches(trial, *branches); },
          .against_reference = true,
          .branches = *branches,
          .runs = level == Level::must ? 200 : 120};
}

}  // namespace

// The narrow mixes keep the leeway small, and need only the calls that they are about.
std::vector<Property> random_frames() {
  return {
      frames<Mix{.state = 3}, &quad_branches>(
          "render/quads-against-the-reference",
          {"render.quad.cover", "render.picture.nearest", "render.picture.smooth", "render.clip.cover",
           "render.blend.store", "render.gradient.linear", "render.gradient.radial"}),
      frames<Mix{.repaint = 10, .read = 1}, &keep_branches>(
          "render/kept-pictures-against-the-reference",
          {"render.keep.first", "render.keep.dirty", "render.keep.own", "render.keep.live"}),
      frames<Mix{.state = 1, .ground = 5, .read = 1}, &ground_branches>(
          "render/ground-against-the-reference", {"render.occlude.hidden", "render.occlude.ground",
                                                  "render.occlude.skip", "render.ground.sync", "render.ground.shift"}),
      frames<Mix{.finishes = true}, &finish_branches>(
          "render/finishes-against-the-reference",
          {"render.light.smooth", "render.bloom.sum", "render.blur.sum", "render.blur.wet", "render.overlay.last"}),
      frames<Mix{.state = 2, .repaint = 1, .ground = 2, .read = 1, .finishes = true}, &whole_branches>(
          "render/against-the-reference",
          {"render.frame.drain", "render.frame.kept", "render.context.after-light", "render.picture.light-map"}),
      frames<Mix{.repaint = 10, .read = 1}, &keep_branches>("render/lockstep-kept-pictures", {"render.lockstep.first"},
                                                            Level::lockstep),
      frames<Mix{.finishes = true}, &stepped_branches>(
          "render/lockstep-finishes", {"render.stepped.band", "render.stepped.dither", "render.stepped.color"},
          Level::lockstep),
      frames<Mix{.state = 1, .repaint = 3, .finishes = true, .by_hand = 4}, &by_hand_branches>(
          "render/lockstep-own-calls",
          {"render.frame.begin-only", "render.lockstep.bloom", "render.lockstep.overlay", "render.lockstep.pic",
           "render.lockstep.own-tex"},
          Level::lockstep),
      frames<Mix{2, 1, 2, 1, 2, true}, &lockstep_branches>(
          "render/lockstep-against-the-reference",
          {"render.lockstep.feet", "render.lockstep.scaled", "render.refuse.name", "render.refuse.size",
           "render.refuse.gradient", "render.refuse.pass"},
          Level::lockstep)};
}

}  // namespace tycho::conformance::render
