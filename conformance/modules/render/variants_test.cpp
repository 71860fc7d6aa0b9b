// Renderers that choose otherwise wherever the spec lets them. Each must pass. TYCHO_SEEDS=50 proves them on 50 seeds.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <utility>

#include "conformance/modules/render/geometry.hpp"
#include "conformance/modules/render/in_front_test.hpp"
#include "conformance/modules/render/sprite_scenes_test.hpp"
#include "tycho/render/color.hpp"

namespace tycho::conformance::render {
namespace {

struct Bounds {
  double x0 = -1e18, y0 = -1e18, x1 = 1e18, y1 = 1e18;
  Bounds cut_to(const Bounds& other) const {
    return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1), std::min(y1, other.y1)};
  }
  bool empty() const { return x0 >= x1 || y0 >= y1; }
};

// What a change has to know of a context.
struct Pen {
  Matrix transform;
  Bounds clip;
  bool gradient = false;

  Bounds bounds(Rect rect) const {
    Bounds found{1e18, 1e18, -1e18, -1e18};
    for (const double x : {rect.x, rect.x + rect.w}) {
      for (const double y : {rect.y, rect.y + rect.h}) {
        const Point corner = transform({x, y});
        found = {std::min(found.x0, corner.x), std::min(found.y0, corner.y), std::max(found.x1, corner.x),
                 std::max(found.y1, corner.y)};
      }
    }
    return found;
  }
};

Rect rect_at(const Value& args, int at) {
  return {args.number(at), args.number(at + 1), args.number(at + 2), args.number(at + 3)};
}

class Follower {
 public:
  explicit Follower(const Value& given)
      : pictures_(given["pictures"]), view_(given["view"]), canvas_(given.has("canvas") ? given["canvas"] : view_) {}

  const Pen& follow(const std::string& op, const Value& args) {
    if (op == "frameBegin") stacks_.clear();
    if (op == "frameBeginOnly") {
      for (const Value& context : args.list(0)) stacks_.erase(context.as_text());
    }
    if (op == "resize") view_ = canvas_ = args;
    std::vector<Pen>& stack = stacks_.try_emplace(op.substr(0, op.find('.')), 1).first->second;
    if (op.ends_with(".save")) stack.push_back(stack.back());
    if (op.ends_with(".restore") && stack.size() > 1) stack.pop_back();
    Pen& pen = stack.back();
    const auto n = [&](int index) { return args.number(index); };
    if (op.ends_with(".translate")) pen.transform = pen.transform * Matrix{1, 0, 0, 1, n(0), n(1)};
    if (op.ends_with(".scale")) pen.transform = pen.transform * Matrix{n(0), 0, 0, n(1)};
    if (op.ends_with(".rotate")) {
      pen.transform = pen.transform * Matrix{std::cos(n(0)), std::sin(n(0)), -std::sin(n(0)), std::cos(n(0))};
    }
    if (op.ends_with(".setTransform")) pen.transform = {n(0), n(1), n(2), n(3), n(4), n(5)};
    if (op.ends_with(".clipRect")) pen.clip = pen.clip.cut_to(pen.bounds(rect_at(args, 0)));
    if (op.ends_with(".set") && args.text(0) == "fillStyle" && args[1].is_object()) pen.gradient = true;
    return pen;
  }

  // A drawImage in its longest form.
  Value in_full(const Value& args) const {
    if (args.size() == 9) return args;
    const Value& image = pictures_[args.text(0)]["$image"];
    const double w = image.number("w"), h = image.number("h");
    return list({args[0], 0, 0, w, h, args[1], args[2], args.number(3, w), args.number(4, h)});
  }

  Bounds layer_of(const std::string& op) const {
    const Value& size = op.starts_with("overlay.") ? canvas_ : view_;
    return {0, 0, size.number(0), size.number(1)};
  }

 private:
  Value pictures_, view_, canvas_;
  std::map<std::string, std::vector<Pen>> stacks_;
};

// `keep` may change a call's arguments, and answers whether it is made at all.
Change following(bool (*keep)(const Follower&, const Pen&, const std::string& op, Value& args)) {
  return [keep](const Value& given, const Open& open) -> Call {
    return [keep, behind = open(given), follower = Follower(given)](const std::string& op, Value args) mutable {
      const Pen& pen = follower.follow(op, args);
      if (op.ends_with(".drawImage")) args = follower.in_full(args);
      return keep(follower, pen, op, args) ? behind(op, args) : Value();
    };
  };
}

const Change culls_unseen_sprites =
    following([](const Follower& follower, const Pen& pen, const std::string& op, Value& args) {
      return !op.ends_with(".drawImage") ||
             !pen.bounds(rect_at(args, 5)).cut_to(pen.clip).cut_to(follower.layer_of(op)).empty();
    });

const Change reads_at_an_empty_draw = intercepting([](const Call& behind, const std::string& op, const Value& args) {
  if (op.ends_with(".drawImage")) behind("warm", list({args[0]}));
  return behind(op, args);
});

// Ours smooths from 1/1000 px.
const Change smooths_at_any_other_size = following([](const Follower&, const Pen&, const std::string& op, Value& args) {
  if (!op.ends_with(".drawImage") || args.number(3) == 0) return true;
  if (std::abs(args.number(7)) != std::abs(args.number(3)) || std::abs(args.number(8)) != std::abs(args.number(4))) {
    args.set(3, args.number(3) - std::copysign(0.0011, args.number(3)));
  }
  return true;
});

const Change smooths_from_a_tenth = [](const Value& given, const Open& open) -> Call {
  return [behind = open(given), follower = Follower(given)](const std::string& op, const Value& args) mutable {
    const Matrix m = follower.follow(op, args).transform;
    if (!op.ends_with(".drawImage")) return behind(op, args);
    const Value full = follower.in_full(args);
    const Rect from = rect_at(full, 1).normalized(), to = rect_at(full, 5).normalized();
    if (std::max(std::abs(to.w * std::hypot(m.a, m.b) - from.w), std::abs(to.h * std::hypot(m.c, m.d) - from.h)) >= 0.1)
      return behind(op, args);
    const std::string context = op.substr(0, op.find('.'));
    behind(context + ".save", list());
    behind(context + ".set", list({"imageSmoothingEnabled", false}));
    behind(op, args);
    return behind(context + ".restore", list());
  };
};

const Change snaps_upright_corners = following([](const Follower&, const Pen& pen, const std::string& op, Value& args) {
  const Matrix& m = pen.transform;
  if (!op.ends_with("Rect") || pen.gradient || m.b != 0 || m.c != 0 || m.determinant() == 0) return true;
  for (const int axis : {0, 1}) {
    const double by = axis == 0 ? m.a : m.d, shift = axis == 0 ? m.e : m.f;
    const auto snapped = [&](double at) { return (std::round((at * by + shift) * 16) / 16 - shift) / by; };
    const double start = snapped(args.number(axis)), end = snapped(args.number(axis) + args.number(axis + 2));
    args.set(axis, start).set(axis + 2, end - start);
  }
  return true;
});

// A centre on an edge, and a sample on a border between texels, then go the other way along that axis.
Change moves_by(double dx, double dy) {
  return intercepting([=](const Call& behind, const std::string& op, Value args) {
    if (op.ends_with(".setTransform")) args.set(4, args.number(4) + dx).set(5, args.number(5) + dy);
    const Value result = behind(op, args);
    if (op != "frameBegin") return result;
    for (const std::string context : {"col", "glow", "both", "overlay"}) behind(context + ".translate", list({dx, dy}));
    return result;
  });
}

Value in_tones(const Value& css) {
  const auto color = tycho::render::parse_color(css.as_text());
  if (!color) return css;
  const auto tone = [](double channel) { return std::lround(channel * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", tone(color->r), tone(color->g), tone(color->b), tone(color->a));
}

const Change rounds_colors_as_parsed = editing("set", [](Value& args) {
  if (args.text(0) != "fillStyle") return;
  if (args[1].is_text()) return void(args.set(1, in_tones(args[1])));
  Value stops = list();
  for (const Value& stop : args[1].list("stops")) stops.push(list({stop[0], in_tones(stop[1])}));
  args.set(1, Value(args[1]).set("stops", stops));
});

const Change knows_more_css = editing("set", [](Value& args) {
  if (args.text(0) != "fillStyle" || !args[1].is_text()) return;
  for (const char* part : {"/*", "\\", "lab(", "lch(", "calc(", "color"}) {
    if (args.text(1).find(part) != std::string::npos) return void(args.set(1, "#f0f"));
  }
});

const Change merges_marks_from_14 =
    intercepting([marks = std::vector<Bounds>()](const Call& behind, const std::string& op, const Value& args) mutable {
      if (op == "groundDirty") {
        const Bounds box{args.number(0), args.number(1), args.number(2), args.number(3)};
        if (!box.empty()) marks.push_back(box);
        if (marks.size() <= 13) return Value();
        Bounds all = box;
        for (const Bounds& mark : marks) {
          all = {std::min(all.x0, mark.x0), std::min(all.y0, mark.y0), std::max(all.x1, mark.x1),
                 std::max(all.y1, mark.y1)};
        }
        marks = {all};
        return Value();
      }
      if (!op.starts_with("ground")) return behind(op, args);
      for (const Bounds& mark : std::exchange(marks, {}))
        behind("groundDirty", list({mark.x0, mark.y0, mark.x1, mark.y1}));
      return behind(op, args);
    });

const Change floors_feet = editing("feet", [](Value& args) { args.set(0, std::floor(args.number(0))); });

// It has no stepped light, and a bad argument wrecks its frame.
const Change refuses_nothing = intercepting([](const Call& behind, const std::string& op, const Value& args) {
  try {
    return op == "stepped" ? behind("plain", list()) : behind(op, args);
  } catch (const Refusal&) {
    return behind("frameBegin", list());
  }
});

const Change rounds_down = reading([](int tone) { return tone - 1; });
const Change rounds_up = reading([](int tone) { return tone + 1; });

// Lockstep tells each of these from ours.
const std::vector<Named> single_variants{{"CullsUnseenSprites", {culls_unseen_sprites}},
                                         {"ReadsAtAnEmptyDraw", {reads_at_an_empty_draw}},
                                         {"SmoothsAtAnyOtherSize", {smooths_at_any_other_size}},
                                         {"SmoothsFromATenth", {smooths_from_a_tenth}},
                                         {"SnapsUprightCorners", {snaps_upright_corners}},
                                         {"TiesGoLeft", {moves_by(1.0 / 2048, 0)}},
                                         {"TiesGoUp", {moves_by(0, 1.0 / 2048)}},
                                         {"KnowsMoreCss", {knows_more_css}},
                                         {"MergesMarksFrom14", {merges_marks_from_14}},
                                         {"FloorsFeet", {floors_feet}},
                                         {"RefusesNothing", {refuses_nothing}},
                                         {"RoundsDown", {rounds_down}},
                                         {"RoundsUp", {rounds_up}}};

// Each change above is in one of these, since a proof takes far longer than a check.
const std::vector<Named> joint_variants{
    {"Thrifty",
     {moves_by(1.0 / 2048, 0), culls_unseen_sprites, smooths_from_a_tenth, snaps_upright_corners,
      merges_marks_from_14}},
    {"Eager", {moves_by(0, 1.0 / 2048), reads_at_an_empty_draw, smooths_at_any_other_size, rounds_colors_as_parsed}},
    {"Dark", {floors_feet, refuses_nothing, rounds_down}},
    {"Bright", {knows_more_css, rounds_up}}};

std::string name_of_test(const ::testing::TestParamInfo<Named>& info) { return info.param.name; }

class RenderVariant : public ::testing::TestWithParam<Named> {};
class RenderVariants : public ::testing::TestWithParam<Named> {};

TEST_P(RenderVariant, PassesTheMustCasesAndNotAllOfLockstep) {
  const protocol::Implementation renderer = in_front(GetParam().changes);
  EXPECT_EQ(check(renderer), "");
  EXPECT_NE(check(renderer, Level::lockstep), "");
}

TEST_P(RenderVariants, PassTheMustCasesAndProperties) {
  EXPECT_EQ(check(in_front(GetParam().changes)), "");
  for (int seed = 1; seed <= seeds(2); ++seed)
    EXPECT_EQ(prove(in_front(GetParam().changes), seed), "") << "seed " << seed;
}

// Neither of the two is the reference.
TEST(RenderVariantPairs, PassForEachOtherOnSpriteScenes) {
  for (int run = 0; run < 15 * seeds(1); ++run) {
    const Case test = sprite_scene(2, run);
    std::vector<Reply> replies;
    for (const Named& variant : joint_variants) replies.push_back(drawn_by(in_front(variant.changes), test));
    for (std::size_t one = 0; one < replies.size(); ++one)
      EXPECT_EQ(held_to(test, replies[one], replies[(one + 1) % replies.size()]), "")
          << joint_variants[one] << ", run " << run;
  }
}

INSTANTIATE_TEST_SUITE_P(Legal, RenderVariant, ::testing::ValuesIn(single_variants), name_of_test);
INSTANTIATE_TEST_SUITE_P(Legal, RenderVariants, ::testing::ValuesIn(joint_variants), name_of_test);

}  // namespace
}  // namespace tycho::conformance::render
