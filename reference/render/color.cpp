#include "tycho/render/color.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

namespace tycho::render {
namespace {

constexpr std::string_view spaces = " \t\n\r\f";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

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

struct Argument {
  double number = 0;
  std::string_view unit;

  // As a share of `full`, or of 100%.
  double share(double full) const { return std::clamp(number / (unit == "%" ? 100 : full), 0.0, 1.0); }
};

std::optional<Argument> take_argument(std::string_view& text) {
  if (!text.starts_with("+-")) take(text, "+");
  Argument argument;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), argument.number);
  if (error != std::errc() || !std::isfinite(argument.number) || end[-1] == '.') return {};
  text.remove_prefix(end - text.data());
  for (const std::string_view unit : {"%", "deg"}) {
    if (argument.unit.empty() && take(text, unit)) argument.unit = unit;
  }
  return argument;
}

// "a, b, c", "a, b, c, d", "a b c" or "a b c / d", and then ")". Answers four, the last being 1 if left out.
std::optional<std::vector<Argument>> parse_arguments(std::string_view text) {
  std::vector<Argument> arguments;
  std::string separators;
  while (arguments.size() < 4) {
    text = trimmed(text);
    const std::optional<Argument> argument = take_argument(text);
    if (!argument) return {};
    arguments.push_back(*argument);
    text = trimmed(text);
    if (text == ")") break;
    separators += take(text, ",") ? ',' : take(text, "/") ? '/' : ' ';
  }
  if (separators != ",," && separators != ",,," && separators != "  " && separators != "  /") return {};
  arguments.resize(4, Argument{1});
  return arguments;
}

// [render.color.hsl] Each channel is a trapezoid wave around the hue circle, which has twelve steps.
Color from_hsl(double degrees, double saturation, double lightness, double alpha) {
  const double reach = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](double phase) {
    const double step = std::fmod(std::fmod(degrees, 360) / 30 + 12 + phase, 12);
    return lightness - reach * std::clamp(std::min(step - 3, 9 - step), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4), alpha};
}

// [render.color.rgb]
std::optional<Color> parse_function(std::string_view text) {
  const bool rgb = take(text, "rgb(") || take(text, "rgba(");
  if (!rgb && !take(text, "hsl(") && !take(text, "hsla(")) return {};
  const auto arguments = parse_arguments(text);
  if (!arguments) return {};
  const std::vector<Argument>& given = *arguments;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const bool is_hue = !rgb && index == 0;
    if (given[index].unit == (is_hue ? "%" : "deg")) return {};
  }
  if (rgb) return Color{given[0].share(255), given[1].share(255), given[2].share(255), given[3].share(1)};
  return from_hsl(given[0].number, given[1].share(100), given[2].share(100), given[3].share(1));
}

}  // namespace

std::optional<Color> parse_color(std::string_view css) {
  std::string lower(trimmed(css));
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  std::string_view text = lower;
  if (take(text, "#")) return parse_hex(text);
  // [render.color.named]
  if (text == "transparent") return Color{0, 0, 0, 0};
  if (const auto rgb = named_color(text)) return from_rgba(*rgb << 8 | 255);
  return parse_function(text);
}

}  // namespace tycho::render
