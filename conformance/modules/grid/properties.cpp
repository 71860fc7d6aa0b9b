#include <set>

#include "conformance/modules/grid/model.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using Tile = GridModel::Tile;

// Few values, so that writes often repeat or put back what a tile held, also by wrapping.
int draw_value(Draw& draw) { return draw.pick({0, 1, 2, 1, 2, 3, -1, 255, 256, 257, 300, 65535, 65536, 65537, -3}); }

// Names that a careless table takes for one, or has already. The last of each is no layer's.
const std::vector<std::vector<const char*>> name_sets{{"tiles", "constructor", "", "Tiles"},
                                                      {"tiles", "ore", "light", "tile"},
                                                      {"\u00e9", "e\u0301", "\u00c9", "?"},
                                                      {"\U0001F332", "\U0001F333", "\u5730", "\U0001F334"}};

Value draw_layer(Draw& draw, const char* name, int w, int h, bool may_be_flat) {
  Value layer = object({{"name", name}});
  draw.maybe(0.4, [&] { layer.set("bits", draw.pick({16, 16, 8})); });
  draw.maybe(0.4, [&] { layer.set("fill", draw_value(draw)); });
  draw.maybe(0.4, [&] { layer.set("edge", draw_value(draw)); });
  draw.maybe(0.05, [&] {
    for (const char* key : {"bits", "fill", "edge", "data"}) layer.set(key, Value(layer[key]));
  });
  draw.maybe(may_be_flat && w * h <= 150 ? 0.2 : 0, [&] {
    const int greatest = layer.integer("bits", 8) == 16 ? 65535 : 255;
    layer.set("data", draw.cells(w, h, [&] { return draw.pick({0, 1, 2, greatest}); }));
  });
  return layer;
}

// Small chunks on a small grid, or the default side on a grid that has a seam.
Value draw_given(Draw& draw, const std::vector<const char*>& names, bool may_be_flat) {
  const Value chunk = draw.pick<Value>({Value(), 2, 4, 1, 4, 8, 0, 2});
  const int longest = chunk.is_null() || chunk == 0 ? 48 : 12;
  const int w = draw.column(1, longest), h = draw.row(1, longest);
  Value given = object({{"w", w}, {"h", h}}), layers;
  if (!chunk.is_null()) given.set("chunk", chunk);
  draw.maybe(may_be_flat ? 0.3 : 0, [&] { given.set("flat", !draw.chance(0.3)); });
  draw.repeat(1, 3, [&] { layers.push(draw_layer(draw, names[layers.size()], w, h, may_be_flat)); });
  draw.maybe(may_be_flat ? 0.5 : 0.9, [&] {
    Value kinds;
    const std::uint32_t seed = draw.seed();
    for (std::size_t layer = 0; layer < layers.size(); ++layer) kinds.push(draw.pick({3, 0, 2, 1000, 100000}));
    given.set("make", object({{"seed", seed}, {"kinds", kinds}}));
  });
  return given.set("layers", layers);
}

// Writes a script, and follows it in the model so as to aim at tiles that matter and keep off what is not specified.
class Script {
 public:
  Script(Draw& draw, Case& test, bool may_be_flat = true)
      : draw_(draw),
        test_(test),
        names_(draw.pick(name_sets)),
        model_(test.given = draw_given(draw, names_, may_be_flat)) {}

  // Answers the reference's result. Below lockstep, a call that it refuses is left out, but for an outside chunk.
  Value add(const std::string& op, std::initializer_list<Value> args = {}) {
    Step step{.op = op, .args = list(args)};
    const Value result = model_.call(op, step.args);
    const auto chunk = [&] { return std::pair(step.args.integer(0), step.args.integer(1)); };
    if (op == "has" && outside_chunks_.contains(chunk())) return result;
    if (is_refusal(result) && test_.level == Level::lockstep) {
      step.want = result;
    } else if (is_refusal(result)) {
      if (op != "chunkAt" || model_.flat()) return result;
      step.judge = judge_named("anyAnswer");
      outside_chunks_.insert(chunk());
    }
    test_.steps.push_back(std::move(step));
    return result;
  }

  void get() {
    const Tile at = tile();
    add("get", {at.layer, at.x, at.y});
  }

  void write() { write(tile()); }

  void write(Tile at) {
    const int kind = draw_.weighted({8, 3, 1});
    const int value = value_for(at);
    if (kind == 0) add("set", {at.layer, at.x, at.y, value});
    if (kind == 1) add("fill", {at.layer, at.x, at.y, at.x + draw_.integer(-1, 6), at.y + draw_.integer(-1, 6), value});
    if (kind == 2) apply(at, value);
  }

  // `has` outside a flat grid is not specified.
  void ask_chunk(const char* op) {
    const int margin = model_.flat() ? 0 : draw_.pick({0, 0, 0, 1});
    add(op, {draw_.integer(-margin, (model_.w() - 1) / model_.side() + margin),
             draw_.integer(-margin, (model_.h() - 1) / model_.side() + margin)});
  }

  void read_in_bulk() {
    model_.flat() != draw_.chance(0.1) ? static_cast<void>(add("array", {layer()})) : ask_chunk("chunkAt");
  }

  // The seed value of a tile that is poked after a `set` put it back is not specified.
  void use_data() { use_data(tile()); }

  void use_data(Tile at) {
    if (!test_.given["layers"][at.layer].has("data") || !model_.inside(at.x, at.y)) return;
    const int index = at.y * model_.w() + at.x;
    if (draw_.chance(0.4) || (model_.seed_value(at) && !model_.listed(at))) {
      add("peek", {at.layer, index});
    } else {
      add("poke", {at.layer, index, draw_.pick({1, 0, 2, 255})});
    }
  }

  void ask_layer() {
    const int kind = draw_.integer(0, 3),
              missing = draw_.pick<int>({-1, static_cast<int>(test_.given["layers"].size())});
    if (kind < 2) add("layer", {draw_.pick(names_)});
    if (kind == 2) add("get", {missing, 0, 0});
    if (kind == 3) add("set", {missing, 0, 0, 1});
  }

  // A question about a tile, then a change that may bear on it or the same question about its neighbour, then the
  // question again.
  void ask_twice() {
    const Tile at{layer(), draw_.row(0, model_.h() - 1), draw_.column(0, model_.w() - 1)};
    const int question = draw_.integer(0, 4), between = draw_.weighted({5, 1, 1, 1, 1, 2});
    ask_about(at, question);
    if (between == 0) write(at);
    if (between == 1) use_data(at);
    if (between == 2) add("seal");
    if (between == 3) add("takeDirty");
    if (between == 4) add("remake");
    if (between == 5) {
      const Tile beside = draw_.pick<Tile>({{layer(), at.y, at.x}, {at.layer, at.y, 0}, {at.layer, 0, at.x}});
      ask_about(beside, question);
    }
    ask_about(at, question);
  }

  // Reads every tile.
  void read_all() {
    for (std::size_t l = 0; model_.flat() && l < test_.given["layers"].size(); ++l) add("array", {l});
    for (int cy = 0; !model_.flat() && model_.is_chunk(0, cy); ++cy) {
      for (int cx = 0; model_.is_chunk(cx, cy); ++cx) add("chunkAt", {cx, cy});
    }
  }

 private:
  void ask_about(Tile at, int question) {
    const int cx = at.x / model_.side(), cy = at.y / model_.side();
    if (question == 0) add("get", {at.layer, at.x, at.y});
    if (question == 1) add("changes");
    if (question == 2) add("takeDirty");
    if (question == 3) add("has", {cx, cy});
    if (question == 4) model_.flat() ? add("array", {at.layer}) : add("chunkAt", {cx, cy});
  }

  int layer() { return draw_.integer(0, static_cast<int>(test_.given["layers"].size()) - 1); }

  // Anywhere up to a tile outside, or beside a seam, or the tile drawn last.
  Tile tile() {
    Tile at{layer(), draw_.row(-1, model_.h()), draw_.column(-1, model_.w())};
    const int aim = draw_.weighted({4, 1, 1, 3});
    if (aim == 1 || aim == 2) at.x = at.x / model_.side() * model_.side() - (aim - 1);
    return latest_ = aim == 3 ? latest_ : at;
  }

  int value_for(Tile at) {
    const int value = draw_value(draw_);
    return draw_.chance(0.4) ? model_.seed_value(at).value_or(value) : value;
  }

  void apply(Tile first, int value) {
    Value numbers = list({first.x, first.y, value}), save;
    draw_.repeat(0, 2, [&] {
      const Tile at = tile();
      numbers.push(at.x).push(at.y).push(draw_value(draw_));
    });
    draw_.repeat(0, 2, [&] { numbers.push(0); });
    draw_.maybe(0.3, [&] { save.set("ghost", list({0, 0, 9})); });
    add("apply", {save.set(test_.given["layers"][first.layer].text("name"), numbers)});
  }

  Draw& draw_;
  Case& test_;
  std::vector<const char*> names_;
  GridModel model_;
  Tile latest_{};
  std::set<std::pair<int, int>> outside_chunks_;  // Once `chunkAt` was asked for one, `has` is open.
};

void draw_reads_and_writes(Draw& draw, Case& test) {
  Script script(draw, test);
  draw.repeat(1, 40, [&] {
    const int kind = draw.weighted({5, 5, 1, 2, 2});
    if (kind == 0) script.get();
    if (kind == 1) script.write();
    if (kind == 2) script.read_in_bulk();
    if (kind == 3) script.ask_chunk("has");
    if (kind == 4) script.use_data();
  });
  if (test.steps.empty()) script.get();
}

void draw_dirtying(Draw& draw, Case& test) {
  Script script(draw, test);
  draw.repeat(0, 30, [&] {
    const int kind = draw.weighted({14, 2, 1, 1, 1});
    if (kind == 0) script.write();
    if (kind == 1) script.add("takeDirty");
    if (kind == 2) script.add("seal");
    if (kind == 3) script.get();
    if (kind == 4) script.use_data();
  });
  script.add("takeDirty");
}

// The oracle holds the first `changes` to the very save that is applied.
void draw_round_trip(Draw& draw, Case& test) {
  Script script(draw, test);
  script.add("seal");
  draw.repeat(0, 25, [&] { script.write(); });
  const Value save = script.add("changes");
  draw.maybe(0.95, [&] {  // Shrinking leaves the load out where the save alone shows the fault.
    script.add("remake");
    script.add("seal");
    script.add("apply", {save});
    script.add("changes");
    draw.maybe(0.8, [&] { script.read_all(); });
  });
}

void draw_questions_asked_twice(Draw& draw, Case& test) {
  Script script(draw, test);
  draw.maybe(0.8, [&] { script.add("seal"); });
  draw.repeat(1, 8, [&] { script.ask_twice(); });
}

// The same chunks are read twice: first in one order, then, on a grid made again, in the reverse.
void draw_two_orders(Draw& draw, Case& test) {
  Script script(draw, test, false);
  draw.repeat(1, 12, [&] { draw.chance(0.3) ? script.ask_chunk("chunkAt") : script.get(); });
  const std::vector<Step> first = test.steps;
  test.add("remake");
  test.steps.insert(test.steps.end(), first.rbegin(), first.rend());
}

void draw_every_op(Draw& draw, Case& test) {
  Script script(draw, test);
  draw.maybe(0.6, [&] { script.add("seal"); });
  draw.repeat(1, 50, [&] {
    const int kind = draw.weighted({4, 12, 1, 2, 4, 1, 6});
    if (kind == 0) script.get();
    if (kind == 1) script.write();
    if (kind == 2) script.read_in_bulk();
    if (kind == 3) script.ask_chunk("has");
    if (kind == 4) script.use_data();
    if (kind == 5) script.ask_layer();
    if (kind == 6) script.add(draw.pick({"changes", "takeDirty", "seal", "changes", "takeDirty", "changes", "remake"}));
  });
  if (test.steps.empty()) script.get();
  // A given that must be refused.
  draw.maybe(test.level == Level::lockstep ? 0.05 : 0, [&] {
    test.given.set("chunk", draw.pick({3, -4, 24}));
    for (Step& step : test.steps) {
      step.want = any_refusal();
      step.rules = {"grid.refuse.chunk-side"};
    }
  });
}

void check_against_model(Trial& trial) {
  GridModel model(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Value& args = trial.args(step);
    if (!trial.test.steps[step].judge.is_null()) continue;
    const bool is_edge = trial.op(step) == "get" && !model.inside(args.integer(1), args.integer(2));
    trial.want(step, model.call(trial.op(step), args), is_edge ? "grid.get.edge" : "");
  }
  for (const std::string& branch : model.branches()) trial.reached(branch);
}

// Needs no model: the implementation is held to itself.
void check_two_orders(Trial& trial) {
  for (std::size_t step = 0; step < trial.size() / 2; ++step) {
    if (trial.test.steps[step].is_checked()) continue;
    trial.want(trial.size() - 1 - step, Value(trial.result(step)), "grid.chunk.make");
    trial.reached("whole chunks", trial.op(step) == "chunkAt" && step > 0);
    trial.reached("tiles that differ", trial.op(step) == "get" && trial.result(step) != trial.raw_result(0));
  }
}

void draw_write_through_array(Draw& draw, Case& test) {
  const int w = draw.integer(1, 4), h = draw.integer(1, 4), bits = draw.pick({8, 16});
  const Value layer =
      object({{"name", "own"}, {"bits", bits}, {"data", std::vector<Value>(static_cast<std::size_t>(w) * h, 0)}});
  test.given = object({{"w", w}, {"h", h}, {"layers", list({object({{"name", "other"}}), layer})}});
  const int x = draw.integer(0, w - 1), y = draw.integer(0, h - 1), v = draw.integer(1, (1 << bits) - 1);
  test.add("pokeArray", {1, y * w + x, v});
  test.add("peek", {1, y * w + x}).want = v;
  test.add("get", {1, x, y}).want = v;
  for (Step& step : test.steps) step.rules = {"grid.flat.own-array"};
}

void name_results(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached(is_refusal(trial.raw_result(step)) ? "refusal" : trial.op(step));
    trial.reached("a save", trial.op(step) == "changes" && trial.raw_result(step).size() > 0);
  }
}

}  // namespace

std::vector<Property> grid_properties() {
  return {
      {.id = "grid/agrees-with-a-plain-array",
       .rules = {"grid.get.inside", "grid.get.edge", "grid.set.result", "grid.fill.rectangle", "grid.layer.bits",
                 "grid.flat.data", "grid.flat.array", "grid.chunk.at", "grid.chunk.touch", "grid.chunk.has"},
       .generate = draw_reads_and_writes,
       .oracle = check_against_model,
       .branches = {"flat", "chunked", "outside", "wrapped", "clipped fill", "made by the maker", "chunk on the rim",
                    "poke"},
       .runs = 500},
      {.id = "grid/dirty-boxes-are-exact",
       .rules = {"grid.dirty.bounds", "grid.dirty.order", "grid.dirty.take", "grid.set.change"},
       .generate = draw_dirtying,
       .oracle = check_against_model,
       .branches = {"flat", "chunked", "no change", "several boxes", "a box grown", "a box over two layers"},
       .runs = 500},
      {.id = "grid/saves-round-trip",
       .rules = {"grid.save.round-trip", "grid.save.changes", "grid.save.seed", "grid.save.order", "grid.save.apply"},
       .generate = draw_round_trip,
       .oracle = check_against_model,
       .branches = {"flat", "chunked", "put back", "a save across chunks", "a save of two layers"},
       .runs = 500},
      {.id = "grid/answers-follow-each-change",
       .rules = {"grid.get.inside", "grid.save.changes", "grid.dirty.take", "grid.chunk.has", "grid.chunk.at",
                 "grid.flat.array"},
       .generate = draw_questions_asked_twice,
       .oracle = check_against_model,
       .branches = {"flat", "chunked", "no change", "a save of two layers"}},
      {.id = "grid/order-of-touching-does-not-matter",
       .rules = {"grid.chunk.make"},
       .generate = draw_two_orders,
       .oracle = check_two_orders,
       .branches = {"whole chunks", "tiles that differ"}},
      {.id = "grid/array-is-the-callers-own",
       .rules = {"grid.flat.own-array"},
       .generate = draw_write_through_array,
       .oracle =
           [](Trial& trial) {
             trial.reached(trial.test.given["layers"][1].integer("bits") == 8 ? "8 bits" : "16 bits");
           },
       .branches = {"8 bits", "16 bits"},
       .runs = 20},
      {.id = "grid/against-the-reference",
       .rules = {"grid.get.inside", "grid.dirty.bounds", "grid.save.changes"},
       .generate = draw_every_op,
       .oracle = name_results,
       .against_reference = true,
       .branches = {"layer", "array", "chunkAt", "apply", "remake", "poke", "peek", "a save"},
       .runs = 600},
      {.id = "grid/refusals-leave-nothing-behind",
       .rules = {"grid.refuse.no-trace", "grid.refuse.calls", "grid.refuse.chunk-side", "grid.layer.index"},
       .level = Level::lockstep,
       .generate = draw_every_op,
       .oracle = name_results,
       .against_reference = true,
       .branches = {"refusal", "has"},
       .runs = 600},
  };
}

}  // namespace tycho::conformance
