#include "tools/play/floor_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tools/map/floor_words.hpp"

namespace tycho::play {
namespace {

using floor::HallPoint;

constexpr int bay_columns = 3;
constexpr int least_width = floor::bays * bay_columns + 4, least_height = 18;
constexpr int hallway_row = 4, list_row = 10, footer_rows = 5;
constexpr Style faint{.dim = true}, strong{.bold = true};

const floor::Junction* junction_at(const floor::Floor& floor, HallPoint point) {
  const std::optional<int> index = floor.junction_at(point);
  return index ? &floor.junction(*index) : nullptr;
}

std::string place_words(const floor::Floor& floor, HallPoint point) {
  const floor::Junction* junction = junction_at(floor, point);
  if (junction == nullptr) return point.is_end() ? "dead end" : "hallway";
  return junction->hub ? "hub (" + map::hub_words(*junction->hub) + ")" : map::label_words(junction->label());
}

void draw_point(Terminal& terminal, int x, const FloorScene& scene, HallPoint point) {
  const floor::Junction* junction = junction_at(scene.plan.floor, point);
  if (point == scene.visitor.at()) {
    terminal.text(x, hallway_row, "@", {Colour::yellow, true, false, scene.visitor.is_riding()});
  } else if (junction != nullptr && junction->hub) {
    terminal.text(x, hallway_row, std::string(1, map::hub_letter(*junction->hub)),
                  {Colour::magenta, true, false, true});
  } else if (junction != nullptr) {
    terminal.text(x, hallway_row, "┼", {Colour::cyan, true});
  } else {
    terminal.text(x, hallway_row, point.along == 0 ? "├" : point.is_end() ? "┤" : "─");
  }
}

void draw_hallway(Terminal& terminal, const FloorScene& scene) {
  const HallPoint at = scene.visitor.at();
  const auto column = [](int along) { return 2 + along * bay_columns; };
  terminal.text(1, hallway_row - 2, fmt::format("Hallway {}", at.hallway), strong);
  terminal.text(20, hallway_row - 2, "┼ junction  H hub  S stairs  E elevator", faint);
  for (int along = 0; along <= floor::bays; ++along) {
    if (along < floor::bays) terminal.text(column(along) + 1, hallway_row, "──");
    draw_point(terminal, column(along), scene, {at.hallway, along});
  }
  std::set<int> doors;
  for (const int room : scene.plan.rooms[at.hallway]) {
    const int bay = floor::bay_of(room);
    const bool is_near = bay == at.along || bay + 1 == at.along;
    terminal.text(column(bay) + 1, hallway_row + (room % 2 == 0 ? -1 : 1), "[]", {.dim = !is_near});
    if (is_near) doors.insert(room);
  }

  const floor::Junction* junction = junction_at(scene.plan.floor, at);
  const bool is_hub = junction != nullptr && junction->hub;
  std::string here = fmt::format("HallPoint {}: {}", at.along, place_words(scene.plan.floor, at));
  if (is_hub) {
    doors.insert(junction->hub->rooms.begin(), junction->hub->rooms.end());
    here += ", " + map::label_words(junction->label());
  }
  terminal.text(1, hallway_row + 2, here, {is_hub ? Colour::magenta : Colour::plain});
  int x = doors.empty() ? 1 : terminal.text(1, hallway_row + 3, "Rooms", faint);
  for (const int room : doors) x = terminal.text(x + 1, hallway_row + 3, std::to_string(room), faint);
}

std::vector<std::string> exit_lines(const FloorScene& scene) {
  std::vector<std::string> lines;
  for (const floor::Arm arm : scene.visitor.exits()) {
    const HallPoint next = next_landmark(scene.plan.floor, arm);
    const int length = std::abs(next.along - arm.from.along);
    const bool is_avoided = std::ranges::count(scene.visitor.constraints().avoid, arm.from.hallway) > 0;
    lines.push_back(fmt::format("hallway {:>2} {} {:>7}: {}{}", arm.from.hallway, arm.step > 0 ? "→" : "←",
                                length == 1 ? "1 bay" : std::to_string(length) + " bays",
                                place_words(scene.plan.floor, next), is_avoided ? "; avoided" : ""));
  }
  return lines;
}

std::vector<std::string> destination_lines(const FloorScene& scene) {
  std::vector<std::string> lines;
  for (const int index : scene.visitor.destinations()) {
    const HallPoint point = std::ranges::min(scene.plan.floor.junction(index).points);
    lines.push_back(fmt::format("hallway {:>2}: {}", point.hallway, place_words(scene.plan.floor, point)));
  }
  return lines;
}

// Scrolls to keep the chosen line in sight.
void draw_list(Terminal& terminal, const FloorScene& scene) {
  const std::vector<std::string> lines = scene.choosing_hub ? destination_lines(scene) : exit_lines(scene);
  const int count = static_cast<int>(lines.size()), rows = terminal.height() - footer_rows - list_row;
  const int first = std::max(0, scene.chosen - rows + 1);
  const int after = terminal.text(1, list_row - 1, scene.choosing_hub ? "Hub transport to" : "Exits", strong);
  if (count > rows) terminal.text(after, list_row - 1, fmt::format(" ({} of {})", scene.chosen + 1, count), faint);
  for (int index = first; index < std::min(count, first + rows); ++index) {
    const bool is_chosen = index == scene.chosen && !scene.visitor.is_riding();
    terminal.text(1, list_row + index - first, (is_chosen ? "> " : "  ") + lines[index], {.bold = is_chosen});
  }
}

std::string tube_words(const FloorVisit& visit, const floor::Visitor& visitor) {
  if (!visit.has_tube) return "Tube: locked";
  constexpr std::array stops{"when told", "at hubs", "at junctions"};
  const floor::Constraints& constraints = visitor.constraints();
  std::string words = fmt::format("{}: speed {}, stops {}", visitor.is_riding() ? "Riding the tube" : "Tube",
                                  visitor.speed(), stops[static_cast<std::size_t>(constraints.stop_at)]);
  if (!constraints.avoid.empty()) words += ", avoids";
  for (const int hallway : constraints.avoid) words += " " + std::to_string(hallway);
  return words;
}

void draw_footer(Terminal& terminal, const FloorVisit& visit, const FloorScene& scene) {
  const int top = terminal.height() - footer_rows;
  const std::vector<std::string> news = wrap(sentence(scene.news), terminal.width() - 2);
  for (int line = 0; line < std::min<int>(2, std::ssize(news)); ++line)
    terminal.text(1, top + line, news[line], {Colour::yellow});
  terminal.text(1, top + 2, tube_words(visit, scene.visitor), {Colour::cyan});
  const char* moves = "←→ step  ↑↓ choose  Enter follow  <> up, down a floor  Q leave";
  if (scene.choosing_hub) moves = "↑↓ choose  Enter go  Esc stay";
  if (scene.visitor.is_riding()) moves = "Space stop  Q leave";
  terminal.text(1, top + 3, moves, faint);
  terminal.text(1, top + 4, "T tube  +- speed  A avoid  C where it stops  H hub transport", faint);
}

}  // namespace

HallPoint next_landmark(const floor::Floor& floor, floor::Arm arm) {
  while (!arm.to().is_end() && !floor.junction_at(arm.to())) arm.from = arm.to();
  return arm.to();
}

void draw_floor(Terminal& terminal, const FloorVisit& visit, const FloorScene& scene) {
  terminal.clear();
  if (terminal.width() < least_width || terminal.height() < least_height) {
    int row = 0;
    const std::string plea = fmt::format("A floor needs {} by {}: enlarge the terminal.", least_width, least_height);
    for (const std::string& line : wrap(plea, terminal.width())) terminal.text(0, row++, line);
    return;
  }
  const int after =
      terminal.text(1, 0, fmt::format("{}, floor {} of {}", visit.address, scene.storey + 1, visit.floors), strong);
  terminal.text(after + 2, 0, fmt::format("{}:{:02}", scene.seconds() / 60, scene.seconds() % 60));
  draw_hallway(terminal, scene);
  draw_list(terminal, scene);
  draw_footer(terminal, visit, scene);
}

}  // namespace tycho::play
