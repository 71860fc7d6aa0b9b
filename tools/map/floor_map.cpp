#include "tools/map/floor_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "conformance/runner/report/text.hpp"
#include "tools/map/floor_words.hpp"

namespace tycho::map {
namespace {

using conformance::counted;
using floor::Label;

constexpr double margin = 40, key_width = 270, least_height = 560, longest_side = 4000;
constexpr Ink paper{0xFBFAF6}, black{0x22252A}, white{0xFFFFFF}, grey{0x6B7078};
constexpr std::array<std::uint32_t, 10> hallway_colours{0x3B73B9, 0xD9822B, 0x3E9651, 0xC94F4F, 0x8462B5,
                                                        0x8C6248, 0xCF6BAE, 0x5F7A8A, 0x9C9A1E, 0x21A0AE};
// In the order of Label.
constexpr std::array label_marks{"L", "S", "I", "B", "SB", "IB", "X", "O"};

Ink hallway_ink(int hallway, double opacity = 1) {
  return {hallway_colours[hallway % hallway_colours.size()], opacity};
}

Ink hub_ink(const floor::Hub& hub) {
  return {hub.elevators > 0 ? 0xB3202CU : hub.staircases > 0 ? 0x14663AU : 0x4A4F58U};
}

// Never 0, so that it can divide.
double distance(Point a, Point b) { return std::max(std::hypot(a.x - b.x, a.y - b.y), 1e-9); }

// From the middle of a bay: `ahead` pixels along it, and `aside` across it.
Point by_bay(Point from, Point to, double ahead, double aside) {
  const double dx = to.x - from.x, dy = to.y - from.y, length = distance(from, to);
  return {(from.x + to.x) / 2 + (dx * ahead + dy * aside) / length,
          (from.y + to.y) / 2 + (dy * ahead - dx * aside) / length};
}

void draw_room(Sheet& sheet, Point from, Point to, int side, Ink ink) {
  const double near = side * 3.5, far = side * 8.5;
  sheet.polygon({by_bay(from, to, -3.5, near), by_bay(from, to, 3.5, near), by_bay(from, to, 3.5, far),
                 by_bay(from, to, -3.5, far)},
                ink);
}

void draw_dead_end(Sheet& sheet, Point end, Point before) {
  const Point beyond{2 * end.x - before.x, 2 * end.y - before.y};
  sheet.line(by_bay(before, beyond, 0, -7), by_bay(before, beyond, 0, 7), {black, 3});
}

void draw_junction(Sheet& sheet, Point at, Label label) {
  sheet.disc(at, 9, white);
  sheet.ring(at, 9, {black, 1.5});
  sheet.text(at, label_marks[static_cast<std::size_t>(label)], {black, 10, Align::centre, true});
}

void draw_hub(Sheet& sheet, Point at, const floor::Hub& hub, Label label) {
  const Point corner{at.x - 15, at.y - 15};
  sheet.rectangle(corner, 30, 30, hub_ink(hub));
  sheet.frame(corner, 30, 30, {white, 1.5});
  sheet.text({at.x, at.y - 6}, fmt::format("{}{}", hub_letter(hub), hub.rooms.size()),
             {white, 11, Align::centre, true});
  sheet.text({at.x, at.y + 7}, label_marks[static_cast<std::size_t>(label)], {white, 10, Align::centre});
}

// A pale edge makes a hallway pass over another where the two do not meet.
void draw_hallway(Sheet& sheet, const floor::Plan& plan, int hallway, const std::vector<Point>& points) {
  sheet.path(points, {paper, 9});
  sheet.path(points, {hallway_ink(hallway), 4});
  for (const int room : plan.rooms[hallway]) {
    const int bay = floor::bay_of(room);
    draw_room(sheet, points[bay], points[bay + 1], room % 2 == 0 ? 1 : -1, hallway_ink(hallway, 0.45));
  }
  if (!plan.floor.junction_at({hallway, 0})) draw_dead_end(sheet, points[0], points[1]);
  if (!plan.floor.junction_at({hallway, floor::bays})) draw_dead_end(sheet, points.back(), points[floor::bays - 1]);
}

// On its middle point that is clearest of other hallways, where the number cannot be taken for a junction.
void draw_number(Sheet& sheet, const Layout& layout, int hallway) {
  const auto clearance = [&](Point point) {
    double least = std::min(distance(point, layout[hallway].front()), distance(point, layout[hallway].back()));
    for (int other = 0; other < std::ssize(layout); ++other) {
      if (other == hallway) continue;
      for (const Point near : layout[other]) least = std::min(least, distance(point, near));
    }
    return least;
  };
  const Point at = *std::ranges::max_element(layout[hallway], {}, clearance);
  sheet.disc(at, 8.5, hallway_ink(hallway));
  sheet.text(at, std::to_string(hallway), {white, 10, Align::centre, true});
}

// A mark is wider than a bay, so junctions that would hide each other are pushed apart.
void separate_marks(Layout& layout, const floor::Floor& floor) {
  const auto centre = [&](const floor::Junction& of) { return layout[of.points[0].hallway][of.points[0].along]; };
  const auto reach = [](const floor::Junction& of) { return of.hub ? 21.0 : 11.0; };
  for (int round = 0; round < 12; ++round) {
    for (const floor::Junction& moved : floor.junctions()) {
      for (const floor::Junction& other : floor.junctions()) {
        const Point at = centre(moved), away = centre(other);
        const double share = ((reach(moved) + reach(other)) / distance(at, away) - 1) / 2;
        if (&moved == &other || share <= 0) continue;
        for (const floor::HallPoint point : moved.points)
          layout[point.hallway][point.along] = {at.x + (at.x - away.x) * share, at.y + (at.y - away.y) * share};
      }
    }
  }
}

void draw_key(Sheet& sheet, const floor::Plan& plan, const std::string& title) {
  const std::vector<floor::Junction>& junctions = plan.floor.junctions();
  sheet.rectangle({}, key_width, sheet.height(), {0xEFEDE5});
  sheet.text({16, 26}, title, {black, 14, Align::left, true});
  sheet.text({16, 48},
             fmt::format("{} hallways, {} rooms", plan.floor.hallways(), plan.floor.hallways() * floor::hallway_rooms),
             {grey, 12});
  Point at{34, 60};
  const auto entry = [&](double gap, const std::string& words) {
    at.y += gap;
    sheet.text({at.x + 28, at.y}, words, {black, 12});
    return at;
  };
  const Point sample = entry(26, "hallway, with its rooms");
  const Point left{sample.x - 16, sample.y}, right{sample.x + 16, sample.y};
  sheet.line(left, right, {hallway_ink(0), 4});
  for (const int side : {-1, 1}) draw_room(sheet, left, right, side, hallway_ink(0, 0.45));
  const Point end = entry(26, "dead end");
  draw_dead_end(sheet, end, {end.x - 1, end.y});
  for (std::size_t index = 0; index < label_marks.size(); ++index) {
    const auto label = static_cast<Label>(index);
    const auto count = std::ranges::count(junctions, label, &floor::Junction::label);
    draw_junction(sheet, entry(26, fmt::format("{}: {}", label_words(label), count)), label);
  }
  const std::vector<int> five(5);
  draw_hub(sheet, entry(40, "hub of 5 rooms, at a split"), {0, 0, five}, Label::split);
  draw_hub(sheet, entry(36, "with a staircase"), {1, 0, five}, Label::split);
  draw_hub(sheet, entry(36, "with an elevator (B: both)"), {0, 1, five}, Label::split);
  sheet.text({16, at.y + 40}, "Hallways meet only at a mark.", {grey, 12});
}

std::string dot_node(const floor::Floor& floor, floor::HallPoint point) {
  const std::optional<int> junction = floor.junction_at(point);
  return junction ? fmt::format("j{}", *junction) : fmt::format("end{}_{}", point.hallway, point.along);
}

std::string dot_hallway(const floor::Plan& plan, int hallway) {
  std::string dot;
  for (int from = 0, along = 0; along <= floor::bays; ++along) {
    const floor::HallPoint point{hallway, along};
    if (!plan.floor.junction_at(point)) {
      if (!point.is_end()) continue;
      dot += fmt::format("  {} [shape=point, width=0.12];\n", dot_node(plan.floor, point));
    }
    if (along == 0) continue;
    const auto rooms = std::ranges::count_if(
        plan.rooms[hallway], [&](int room) { return floor::bay_of(room) >= from && floor::bay_of(room) < along; });
    dot += fmt::format("  {} -- {} [label=\"{}: {}\", color=\"#{:06X}\"];\n", dot_node(plan.floor, {hallway, from}),
                       dot_node(plan.floor, point), hallway, counted(rooms, "room"), hallway_ink(hallway).rgb);
    from = along;
  }
  return dot;
}

}  // namespace

Sheet floor_sheet(const floor::Plan& plan, const std::string& title) {
  Layout layout = lay_out(plan.floor);
  Point extent;
  for (const std::vector<Point>& points : layout) {
    for (const Point point : points) extent = {std::max(extent.x, point.x), std::max(extent.y, point.y)};
  }
  // A floor with many shortcuts is drawn as a knot, and needs more pixels to a bay than one that sprawls.
  const double bays_across = std::max(extent.x, extent.y);
  const double roomy = 300 * std::sqrt(plan.floor.hallways()) / bays_across;
  const double scale = std::min(std::max(roomy, 17.0), longest_side / bays_across);
  for (std::vector<Point>& points : layout) {
    for (Point& point : points) point = {key_width + margin + point.x * scale, margin + point.y * scale};
  }
  separate_marks(layout, plan.floor);

  Sheet sheet(static_cast<int>(key_width + 2 * margin + extent.x * scale),
              static_cast<int>(std::max(least_height, 2 * margin + extent.y * scale)), paper);
  for (int hallway = 0; hallway < plan.floor.hallways(); ++hallway) draw_hallway(sheet, plan, hallway, layout[hallway]);
  for (int hallway = 0; hallway < plan.floor.hallways(); ++hallway) draw_number(sheet, layout, hallway);
  for (const floor::Junction& junction : plan.floor.junctions()) {
    const Point at = layout[junction.points[0].hallway][junction.points[0].along];
    const Label label = junction.label();
    junction.hub ? draw_hub(sheet, at, *junction.hub, label) : draw_junction(sheet, at, label);
  }
  draw_key(sheet, plan, title);
  return sheet;
}

std::string floor_dot(const floor::Plan& plan) {
  std::string dot =
      "graph floor {\n  node [fontname=\"sans-serif\", fontsize=11];\n"
      "  edge [fontname=\"sans-serif\", fontsize=9, penwidth=2];\n";
  for (int index = 0; index < std::ssize(plan.floor.junctions()); ++index) {
    const floor::Junction& junction = plan.floor.junction(index);
    dot += fmt::format("  j{} [label=\"{}", index, label_words(junction.label()));
    dot += junction.hub ? fmt::format("\\n{}\", shape=box, style=filled, fontcolor=white, fillcolor=\"#{:06X}\"];\n",
                                      hub_words(*junction.hub), hub_ink(*junction.hub).rgb)
                        : "\"];\n";
  }
  for (int hallway = 0; hallway < plan.floor.hallways(); ++hallway) dot += dot_hallway(plan, hallway);
  return dot + "}\n";
}

}  // namespace tycho::map
