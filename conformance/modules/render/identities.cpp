// Pictures that need no golden: two scripts that must draw the same, or one whose picture is known on paper.
#include <algorithm>
#include <utility>

#include "conformance/modules/render/painter.hpp"
#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance::render {
namespace {

using Steps = std::vector<Step>;

// Draws calls, and takes them out of the case again.
Steps aside(Case& test, const std::function<void()>& body) {
  Steps before = std::exchange(test.steps, {});
  body();
  return std::exchange(test.steps, std::move(before));
}

Step call(std::string op, std::initializer_list<Value> args = {}) { return {std::move(op), list(args)}; }

void add_frame(Case& test, std::initializer_list<Steps> parts) {
  test.add("frameBegin");
  for (const Steps& part : parts) test.steps.insert(test.steps.end(), part.begin(), part.end());
  test.add("read", {"scene"});
  test.add("read", {"glow"});
}

// The calls of a frame are drawn once and then laid out twice.
struct Twins {
  Twins(Draw& chance, Case& filled) : draw(chance), test(filled), painter(chance, filled) {
    painter.begin_frame();
    test.steps.clear();
  }
  Steps states(int most) {
    return aside(test, [&] { draw.repeat(0, most, [&] { painter.change_state("both"); }); });
  }
  Steps quads(int most) {
    return aside(test, [&] { draw.repeat(1, most, [&] { painter.quad("both"); }); });
  }
  Draw& draw;
  Case& test;
  Painter painter;
};

// Where a quad's destination starts among its arguments. It has a size if two more follow.
std::optional<std::size_t> destination_of(const Step& step) {
  if (step.op.ends_with("Rect")) return 0;
  if (step.op.find(".draw") == std::string::npos) return std::nullopt;
  return step.args.size() > 5 ? 5 : 1;
}

// The last frame's scene and glow are the first frame's.
void frames_agree(Trial& trial) {
  std::vector<std::size_t> reads;
  for (std::size_t step = 0; step < trial.size(); ++step) {
    if (trial.op(step) == "read") reads.push_back(step);
  }
  for (std::size_t layer = 0; layer < 2; ++layer) {
    const Value first = trial.result(reads.at(layer));
    const Picture picture = picture_from(first);
    trial.reached("something is drawn",
                  !std::equal(picture.rgba.begin() + 4, picture.rgba.end(), picture.rgba.begin()));
    trial.want(reads.at(reads.size() - 2 + layer), first, trial.test.rules.empty() ? "" : trial.test.rules[0]);
  }
}

void restore_undoes(Draw& draw, Case& test) {
  Twins twins(draw, test);
  const Steps before = twins.states(3), quads = twins.quads(3);
  Steps between = twins.states(5);
  std::erase_if(between, [](const Step& step) { return step.op == "both.save" || step.op == "both.restore"; });
  add_frame(test, {before, quads});
  add_frame(test, {before, {call("both.save")}, between, {call("both.restore")}, quads});
}

void frames_start_afresh(Draw& draw, Case& test) {
  Twins twins(draw, test);
  const Steps states = twins.states(2), quads = twins.quads(3);
  add_frame(test, {states, quads});
  const Steps other_states = twins.states(5), other_quads = twins.quads(2);
  for (const Steps& part : {other_states, other_quads}) test.steps.insert(test.steps.end(), part.begin(), part.end());
  add_frame(test, {states, quads});
}

void both_is_col_and_glow(Draw& draw, Case& test) {
  Twins twins(draw, test);
  const Steps states = twins.states(3), quads = twins.quads(3);
  Steps apart;
  for (const Steps& part : {states, quads}) {
    for (const Step& step : part) {
      for (const char* context : {"col", "glow"}) apart.push_back({context + step.op.substr(4), step.args});
    }
  }
  add_frame(test, {states, quads});
  add_frame(test, {apart});
}

void translate_moves(Draw& draw, Case& test) {
  Twins twins(draw, test);
  twins.painter.gradients = false;
  const Steps states = twins.states(3);
  const Point by{draw.integer(-16, 16) / 4.0, draw.integer(-16, 16) / 4.0};
  const Steps translation = aside(test, [&] { twins.painter.translate("both", by.x, by.y); }), quad = twins.quads(1);
  Steps moved = quad;
  for (Step& step : moved) {
    if (const auto at = destination_of(step)) {
      step.args.set(*at, step.args.number(*at) + by.x).set(*at + 1, step.args.number(*at + 1) + by.y);
    }
  }
  add_frame(test, {states, moved});
  add_frame(test, {states, translation, quad});
}

void negative_sizes_normalize(Draw& draw, Case& test) {
  Twins twins(draw, test);
  const Steps states = twins.states(2), quad = twins.quads(1);
  const std::size_t axis = draw.integer(0, 1);
  Steps reversed = quad;
  for (Step& step : reversed) {
    const auto at = destination_of(step);
    if (!at || step.args.size() < *at + 4 || step.op == "both.drawPixels") continue;
    const double size = step.args.number(*at + axis + 2);
    step.args.set(*at + axis, step.args.number(*at + axis) + size).set(*at + axis + 2, -size);
  }
  add_frame(test, {states, quad});
  add_frame(test, {states, reversed});
}

void clip_shrinks_a_fill(Draw& draw, Case& test) {
  Twins twins(draw, test);
  Painter& painter = twins.painter;
  painter.gradients = false;
  const Steps states = twins.states(3), color = aside(test, [&] { painter.set_fill("both"); });
  const Rect filled = painter.rect(), clip = painter.rect(), a = filled.normalized(), b = clip.normalized();
  const double x = std::max(a.x, b.x), y = std::max(a.y, b.y);
  const Rect shared{x, y, std::max(0.0, std::min(a.x + a.w, b.x + b.w) - x),
                    std::max(0.0, std::min(a.y + a.h, b.y + b.h) - y)};
  Steps smaller = aside(test, [&] { painter.fill("both", shared); }), clipped = aside(test, [&] {
                                                                        painter.clip("both", clip);
                                                                        painter.fill("both", filled);
                                                                      });
  if (smaller.size() + clipped.size() < 3) smaller = clipped = {};  // The painter left one of them out.
  add_frame(test, {states, color, smaller});
  add_frame(test, {states, color, clipped});
}

// A picture under one of the eight ways to turn and mirror a square, enlarged by a whole number.
void place_texels(Draw& draw, Case& test) {
  Painter painter(draw, test);
  const int across = draw.pick({1, 2, 3, -1, -2}), down = draw.pick({1, 2, 3, -1, -2});
  const int x = draw.integer(0, painter.view.w), y = draw.integer(0, painter.view.h);
  test.add("frameBegin");
  if (draw.chance(0.5)) {
    test.add("glow.setTransform", {0, across, down, 0, x, y});
  } else {
    test.add("glow.setTransform", {across, 0, 0, down, x, y});
  }
  test.add("glow.drawImage", {"ghost", 0, 0});
  test.add("read", {"glow"});
}

// Goes from each texel to its block of pixels, where a renderer goes from each pixel to its texel.
void texels_are_placed(Trial& trial) {
  const Picture ghost = picture_from(trial.test.given["pictures"]["ghost"]);
  const Value& m = trial.args(1);
  Picture want{trial.test.given["view"].integer(0), trial.test.given["view"].integer(1)};
  want.rgba.resize(std::size_t{4} * want.w * want.h);
  const Matrix transform{m.number(0), m.number(1), m.number(2), m.number(3), m.number(4), m.number(5)};
  for (int index = 0; index < ghost.w * ghost.h; ++index) {
    const int u = index % ghost.w, v = index / ghost.w;
    const Point from = transform({1.0 * u, 1.0 * v}), to = transform({u + 1.0, v + 1.0});
    const Rect block = Rect{from.x, from.y, to.x - from.x, to.y - from.y}.normalized();
    const std::uint8_t* texel = &ghost.rgba[index * 4];
    for (int y = std::max<int>(0, block.y); y < std::min<int>(want.h, block.y + block.h); ++y) {
      for (int x = std::max<int>(0, block.x); x < std::min<int>(want.w, block.x + block.w); ++x) {
        for (int c = 0; c < 4; ++c)
          want.rgba[(y * want.w + x) * 4 + c] = ((c < 3 ? texel[c] : 255) * texel[3] + 127) / 255;
      }
    }
  }
  trial.reached("turned", transform.a == 0);
  trial.reached("mirrored", transform.determinant() < 0);
  trial.want(3, to_value(want), "render.picture.nearest");
}

// The same sprites and fills in two frames. Only a change of mode starts a new draw, and the second frame reads no
// picture.
void batch_sprites(Draw& draw, Case& test) {
  Painter painter(draw, test);
  int quads = 0, draws = 0;
  std::string mode;
  const Steps frame = aside(test, [&] {
    test.add("frameBegin");
    draw.repeat(1, 30, [&] {
      const std::string context = draw.pick({"col.", "glow.", "both."}),
                        next = draw.chance(0.1) ? "lighter" : "source-over";
      test.add(context + "set", {"globalCompositeOperation", next});
      draw.maybe(0.3, [&] { test.add(context + "set", {"globalAlpha", draw.pick({0.5, 1.0})}); });
      draw.maybe(0.3, [&] { test.add(context + "translate", {draw.integer(-2, 2), draw.integer(-2, 2)}); });
      const std::string name = draw.pick({"card", "ghost", ""});
      name.empty() ? test.add(context + "fillRect", {1, 1, 3, 2}) : test.add(context + "drawImage", {name, 1, 1});
      ++quads;
      draws += std::exchange(mode, next) == next ? 0 : 1;
    });
    test.add("plain");
  });
  for (const int uploads : {3, 1}) {
    test.steps.insert(test.steps.end(), frame.begin(), frame.end());
    test.add("stats").judge = object({{"atMost", object({{"quads", quads}, {"draws", draws}, {"uploads", uploads}})}});
  }
}

void count_batches(Trial& trial) {
  const Value& bounds = trial.test.steps.back().judge["atMost"];
  trial.reached("many quads in one draw", bounds["draws"] == Value(1) && bounds.number("quads") > 4);
  trial.reached("several draws", bounds.number("draws", 0) > 2);
}

Property identity(std::string id, std::string rule, void (*generate)(Draw&, Case&)) {
  return {.id = std::move(id),
          .rules = {std::move(rule)},
          .generate = generate,
          .oracle = frames_agree,
          .branches = {"something is drawn"},
          .runs = 100};
}

}  // namespace

std::vector<Property> identities() {
  return {identity("render/restore-undoes-state", "render.context.save", restore_undoes),
          identity("render/frames-start-afresh", "render.frame.begin", frames_start_afresh),
          identity("render/both-is-col-and-glow", "render.context.layers", both_is_col_and_glow),
          identity("render/translate-is-a-moved-rectangle", "render.context.transform", translate_moves),
          identity("render/negative-size-is-normalized", "render.quad.negative", negative_sizes_normalize),
          identity("render/clip-is-a-smaller-fill", "render.clip.cover", clip_shrinks_a_fill),
          {.id = "render/texels-land-in-blocks",
           .rules = {"render.picture.nearest", "render.picture.source"},
           .generate = place_texels,
           .oracle = texels_are_placed,
           .branches = {"turned", "mirrored"},
           .runs = 100},
          {.id = "render/stats-of-steady-frames",
           .rules = {"render.stats.draws", "render.stats.uploads", "render.stats.quads"},
           .generate = batch_sprites,
           .oracle = count_batches,
           .branches = {"many quads in one draw", "several draws"},
           .runs = 100}};
}

}  // namespace tycho::conformance::render
