#include "tools/map/city_words.hpp"

#include <fmt/format.h>

#include <charconv>
#include <vector>

#include "tycho/city/address.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::map {
namespace {

constexpr std::pair<std::string_view, int> named_spots[] = {
    {"station", city::station_spot}, {"helipad", city::helipad_spot}, {"core", city::core_spot}};

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(trimmed(text.substr(0, at)));
    text.remove_prefix(at + 1);
  }
  parts.push_back(trimmed(text));
  return parts;
}

int read_number(std::string_view text, const char* what) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    throw Refusal(fmt::format("\"{}\" is not {}", text, what));
  return number;
}

}  // namespace

city::Place read_place(const city::City& town, std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() == 1) return parts[0] == "core" ? city::core_station(town) : city::locate(town, parts[0]);
  if (parts.size() != 3) throw Refusal(fmt::format("a place is an address or X,Y,BUILDING, not \"{}\"", text));

  const int x = read_number(parts[0], "a block's x"), y = read_number(parts[1], "a block's y");
  for (const auto& [word, spot] : named_spots) {
    if (parts[2] != word) continue;
    const city::Place place(x, y, spot);
    city::require(town, place);
    return place;
  }
  const city::Position position{x, y, read_number(parts[2], "a building's number, station, helipad or core")};
  city::require(town, position);
  return position;
}

city::Levels read_levels(std::string_view text) {
  if (text == "all" || text == "none") return city::Levels::all(text == "all" ? 1 : 0);
  city::Levels levels;
  for (const std::string_view entry : split(text, ',')) {
    const std::size_t equals = entry.find('=');
    const int level = equals == std::string_view::npos ? 1 : read_number(trimmed(entry.substr(equals + 1)), "a level");
    levels.set(city::transport_named(trimmed(entry.substr(0, equals))), level);
  }
  return levels;
}

std::pair<int, int> read_district(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2) throw Refusal(fmt::format("a district is LATITUDE,LONGITUDE, not \"{}\"", text));
  return {read_number(parts[0], "a latitude"), read_number(parts[1], "a longitude")};
}

std::vector<Stage> stages(const city::Journey& journey) {
  std::vector<Stage> found;
  city::Place at = journey.from;
  for (const city::Ride& leg : journey.legs) {
    const city::Transport by = leg.by == city::Transport::cross ? city::Transport::walk : leg.by;
    if (found.empty() || found.back().by != by) found.push_back({by, at, at, 0});
    at = found.back().to = leg.to;
    found.back().time += leg.time;
  }
  return found;
}

std::string duration_text(std::int64_t seconds) {
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds >= 3600) return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? fmt::format("{} min", seconds / 60)
                           : fmt::format("{} min {} s", seconds / 60, seconds % 60);
}

std::string ride_text(const city::City& town, city::Transport by, city::Place to, int time) {
  return fmt::format("{} to {} ({})", city::name(by), city::describe(town, to), duration_text(time));
}

}  // namespace tycho::map
