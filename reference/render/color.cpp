#include "tycho/render/color.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "tycho/render/detail/css_tokens.hpp"

namespace tycho::render {
namespace {

using Kind = CssToken::Kind;

double clamped(double share) { return std::clamp(share, 0.0, 1.0); }

Color from_rgba(std::uint32_t rgba) {
  return {(rgba >> 24) / 255.0, (rgba >> 16 & 255) / 255.0, (rgba >> 8 & 255) / 255.0, (rgba & 255) / 255.0};
}

// [render.color.hex]
std::optional<Color> parse_hex(std::string_view digits) {
  std::string full;
  for (const char digit : digits) full.append(digits.size() <= 4 ? 2 : 1, digit);
  if (full.size() == 6) full += "ff";
  if (full.size() != 8 || full.find_first_not_of("0123456789abcdef") != std::string::npos) return {};
  return from_rgba(std::stoul(full, nullptr, 16));
}

// [render.color.named] A canvas looks the whole text up, so a name has no comment or escape.
std::optional<Color> parse_name(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(css_spaces), text.size()));
  std::string name(text.substr(0, text.find_last_not_of(css_spaces) + 1));
  std::ranges::transform(name, name.begin(), ascii_lower);
  if (name == "transparent") return Color{0, 0, 0, 0};
  const std::optional<std::uint32_t> rgb = named_color(name);
  return rgb ? std::optional(from_rgba(*rgb << 8 | 255)) : std::nullopt;
}

struct Arguments {
  std::array<CssToken, 4> values{{{}, {}, {}, {Kind::number, 1}}};  // The last is the alpha.
  bool commas = false;
};

// [render.color.syntax] "a, b, c", "a, b, c, d", "a b c" or "a b c / d", and then ")" or the text's end.
std::optional<Arguments> take_arguments(std::string_view& text) {
  Arguments arguments;
  arguments.values[0] = take_css_token(text);
  CssToken next = take_css_token(text);
  arguments.commas = next.is(Kind::mark, ",");
  for (const int index : {1, 2}) {
    if (next.is(Kind::mark, ",") != arguments.commas) return {};
    arguments.values[index] = arguments.commas ? take_css_token(text) : next;
    next = take_css_token(text);
  }
  if (next.is(Kind::mark, arguments.commas ? "," : "/")) {
    arguments.values[3] = take_css_token(text);
    next = take_css_token(text);
  }
  if (!next.is(Kind::mark, ")") && next.kind != Kind::end) return {};
  for (CssToken& value : arguments.values) {
    if (!arguments.commas && value.is(Kind::word, "none")) value = {Kind::number, 0};
  }
  return arguments;
}

// A number as a share of `full`, or a percentage as one of 100.
std::optional<double> share_of(const CssToken& value, double full) {
  if (value.kind != Kind::number && value.kind != Kind::percentage) return {};
  return value.number / (value.kind == Kind::number ? full : 100);
}

// [render.color.hue]
std::optional<double> degrees_of(const CssToken& hue) {
  if (hue.kind == Kind::number || hue.is(Kind::dimension, "deg")) return hue.number;
  if (hue.is(Kind::dimension, "grad")) return hue.number * 360 / 400;
  if (hue.is(Kind::dimension, "rad")) return hue.number * 180 / std::numbers::pi;
  if (hue.is(Kind::dimension, "turn")) return hue.number * 360;
  return {};
}

// Each channel is a trapezoid wave around the hue circle, which has twelve steps. It swings `reach` about `middle`.
Color around_the_hue(double degrees, double middle, double reach) {
  const auto channel = [&](double phase) {
    const double step = std::fmod(std::fmod(degrees, 360) / 30 + 12 + phase, 12);
    return clamped(middle - reach * std::clamp(std::min(step - 3, 9 - step), -1.0, 1.0));
  };
  return {channel(0), channel(8), channel(4)};
}

// [render.color.rgb]
std::optional<Color> from_rgb(const Arguments& arguments) {
  const auto& [red, green, blue, alpha] = arguments.values;
  const auto r = share_of(red, 255), g = share_of(green, 255), b = share_of(blue, 255);
  if (!r || !g || !b || (arguments.commas && (green.kind != red.kind || blue.kind != red.kind))) return {};
  return Color{clamped(*r), clamped(*g), clamped(*b)};
}

// [render.color.hsl] [render.lockstep.css]
std::optional<Color> from_hsl(const Arguments& arguments) {
  const auto& [hue, second, third, alpha] = arguments.values;
  const auto degrees = degrees_of(hue), s = share_of(second, 100), l = share_of(third, 100);
  const bool percentages = second.kind == Kind::percentage && third.kind == Kind::percentage;
  if (!degrees || !s || !l || (arguments.commas && !percentages)) return {};
  const auto held = [&](double share) { return percentages ? clamped(share) : std::max(share, 0.0); };
  const double lightness = held(*l);
  return around_the_hue(*degrees, lightness, held(*s) * std::min(lightness, 1 - lightness));
}

// [render.color.hwb]
std::optional<Color> from_hwb(const Arguments& arguments) {
  const auto& [hue, second, third, alpha] = arguments.values;
  const auto degrees = degrees_of(hue), w = share_of(second, 100), b = share_of(third, 100);
  if (!degrees || !w || !b || arguments.commas) return {};
  const double white = std::max(*w, 0.0), black = std::max(*b, 0.0);
  if (white + black >= 1) return around_the_hue(*degrees, white / (white + black), 0);
  const double reach = (1 - white - black) / 2;
  return around_the_hue(*degrees, white + reach, reach);
}

std::optional<Color> take_function(const std::string& name, std::string_view& text) {
  const std::optional<Arguments> arguments = take_arguments(text);
  if (!arguments) return {};
  std::optional<Color> color;
  if (name == "rgb" || name == "rgba") color = from_rgb(*arguments);
  if (name == "hsl" || name == "hsla") color = from_hsl(*arguments);
  if (name == "hwb") color = from_hwb(*arguments);
  const std::optional<double> alpha = share_of(arguments->values[3], 1);
  if (!color || !alpha) return {};
  color->a = clamped(*alpha);
  return color;
}

}  // namespace

std::optional<Color> parse_color(std::string_view css) {
  std::string_view rest = css;
  const CssToken first = take_css_token(rest);
  if (first.kind != Kind::hash && first.kind != Kind::function) return parse_name(css);
  const std::optional<Color> color = first.kind == Kind::hash ? parse_hex(first.name) : take_function(first.name, rest);
  return take_css_token(rest).kind == Kind::end ? color : std::nullopt;
}

}  // namespace tycho::render
