#include "conformance/modules/city/generators.hpp"

#include <algorithm>

#include "conformance/modules/city/streets.hpp"

namespace tycho::conformance::city_draws {
namespace {

using city_model::Place;
using city_model::Town;

Place block(Draw& draw, const Town& town) {
  const int spacing = draw.pick({1, 1, 1, 5, 25, 25});
  const auto along = [&] {
    const int last = town.size - 1, centre = spacing / 2;
    if (spacing > 1 && centre <= last) return centre + spacing * draw.integer(0, (last - centre) / spacing);
    const int where = draw.weighted({1, 1, 2});
    return where == 0 ? 0 : where == 1 ? last : draw.integer(0, last);
  };
  return {along(), along()};
}

int building_number(Draw& draw) {
  const int quadrant = draw.integer(0, 3);
  return 25 * quadrant + (draw.chance(0.6) ? draw.pick({0, 6, 11, 12, 12, 13, 18, 24}) : draw.integer(0, 24));
}

// Each is a text, and one that some library's case folding, digits, spaces or trimming take for it.
void spoil(Draw& draw, std::string& text) {
  static const std::vector<std::pair<std::string, std::string>> lookalikes{
      {" ", "  "},     {" ", "\t"},     {" ", "\u00a0"}, {" ", ".0 "},    {" ", "e0 "},    {"0", "_0"},
      {"1", "\u0661"}, {"1", "\uff11"}, {"k", "\u212a"}, {"K", "\u212a"}, {"S", "\u017f"}, {"s", "\u017f"},
      {"i", "\u0131"}, {"I", "\u0130"}, {"e", "\u00e9"}, {"A", "\u0410"}};
  if (draw.chance(0.3)) {
    text = draw.chance(0.5) ? draw.pick({"0", "+", " ", "\ufeff"}) + text : text + draw.pick({"\n", " ", "s", "\r\n"});
    return;
  }
  const auto [plain, other] = draw.pick(lookalikes);
  if (const std::size_t at = text.find(plain); at != std::string::npos) text.replace(at, plain.size(), other);
}

}  // namespace

Value given(Draw& draw, int largest) {
  Value made = object({{"seed", draw.seed()}});
  const int size =
      std::min(largest, draw.chance(0.5) ? draw.pick({2, 3, 8, 12, 13, 37, 38, 63, 100}) : draw.integer(2, 5));
  if (size < 100 || draw.chance(0.5)) made.set("size", size);
  return made;
}

Place any_position(Draw& draw, const Town& town) {
  Place spot = block(draw, town);
  spot.number = building_number(draw);
  if (draw.chance(0.05)) (draw.chance(0.5) ? spot.x : spot.y) = draw.pick({-1, town.size});
  if (draw.chance(0.03)) spot.number = draw.pick({-1, 100, 101});
  return spot;
}

Place building(Draw& draw, const Town& town) {
  Place spot = block(draw, town);
  spot.number = building_number(draw);
  while (!town.has(spot)) spot.number = (spot.number + 25) % 100;
  return spot;
}

Place place(Draw& draw, const Town& town) {
  const Place near = building(draw, town);
  const int kind = draw.weighted({4, 2, 4, 3, 1, 1});
  if (kind == 0) return near;
  const Place interchange = draw.chance(0.5) ? Place{near.x, near.y, Place::building, 56, 'h'}
                                             : Place{near.x, near.y, Place::building, 68, 'v'};
  if (kind == 5) return town.has(interchange) ? interchange : near;
  if (kind == 4) return {town.size / 2, 0, draw.chance(0.5) ? Place::core : Place::station};
  std::vector<Place> spots = town.places_in(near.x, near.y);
  std::erase_if(spots, [&](const Place& spot) {
    return kind == 3 ? spot.track == 0 : spot.kind != (kind == 1 ? Place::station : Place::helipad);
  });
  return spots.empty() ? near : draw.pick(spots);
}

Value levels(Draw& draw) {
  Value made = object();
  const double share = draw.pick({0.3, 0.7, 0.95});
  for (const char* transport : city_model::lockable) {
    draw.maybe(share,
               [&] { made.set(transport, draw.chance(0.1) ? 0 : draw.integer(1, city_model::top_level(transport))); });
  }
  return made;
}

const char* direction(Draw& draw) { return city_model::directions[draw.integer(0, 3)]; }

std::string address_text(Draw& draw, const Town& town) {
  const int block = draw.chance(0.4) ? draw.pick({0, town.size - 1, town.size}) : draw.integer(0, town.size - 1);
  std::string text = std::to_string(100 * block + draw.integer(0, 53)) + " ";
  text += draw.pick(city_judges::street_names(draw.chance(0.5) ? city_judges::vertical : city_judges::horizontal));
  const int capitals = draw.weighted({2, 1, 1});
  for (char& letter : text) {
    if (capitals == 1 && letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
    if (capitals == 2 && letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  draw.maybe(0.3, [&] { spoil(draw, text); });
  return text;
}

}  // namespace tycho::conformance::city_draws
