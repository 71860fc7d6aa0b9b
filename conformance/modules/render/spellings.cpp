// CSS colors in every spelling, and texts one token away from one. The canvas adapter's test runs these on Chromium.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "conformance/modules/render/properties.hpp"

namespace tycho::conformance::render {
namespace {

constexpr int colors_a_case = 10;
constexpr const char* old_fill = "#123456";
constexpr std::uint8_t old_pixel[] = {0x12, 0x34, 0x56, 255};

using Tokens = std::vector<std::string>;

class Speller {
 public:
  Speller(Draw& draw, Level level) : draw_(draw), lockstep_(level == Level::lockstep) {}

  std::string color() {
    const int kind = draw_.weighted({1, 2, 9});
    Tokens tokens = kind == 0 ? name() : kind == 1 ? hex() : function();
    tokens.insert(tokens.begin(), gap());
    tokens.push_back(gap());
    draw_.maybe(0.4, [&] { spoil(tokens); });
    std::string text = fmt::format("{}", fmt::join(tokens, ""));
    draw_.maybe(0.2, [&] {
      for (char& letter : text) letter = static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 32 : letter);
    });
    return text;
  }

 private:
  std::string gap() {
    const int kind = draw_.weighted({24, 6, 2, lockstep_ ? 2 : 0});
    if (kind < 2) return kind == 0 ? "" : " ";
    return kind == 2 ? draw_.pick({"\t", "\n", "\r\n", "\f", "  "}) : draw_.pick({"/**/", " /* 1, */ ", "/*/ ) */"});
  }

  // Perhaps with its last letter escaped.
  std::string word(std::string text) {
    draw_.maybe(lockstep_ && !text.empty() ? 0.15 : 0, [&] {
      const int last = text.back(), form = draw_.integer(0, last > 'f' ? 2 : 1);
      text.pop_back();
      text += form == 0   ? fmt::format("\\{:x} ", last)
              : form == 1 ? fmt::format("\\{:06x}", last)
                          : fmt::format("\\{:c}", last);
    });
    return text;
  }

  // Some libraries lower the Kelvin sign to k, and fold the long s to s.
  Tokens name() {
    return {
        word(draw_.pick({"red", "Teal", "darkslategrey", "transparent", "khaki", "blac\u212a", "\u017filver", "rød"}))};
  }

  Tokens hex() {
    std::string digits;
    const int count = draw_.pick({3, 4, 6, 8, 3, 4, 6, 8, 2, 5, 7, 9});
    for (int digit = 0; digit < count; ++digit) digits += "0123456789abcdef"[draw_.integer(0, 15)];
    return {"#", word(digits)};
  }

  // In thousandths.
  std::string number(int least, int most) {
    const int value = draw_.integer(least, most);
    const char* sign = value < 0 ? "-" : draw_.chance(0.1) ? "+" : "";
    const int whole = std::abs(value) / 1000, fraction = std::abs(value) % 1000;
    switch (draw_.weighted({most > 10'000 ? 8 : 1, 4, 1, 1})) {
      case 0: return fmt::format("{}{}", sign, whole);
      case 1:
        return fmt::format("{}{}.{:03}", sign, whole > 0 || draw_.chance(0.5) ? std::to_string(whole) : "", fraction);
      case 2: return fmt::format("{}{}e-3", sign, std::abs(value));
      default: return fmt::format("{}0.{:07}e{}4", sign, std::abs(value), draw_.pick({"", "+"}));
    }
  }

  // One that is clamped, whatever its size.
  Tokens channel(bool percentage, int full) {
    const int most = percentage ? 100'000 : full * 1000;
    const std::string digits = draw_.chance(0.08) ? draw_.pick({"1e999", "-1e999", "1e-999", "1e40", "-0"})
                                                  : number(-most / 10, most + most / 10);
    return {digits, percentage ? "%" : ""};
  }

  Tokens hue() {
    const auto [unit, circle] = draw_.pick<std::pair<const char*, int>>(
        {{"", 360'000}, {"deg", 360'000}, {"grad", 400'000}, {"rad", 6283}, {"turn", 1000}});
    return {number(-2 * circle, 3 * circle), word(unit)};
  }

  Tokens function() {
    const std::string name = draw_.pick({"rgb", "rgba", "hsl", "hsla", "hwb"});
    const bool commas = draw_.chance(name == "hwb" ? 0.1 : 0.5), percentages = draw_.chance(0.4);
    Tokens tokens{word(name), "(", gap()};
    const auto add = [&](const Tokens& value) {
      const Tokens chosen = draw_.chance(commas ? 0.01 : 0.08) ? Tokens{word("none")} : value;
      tokens.insert(tokens.end(), chosen.begin(), chosen.end());
      tokens.push_back(gap());
    };
    for (int index = 0; index < 3; ++index) {
      if (index > 0) tokens.insert(tokens.end(), {commas ? "," : " ", gap()});
      if (name[0] == 'r') {
        add(channel(percentages != draw_.chance(0.08), 255));
      } else {
        add(index == 0 ? hue() : Tokens{number(0, 100'000), draw_.chance(commas ? 0.08 : 0.3) ? "" : "%"});
      }
    }
    draw_.maybe(0.5, [&] {
      tokens.insert(tokens.end(), {commas ? "," : "/", gap()});
      add(channel(draw_.chance(0.4), 1));
    });
    if (!draw_.chance(0.1)) tokens.emplace_back(")");
    return tokens;
  }

  // Drops, replaces or adds one token. None makes a number that the spec leaves open, and some leave the color valid.
  void spoil(Tokens& tokens) {
    std::erase(tokens, "");
    const auto at = tokens.begin() + draw_.integer(0, static_cast<int>(tokens.size()) - 1);
    const int kind = draw_.weighted({2, 2, 3});
    const std::string other =
        kind == 0 ? "" : draw_.pick({" ",   ",",  "/",   "%",      ")",   "(",   ";", "#",  ". ",     ".e0",   "e ",
                                     "deg", "px", " 7 ", " none ", "+-1", "0x1", "_", "\v", "\u00a0", "\uff11"});
    *at = kind == 2 ? *at + other : other;
  }

  Draw& draw_;
  bool lockstep_;
};

// The likeliest first. A shrunk case has one color left.
std::vector<std::string> rules_for(std::string text, Level level) {
  std::ranges::transform(text, text.begin(), [](char letter) { return static_cast<char>(letter | 32); });
  std::vector<std::string> rules;
  if (level == Level::lockstep) rules.emplace_back("render.lockstep.css");
  for (const auto& [part, rule] : {std::pair{"rgb", "color.rgb"},
                                   {"hsl", "color.hsl"},
                                   {"hwb", "color.hwb"},
                                   {"hsl", "color.hue"},
                                   {"hwb", "color.hue"},
                                   {"#", "color.hex"},
                                   {"(", "color.syntax"}}) {
    if (text.find(part) != std::string::npos) rules.push_back(std::string("render.") + rule);
  }
  if (rules.empty()) rules.emplace_back("render.color.named");
  rules.emplace_back("render.context.ignored");
  return rules;
}

// Each color fills a pixel of its own, which shows the old fill if the text is ignored.
void spell_colors(Draw& draw, Case& test) {
  test.given = object({{"view", list({colors_a_case, 1})}});
  test.add("frameBegin");
  Speller speller(draw, test.level);
  int x = 0;
  std::string text;
  draw.repeat(1, colors_a_case, [&] {
    test.add("glow.set", {"fillStyle", old_fill});
    test.add("glow.set", {"fillStyle", text = speller.color()});
    test.add("glow.fillRect", {x++, 0, 1, 1});
  });
  test.add("read", {"glow"}).rules = rules_for(text, test.level);
}

const std::vector<std::string> parts{"#", "rgb", "hsl", "hwb", "turn", "grad", "none", "e999"};

void name_branches(Trial& trial) {
  const Picture row = picture_from(trial.result(trial.size() - 1));
  for (std::size_t step = 2, at = 0; step + 1 < trial.size() && at < row.rgba.size(); step += 3, at += 4) {
    const std::string& text = trial.args(step).text(1);
    const bool ignored = std::equal(std::begin(old_pixel), std::end(old_pixel), &row.rgba[at]);
    trial.reached("ignored", ignored);
    for (const std::string& part : parts) trial.reached(part, !ignored && text.find(part) != std::string::npos);
    if (trial.test.level != Level::lockstep) continue;
    trial.reached("a comment", !ignored && text.find("/*") != std::string::npos);
    trial.reached("an escape", !ignored && text.find('\\') != std::string::npos);
  }
}

Property spelling(std::string id, std::vector<std::string> rules, Level level, std::vector<std::string> branches) {
  branches.insert(branches.end(), parts.begin(), parts.end());
  return {.id = std::move(id),
          .rules = std::move(rules),
          .level = level,
          .generate = spell_colors,
          .oracle = name_branches,
          .against_reference = true,
          .branches = std::move(branches),
          .runs = 150};
}

}  // namespace

std::vector<Property> spellings() {
  return {spelling("render/colors-are-css",
                   {"render.color.syntax", "render.color.rgb", "render.color.hue", "render.color.hsl",
                    "render.color.hwb", "render.color.hex", "render.color.named", "render.context.ignored"},
                   Level::must, {"ignored"}),
          spelling("render/colors-take-comments-and-escapes", {"render.lockstep.css"}, Level::lockstep,
                   {"ignored", "a comment", "an escape"})};
}

}  // namespace tycho::conformance::render
