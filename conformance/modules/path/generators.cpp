#include "conformance/modules/path/generators.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace tycho::conformance::path {
namespace {

// The value 1 is a wall, and 2 to 4 are other ground.
void draw_map(Draw& draw, Value& given, std::initializer_list<double> wall_shares) {
  const int w = draw.column(1, 14), h = draw.row(1, 12);
  const double walls = draw.pick(wall_shares), other_ground = draw.pick({0.0, 0.2, 0.6});
  const auto cell = [&] {
    const bool wall = draw.chance(walls), other = draw.chance(other_ground);
    const int kind = draw.integer(2, 4);
    return wall ? 1 : other ? kind : 0;
  };
  given = object({{"w", w}, {"h", h}, {"cells", draw.cells(w, h, cell)}, {"solid", list({0, 1})}});
}

void draw_table(Draw& draw, Value& given) {
  given.set("solid", draw.pick({list({0, 1}), list({0, 1, 0, 0, 0}), list({0, 1, 0, 1}), list({0, 1, 1}), list({1})}));
}

void draw_costs(Draw& draw, Value& given) {
  draw.maybe(0.5, [&] {
    // A diagonal onto 2.4146 beats the way round over a 1 if it costs 1.414, but not if it costs √2.
    Value costs;
    for (int value = 0; value <= 4; ++value) costs.push(draw.pick({1.0, 2.0, 1.0, 9.0, 1.5, 1.1, 2.4146, 1.001}));
    given.set("costs", costs);
  });
  // Libraries tend to fix their diagonal at √2 or 1.4.
  const Value diag = draw.pick<Value>({Value(), 1.4, std::numbers::sqrt2, 1, 2, 1.5, 0, 1.2, 1.4, Value()});
  if (!diag.is_null()) given.set("diag", diag);
}

void draw_heights(Draw& draw, Value& given) {
  draw.maybe(0.35, [&] {
    given.set("level", draw.cells(given.integer("w"), given.integer("h"), [&] { return draw.integer(-1, 2); }));
    given.set("climb", draw.pick({1.0, 0.0, 0.25, 6.0}));
  });
}

// Up to `margin` tiles outside the map.
Tile draw_tile(Draw& draw, const Value& given, int margin) {
  return {draw.column(-margin, given.integer("w") - 1 + margin), draw.row(-margin, given.integer("h") - 1 + margin)};
}

// Often far enough outside to try the default range from both sides.
Tile draw_point(Draw& draw, const Value& given) { return draw_tile(draw, given, draw.pick({0, 0, 0, 1, 8})); }

void draw_range(Draw& draw, Step& step) {
  draw.maybe(0.4, [&] { step.args.push(draw.pick<Value>({0, 1, 2, 3, -1, 8, 40, Value()})); });
}

void add_find(Draw& draw, Case& test) {
  const Tile start = draw_point(draw, test.given), goal = draw_point(draw, test.given);
  draw_range(draw, test.add("find", {start.x, start.y, goal.x, goal.y}));
}

void add_near(Draw& draw, Case& test) {
  const Tile point = draw_point(draw, test.given);
  draw_range(draw, test.add("near", {point.x, point.y}));
}

Value draw_avoid(Draw& draw, const Value& given, double probability) {
  Value avoid;
  draw.maybe(probability, [&] {
    avoid = draw.cells(given.integer("w"), given.integer("h"), [&] {
      return std::vector{0, 1, 2, 255}[draw.weighted({20, 1, 1, 1})];
    });
  });
  return avoid;
}

void add_distances(Draw& draw, Case& test) {
  const Tile start = draw_tile(draw, test.given, draw.pick({0, 0, 1}));
  const Value avoid = draw_avoid(draw, test.given, 0.4);
  const Value bits = draw.pick<Value>({Value(), 16, 32});
  Step& step = test.add("distances", {start.x, start.y});
  if (!avoid.is_null() || !bits.is_null()) step.args.push(avoid);
  if (!bits.is_null()) step.args.push(bits);
}

// What tells apart two calls that a cache might take for one.
void change_one_argument(Draw& draw, const Value& given, Step& step) {
  const int coordinates = step.op == "find" ? 4 : 2;
  const int at = draw.integer(0, step.op == "distances" ? 3 : coordinates);
  while (std::cmp_less_equal(step.args.size(), at)) step.args.push(Value());
  if (at < coordinates) {
    step.args.set(at, step.args.integer(at) + draw.pick({1, -1}));
  } else if (step.op != "distances") {
    step.args.set(at, draw.pick<Value>({0, Value(), 1, 9}));
  } else {
    step.args.set(at, at == 2 ? draw_avoid(draw, given, 0.7) : draw.pick<Value>({32, Value(), 16}));
  }
}

// Adds a call, and sometimes the same with one argument changed, and then the first again.
void add_with_echoes(Draw& draw, Case& test, void (*add)(Draw&, Case&)) {
  add(draw, test);
  const Step first = test.steps.back();
  draw.maybe(0.25, [&] {
    change_one_argument(draw, test.given, test.steps.emplace_back(first));
    draw.maybe(0.5, [&] { test.steps.push_back(first); });
  });
}

// Most caps lie just where the first search must still fail, or must no longer.
void draw_cap(Draw& draw, Case& test) {
  draw.maybe(0.5, [&] {
    const int loose = draw.integer(0, 30), aim = draw.integer(0, 3);
    test.given.set("cap", loose);
    const auto search = std::ranges::find(test.steps, "find", &Step::op);
    if (aim == 0 || search == test.steps.end()) return;
    const Findable found = findable(test.given, search->args, test.level);
    if (!found.cost || !found.from || !found.to) return;
    const Terrain terrain(test.given);
    const Survey survey(terrain, *found.from, *found.to);
    const bool exact = test.level == Level::lockstep;
    const int too_few = std::max(survey.fewest_taken() - (exact ? 1 : 3), 1);
    test.given.set("cap", aim == 1 ? too_few : survey.most_taken() * (exact ? 1 : generous_cap));
  });
}

// A graph's places and costs.
class Links {
 public:
  Links(Draw& draw, Level level) : draw_(draw), places_(draw.integer(2, 6)) {
    // Names that a careless table takes for one: in its case, its accents, its last UTF-16 unit, or joined to another.
    names_ = draw.pick<std::vector<const char*>>({{"a", "b", "c", "d", "__proto__", ""},
                                                  {"a", "b", "c", "d", "e", "f"},
                                                  {"\u00e9", "e\u0301", "\u00c9", "\U0001F3E0", "\U0001F3E1", "?"},
                                                  {"1", "11", "1,1", "01", ",1", "1,"}});
    costs_ = draw.pick<std::vector<double>>({{1, 2, 1, 3},
                                             {0, 1, 0, 2},
                                             {0.1, 0.2, 0.3, 1, 0.4},
                                             {0.1, 0.2, 0.3},
                                             {1, 2, 0, 1e20},
                                             {1, 0.7, 2.25, 0.05, level == Level::lockstep ? -1 : 0.75}});
  }

  void add_link(Case& test) {
    Step& step = test.add("link", {place(), place(), draw_.pick(costs_)});
    // Legs that differ tell parallel links apart.
    const std::vector<Value> legs{test.steps.size() - 1, Value(), 0, false, "", object({{"by", list({"tram"})}})};
    const Value leg = legs[draw_.weighted({20, 3, 1, 1, 1, 1})];
    const int ways = draw_.weighted({6, 3, 1});
    if (!leg.is_null() || ways != 0) step.args.push(leg);
    if (ways != 0) step.args.push(ways == 1);
    if (step.args.number(2) >= 0) return;
    step.want = any_refusal();
    step.rules = {"path.link.cost"};
  }

  void add_route(Case& test) { test.add("route", {place(), place()}); }

  // The same question before and after a new link, and then the way back.
  void add_link_between_routes(Case& test) {
    add_route(test);
    const Step asked = test.steps.back();
    add_link(test);
    test.steps.push_back(asked);
    draw_.maybe(0.3, [&] { test.add("route", {asked.args[1], asked.args[0]}); });
  }

 private:
  const char* place() { return names_[draw_.integer(0, places_ - 1)]; }

  Draw& draw_;
  int places_;
  std::vector<const char*> names_;
  std::vector<double> costs_;
};

}  // namespace

void draw_plain_searches(Draw& draw, Case& test) {
  draw_map(draw, test.given, {0.2, 0.05, 0.35});
  draw_costs(draw, test.given);
  Value cells = test.given["cells"];
  draw.repeat(1, 12, [&] {
    const Tile start = draw_tile(draw, test.given, 0), goal = draw_tile(draw, test.given, 0);
    for (const Tile end : {start, goal}) {
      const int index = end.y * test.given.integer("w") + end.x;
      if (cells[index] == 1) cells.set(index, 0);
    }
    test.add("find", {start.x, start.y, goal.x, goal.y});
  });
  test.given.set("cells", cells);
}

void draw_full_searches(Draw& draw, Case& test) {
  draw_map(draw, test.given, {0.2, 0.0, 0.1, 0.35});
  draw_table(draw, test.given);
  draw_costs(draw, test.given);
  draw_heights(draw, test.given);
  draw.repeat(1, 10, [&] { add_with_echoes(draw, test, add_find); });
  draw.maybe(0.5, [&] { test.steps.push_back(Step(test.steps.front())); });
  draw_cap(draw, test);
  draw.maybe(0.1, [&] {
    for (const char* key : {"costs", "level", "climb", "cap", "diag"}) test.given.set(key, Value(test.given[key]));
  });
}

void draw_cheap_searches(Draw& draw, Case& test) {
  draw_plain_searches(draw, test);
  Value costs;
  for (int value = 0; value <= 4; ++value) costs.push(draw.pick({1.0, 0.25, 0.0, 0.9, 3.0, 0.01}));
  test.given.set("costs", costs).set("diag", draw.pick({1.414, 1.414, 0.5, 3.0}));
  draw_heights(draw, test.given);
}

void draw_distance_calls(Draw& draw, Case& test) {
  draw_map(draw, test.given, {0.2, 0.0, 0.4});
  draw_table(draw, test.given);
  draw.repeat(1, 4, [&] { add_with_echoes(draw, test, add_distances); });
}

void draw_nears(Draw& draw, Case& test) {
  draw_map(draw, test.given, {0.9, 0.5, 0.98});
  draw_table(draw, test.given);
  draw.repeat(1, 20, [&] { add_with_echoes(draw, test, add_near); });
}

void draw_routes(Draw& draw, Case& test) {
  Links links(draw, test.level);
  // Two ways to c that may differ in the last bit, which chance alone seldom makes.
  draw.maybe(0.15, [&] {
    const int first = draw.integer(1, 2), second = draw.pick({2, 4, 7});
    test.add("link", {"a", "b", first / 10.0});
    test.add("link", {"b", "c", second / 10.0});
    test.add("link", {"a", "c", (first + second) / 10.0});
    test.add("link", {"c", "d", draw.pick({1.0, 0.1, 5.0})});
    test.add("route", {"a", "d"});
  });
  draw.repeat(0, 16, [&] { links.add_link(test); });
  draw.repeat(1, 16, [&] { draw.chance(0.15) ? links.add_link_between_routes(test) : links.add_route(test); });
}

void draw_every_op(Draw& draw, Case& test) {
  draw_map(draw, test.given, {0.2, 0.0, 0.4, 0.9});
  draw_table(draw, test.given);
  draw_costs(draw, test.given);
  draw_heights(draw, test.given);
  Links links(draw, test.level);
  draw.repeat(1, 30, [&] {
    const int op = draw.weighted({3, 2, 1, 5, 3});
    if (op == 0) add_find(draw, test);
    if (op == 1) add_near(draw, test);
    if (op == 2) add_distances(draw, test);
    if (op == 3) links.add_link(test);
    if (op == 4) links.add_route(test);
  });
  draw_cap(draw, test);
}

}  // namespace tycho::conformance::path
