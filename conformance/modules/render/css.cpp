#include "conformance/modules/render/css.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <numbers>
#include <string_view>
#include <vector>

namespace tycho::conformance::render {
namespace {

constexpr std::string_view named_colors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc bisque#ffe4c4 "
    "black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a burlywood#deb887 cadetblue#5f9ea0 "
    "chartreuse#7fff00 chocolate#d2691e coral#ff7f50 cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff "
    "darkblue#00008b darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 "
    "darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000 "
    "darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkslategrey#2f4f4f "
    "darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 "
    "dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc "
    "ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f grey#808080 "
    "honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 khaki#f0e68c lavender#e6e6fa "
    "lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff "
    "lightgoldenrodyellow#fafad2 lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 "
    "lightsalmon#ffa07a lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 "
    "lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff maroon#800000 "
    "mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db mediumseagreen#3cb371 "
    "mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc mediumvioletred#c71585 "
    "midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 "
    "oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa "
    "palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f "
    "pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f "
    "royalblue#4169e1 saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee "
    "sienna#a0522d silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa "
    "springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 turquoise#40e0d0 "
    "violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 yellowgreen#9acd32 "
    "transparent#0000 ";

bool is_among(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

// [render.lockstep.css] What the escape at `at` stands for, which is then moved to its end. Only a letter is of use,
// or a digit of a hex color.
char escaped(const std::string& css, std::size_t& at, bool in_hex) {
  const std::size_t digits =
      std::min({css.find_first_not_of("0123456789abcdefABCDEF", at + 1), css.size(), at + 7}) - at - 1;
  const int code = digits > 0 ? std::stoi(css.substr(at + 1, digits), nullptr, 16) : css[at + 1];
  at += std::max<std::size_t>(digits, 1);
  if (digits > 0 && is_among(css[at + 1], " \t\n\r\f")) at += css.compare(at + 1, 2, "\r\n") == 0 ? 2 : 1;
  const bool is_of_use = ((code | 32) >= 'a' && (code | 32) <= 'z') || (in_hex && code >= '0' && code <= '9');
  return is_of_use ? static_cast<char>(code) : '?';
}

// In lower case, with no comments or escapes, plain spaces for all others, and none at the ends.
std::string tidied(const std::string& css) {
  std::string text;
  for (std::size_t at = 0; at < css.size(); ++at) {
    char letter = is_among(css[at], "\t\n\r\f") ? ' ' : css[at];
    if (letter == '\\') {
      letter = escaped(css, at, text.find('#') != std::string::npos);
    } else if (css.compare(at, 2, "/*") == 0) {
      at = std::min(css.find("*/", at + 2), css.size()) + 1;
      letter = ' ';
    }
    text += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

// [render.color.hex]
std::optional<Straight> from_hex(std::string_view digits) {
  const std::size_t count = digits.size(), each = count > 4 ? 2 : 1;
  if (count != 3 * each && count != 4 * each) return {};
  if (digits.find_first_not_of("0123456789abcdef") != std::string_view::npos) return {};
  Straight color{0, 0, 0, 255};
  for (std::size_t c = 0; c * each < count; ++c)
    color[c] = std::stoi(std::string{digits[c * each], digits[c * each + each - 1]}, nullptr, 16);
  return color;
}

// [render.color.named]
std::optional<Straight> from_name(const std::string& name) {
  const std::size_t at = named_colors.find(" " + name + "#");
  if (at == std::string_view::npos || name.find('#') != std::string::npos) return {};
  const std::string_view rest = named_colors.substr(at + name.size() + 2);
  return from_hex(rest.substr(0, rest.find(' ')));
}

struct Amount {
  double number = 0;
  std::string unit;  // "none" is a unit here.
  bool is_plain() const { return unit.empty() || unit == "%" || unit == "none"; }
  double share_of(double full) const { return number / (unit == "%" ? 100 : full); }
};

// [render.color.syntax] What follows a function's "(": its amounts, and its form, in which "n" stands for one of them.
std::string read_amounts(const std::string& text, std::vector<Amount>& amounts) {
  const auto holds = [&](std::size_t at, std::string_view letters) {
    return at < text.size() && is_among(text[at], letters);
  };
  constexpr std::string_view digits = "0123456789", letters = "abcdefghijklmnopqrstuvwxyz";
  const auto past_digits = [&](std::size_t at) { return std::min(text.find_first_not_of(digits, at), text.size()); };
  std::string form;
  for (std::size_t at = 0; at < text.size();) {
    if (holds(at, " ,/)")) {
      if (text[at++] != ' ') form += text[at - 1];
      continue;
    }
    std::size_t end = past_digits(holds(at, "+-") ? at + 1 : at);
    if (holds(end, ".") && holds(end + 1, digits)) end = past_digits(end + 1);
    const bool has_number = end > at && holds(end - 1, digits);
    const std::size_t exponent = end + (holds(end + 1, "+-") ? 2 : 1);
    if (has_number && holds(end, "e") && holds(exponent, digits)) end = past_digits(exponent);
    const double number = std::strtod(text.substr(at, end - at).c_str(), nullptr);
    const std::size_t unit = end;
    if (holds(unit, "%")) ++end;
    while (holds(unit, letters) && (holds(end, letters) || holds(end, digits) || holds(end, "-"))) ++end;
    amounts.push_back({std::clamp(number, -1e100, 1e100), text.substr(unit, end - unit)});
    if (has_number ? amounts.back().unit == "none" : text.substr(at, end - at) != "none") return "";
    form += 'n';
    at = end;
  }
  return form.ends_with(')') ? form : form + ")";
}

// [render.color.hue] From 0 to 1.
std::optional<double> pure_channel(const Amount& hue, int channel) {
  const double circle = hue.unit == "grad"   ? 400
                        : hue.unit == "rad"  ? 2 * std::numbers::pi
                        : hue.unit == "turn" ? 1
                                             : 360;
  if (circle == 360 && !hue.unit.empty() && hue.unit != "deg" && hue.unit != "none") return {};
  const double turns_away = std::abs(std::remainder(hue.number / circle - channel / 3.0, 1.0));
  return std::clamp(2 - 6 * turns_away, 0.0, 1.0);
}

// [render.color.rgb] [render.color.hsl] [render.color.hwb] From 0 to 1, before it is clamped.
std::optional<double> channel_of(const std::string& name, const std::vector<Amount>& amounts, bool commas,
                                 int channel) {
  if (name == "rgb" || name == "rgba") {
    if (!amounts[0].is_plain() || (commas && amounts[channel].unit != amounts[0].unit)) return {};
    return amounts[channel].share_of(255);
  }
  const std::optional<double> pure = pure_channel(amounts[0], channel);
  const bool percentages = amounts[1].unit == "%" && amounts[2].unit == "%";
  if (!pure || (commas && !percentages)) return {};
  const double second = std::max(amounts[1].number / 100, 0.0), third = std::max(amounts[2].number / 100, 0.0);
  if (name == "hwb" && !commas)
    return second + third >= 1 ? second / (second + third) : second + *pure * (1 - second - third);
  if (name != "hsl" && name != "hsla") return {};
  const double s = percentages ? std::min(second, 1.0) : second, l = percentages ? std::min(third, 1.0) : third;
  return l + s * std::min(l, 1 - l) * (2 * *pure - 1);
}

std::optional<Straight> from_function(const std::string& name, const std::string& rest) {
  std::vector<Amount> amounts;
  const std::string form = read_amounts(rest, amounts);
  const bool commas = form == "n,n,n)" || form == "n,n,n,n)";
  if (!commas && form != "nnn)" && form != "nnn/n)") return {};
  if (commas && rest.find("none") != std::string::npos) return {};
  if (!std::all_of(amounts.begin() + 1, amounts.end(), [](const Amount& amount) { return amount.is_plain(); }))
    return {};
  Straight color{0, 0, 0, amounts.size() > 3 ? 255 * std::clamp(amounts[3].share_of(1), 0.0, 1.0) : 255};
  for (int c = 0; c < 3; ++c) {
    const std::optional<double> share = channel_of(name, amounts, commas, c);
    if (!share) return {};
    color[c] = 255 * std::clamp(*share, 0.0, 1.0);
  }
  return color;
}

}  // namespace

std::optional<Straight> css_color(const std::string& css) {
  const std::string text = tidied(css);
  if (text.starts_with('#')) return from_hex(std::string_view(text).substr(1));
  const std::size_t bracket = text.find('(');
  if (bracket != std::string::npos) return from_function(text.substr(0, bracket), text.substr(bracket + 1));
  return css.find_first_of("/\\") == std::string::npos ? from_name(text) : std::nullopt;
}

}  // namespace tycho::conformance::render
