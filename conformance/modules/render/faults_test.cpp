// Renderers that drift by less than a picture's tolerance, or keep something for too long. Each must fail.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "conformance/modules/render/in_front_test.hpp"
#include "tycho/render/color.hpp"

namespace tycho::conformance::render {
namespace {

ToneMap gamma(double power) {
  return [power](int tone) { return 255 * std::pow(tone / 255.0, power); };
}
ToneMap adding(int tones) {
  return [tones](int tone) { return tone + tones; };
}
double six_bits(int tone) { return std::round(tone * 63 / 255.0) * 255 / 63; }

// The number that is given, or else the default alone.
Change option_times(const std::string& op, const char* key, double factor, std::optional<double> fallback = {}) {
  return editing(op, [=](Value& args) {
    if (args[0].has(key) == fallback.has_value()) return;
    args.set(0, Value(args[0]).set(key, args[0].number(key, fallback) * factor));
  });
}

Change wets_times(const char* key, double factor) {
  return editing("blur", [=](Value& args) {
    if (!args[0].has("wets")) return;
    Value wets = list();
    for (Value wet : args[0].list("wets")) wets.push(wet.set(key, wet.number(key) * factor));
    args.set(0, Value(args[0]).set("wets", wets));
  });
}

Change editing_given(const std::function<void(Value&)>& edit) {
  return [=](Value given, const Open& open) {
    edit(given);
    return open(given);
  };
}

Change strengths_times(double factor) {
  return editing_given([=](Value& given) {
    if (!given.has("bloom")) return;
    Value passes = list();
    for (const Value& pass : given.list("bloom")) passes.push(list({pass[0], pass.number(1) * factor}));
    given.set("bloom", passes);
  });
}

Change pictures_through(const ToneMap& map) {
  return editing_given([=](Value& given) {
    if (!given.has("pictures")) return;
    Value pictures = object();
    for (const Member& picture : given["pictures"].members())
      pictures.set(picture.key, with_colors(picture.value, map));
    given.set("pictures", pictures);
  });
}

Change cells_through(const ToneMap& map) {
  return editing("smooth",
                 [=](Value& args) { args.set(0, Value(args[0]).set("cells", with_colors(args[0]["cells"], map))); });
}

Change setting(const std::string& property, const std::function<Value(const Value&)>& change) {
  return editing("set", [=](Value& args) {
    if (args.text(0) == property && args.has(1)) args.set(1, change(args[1]));
  });
}

// 1 stays 1.
Change alpha_times(double factor) {
  return setting("globalAlpha", [=](const Value& alpha) { return alpha == Value(1) ? 1 : alpha.as_number() * factor; });
}

Change tint_times(double factor) {
  return setting("tint", [=](const Value& tint) { return list({tint[0], tint.number(1) * factor, tint[2]}); });
}

Change fills_through(const ToneMap& map) {
  return setting("fillStyle", [=](const Value& fill) -> Value {
    const auto color = fill.is_text() ? tycho::render::parse_color(fill.as_text()) : std::nullopt;
    if (!color) return fill;
    const auto tone = [&](double channel) { return map(static_cast<int>(std::lround(channel * 255))); };
    return fmt::format("rgb({} {} {} / {})", tone(color->r), tone(color->g), tone(color->b), color->a);
  });
}

Change gradient_times(const char* kind, int index, double factor) {
  return setting("fillStyle", [=](Value fill) {
    return fill.has(kind) ? fill.set(kind, Value(fill[kind]).set(index, fill[kind].number(index) * factor)) : fill;
  });
}

std::vector<Named> drifts() {
  std::vector<Named> all{{"SixBitPictures", {pictures_through(six_bits)}},
                         {"SixBitFills", {fills_through(six_bits)}},
                         {"SixBitLight", {cells_through(six_bits)}}};
  for (const std::string layer : {"", "scene", "glow", "lit", "canvas"})
    all.push_back({"SixBits_" + layer, {reading(six_bits, layer)}});
  for (const int sign : {1, -1}) {
    const auto add = [&](const std::string& name, const Change& change) {
      all.push_back({name + (sign > 0 ? "_up" : "_down"), {change}});
    };
    const double factor = 1 + sign * 0.02;
    for (const std::string layer : {"", "scene", "glow", "lit", "canvas"}) {
      add("Gamma_" + layer, reading(gamma(factor), layer));
      add("TwoTones_" + layer, reading(adding(2 * sign), layer));
    }
    add("GammaOfPictures", pictures_through(gamma(factor)));
    add("GammaOfFills", fills_through(gamma(factor)));
    add("GammaOfLight", cells_through(gamma(factor)));
    add("Alpha", alpha_times(factor));
    add("Tint", tint_times(factor));
    add("LinearReach", gradient_times("linear", 2, factor));
    add("RadialReach", gradient_times("radial", 5, factor));
    add("Strength", strengths_times(factor));
    add("Add", option_times("smooth", "add", factor));
    add("Cell", option_times("smooth", "cell", factor));
    for (const char* key : {"near", "far", "fade"}) add(key, option_times("blur", key, factor));
    for (const char* key : {"k", "depth"}) add(std::string("Wet_") + key, wets_times(key, factor));
    add("DefaultAdd", option_times("smooth", "add", factor, 0.1));
    add("DefaultNear", option_times("blur", "near", factor, 0.8));
    add("DefaultFar", option_times("blur", "far", factor, 0.55));
  }
  return all;
}

// As a cache whose key lacks one part of a call: where only that part differs from an earlier call's, the old one is
// used.
Change blind_to(const std::string& name, const std::function<Value(Value args)>& without) {
  return intercepting(
      [=, seen = std::map<std::string, Value>()](const Call& behind, const std::string& op, const Value& args) mutable {
        if (op.substr(op.find('.') + 1) != name) return behind(op, args);
        return behind(op, seen.try_emplace(to_json(without(args)), args).first->second);
      });
}

Change blind_to_option(const std::string& op, const char* key) {
  return blind_to(op, [=](const Value& args) { return Value(args[0]).erase(key); });
}

Change blind_to_radial(int index) {
  return blind_to("set", [=](Value args) {
    if (!args[1].has("radial")) return args;
    return args.set(1, Value(args[1]).set("radial", Value(args[1]["radial"]).set(index, 0)));
  });
}

// An option that is left out keeps its last value.
Change sticky(const std::string& name, const char* key) {
  return intercepting([=, last = Value()](const Call& behind, const std::string& op, Value args) mutable {
    if (op == name && args[0].has(key)) last = args[0][key];
    if (op == name) args.set(0, Value(args[0]).set(key, last));
    return behind(op, args);
  });
}

Change zero_is_left_out(const std::string& op, const char* key) {
  return editing(op, [=](Value& args) {
    if (args[0][key] == Value(0)) args.set(0, Value(args[0]).erase(key));
  });
}

// Pictures whose names differ only beyond ASCII are one picture.
const Change narrows_names = intercepting(
    [first = std::map<std::string, Value>()](const Call& behind, const std::string& op, Value args) mutable {
      if (op != "paint" && op != "dirty" && op.find(".draw") == std::string::npos) return behind(op, args);
      std::string narrow = args.text(0);
      std::ranges::replace_if(
          narrow, [](unsigned char byte) { return byte > 127; }, '?');
      return behind(op, args.set(0, first.try_emplace(narrow, args[0]).first->second));
    });

std::vector<Named> stale_renderers() {
  std::vector<Named> all{
      {"NarrowsNames", {narrows_names}},
      {"ZeroWidthIsLeftOut",
       {editing("drawPixels", [](Value& args) { args.set(7, args[7] == Value(0) ? Value() : args[7]); })}},
      {"ZeroAddIsLeftOut", {zero_is_left_out("smooth", "add")}},
      {"ZeroNearIsLeftOut", {zero_is_left_out("blur", "near")}},
      {"ZeroFarIsLeftOut", {zero_is_left_out("blur", "far")}},
      {"StickyAdd", {sticky("smooth", "add")}},
      {"BlindToStops", {blind_to("set", [](Value args) { return args[1].has("radial") ? args[1]["radial"] : args; })}},
      {"BlindToTheBloomList", {blind_to("resize", [](const Value& args) {
         return list({args[0], args[1]});
       })}}};
  for (int index = 0; index < 6; ++index)
    all.push_back({fmt::format("BlindToRadial_{}", index), {blind_to_radial(index)}});
  for (const char* key : {"cells", "cell", "org", "add"})
    all.push_back({std::string("BlindTo_") + key, {blind_to_option("smooth", key)}});
  for (const char* key : {"wets", "near", "far", "fade", "time"}) {
    all.push_back({std::string("BlindTo_") + key, {blind_to_option("blur", key)}});
    all.push_back({std::string("Sticky_") + key, {sticky("blur", key)}});
  }
  return all;
}

std::string name_of_test(const ::testing::TestParamInfo<Named>& info) { return info.param.name; }

class RenderDrift : public ::testing::TestWithParam<Named> {};
class RenderStaleness : public ::testing::TestWithParam<Named> {};

TEST_P(RenderDrift, FailsACaseAndAGauge) {
  const protocol::Implementation renderer = in_front(GetParam().changes);
  EXPECT_NE(check(renderer), "");
  const char* gauges = GetParam().name.starts_with("Default") ? "defaults" : "drift";
  for (int seed = 1; seed <= seeds(1); ++seed) EXPECT_NE(prove(renderer, seed, gauges), "") << "seed " << seed;
}

TEST_P(RenderStaleness, ShowsAfterOneChange) {
  const protocol::Implementation renderer = in_front(GetParam().changes);
  for (int seed = 1; seed <= seeds(1); ++seed)
    EXPECT_NE(prove(renderer, seed, "one-change-shows"), "") << "seed " << seed;
}

INSTANTIATE_TEST_SUITE_P(Planted, RenderDrift, ::testing::ValuesIn(drifts()), name_of_test);
INSTANTIATE_TEST_SUITE_P(Planted, RenderStaleness, ::testing::ValuesIn(stale_renderers()), name_of_test);

}  // namespace
}  // namespace tycho::conformance::render
