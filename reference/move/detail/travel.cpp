#include "tycho/move/detail/travel.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace tycho::move {
namespace {

using collide::Box;
using collide::Point;
using collide::Way;

// A way holds a falling body from this far off.
constexpr double way_reach = 0.5;

Point place_of(const Body& body) { return {body.x, body.y}; }

// The body is over the ways that are no higher than this.
double foot_line_of(const Body& body) { return body.y - (body.ground ? way_reach : hair); }

// [move.mend.which] The top of the slopes that a body with this foot line runs into between two x, or infinity.
double crest(std::vector<Way> ways, double from, double foot_line, double to) {
  double top = std::numeric_limits<double>::infinity();
  if (ways.empty()) return top;
  std::vector<Point> waiting{{from, foot_line}};  // Each with the body's foot line in place of its y.
  while (!waiting.empty()) {
    const Point start = waiting.back();
    waiting.pop_back();
    for (auto way = ways.begin(); way != ways.end();) {
      const double entry = std::max(way->x0, std::min(start.x, way->x1));
      const double exit = std::max(way->x0, std::min(to, way->x1)), height = collide::height_of(*way, exit);
      if (collide::height_of(*way, entry) >= start.y && height < start.y) {
        top = std::min(top, height);
        waiting.push_back({exit, height - hair});
        way = ways.erase(way);
      } else {
        ++way;
      }
    }
  }
  return top;
}

struct Travel {
  const Hull& hull;
  const PlatformOptions& options;
  Body& body;
  double dt;

  void run(bool dropped) {
    const double start_x = body.x;
    double aim = body.x + body.vx * dt;  // [move.across.aim]
    if (const std::optional<Box> solid = hull.blocked(place_of(body))) {
      const std::optional<Point> out = escape_point(*solid, dropped);
      if (!out) {
        body.vx = body.vy = 0;
        return;
      }
      aim = leave_for(*out, aim);
    }

    const Body start = body;
    if (!go(start_x, aim)) {  // [move.mend.headroom]
      body = start;
      body.vx = 0;
      if (!go(start_x, body.x)) stand_at(body, start.y);
    }
    body.walked += std::abs(body.x - start_x);
  }

  std::optional<Point> escape_point(const Box& solid, bool dropped) const {
    // [move.mend.drop] The nearest escape point would be back up.
    if (dropped && (solid.x1 <= body.x || solid.x0 >= body.x)) {
      const Point beside{solid.x1 <= body.x ? solid.x1 + hull.w / 2 : solid.x0 - hull.w / 2, body.y};
      if (!hull.blocked(beside)) return beside;
    }
    return hull.escape_point(place_of(body));
  }

  // [move.mend.leave] Answers where the body aims from there.
  double leave_for(Point out, double aim) {
    const double start_x = body.x;
    body.x = out.x;
    body.y = out.y;
    if (out.x == start_x) return aim;
    const bool rightward = out.x > start_x;
    if ((rightward ? aim > start_x : aim < start_x) && !hull.blocked({aim, body.y})) return aim;
    const double apart = rightward ? out.x + hair : out.x - hair;
    if (!hull.blocked({apart, body.y})) body.x = apart;
    body.vx = 0;
    return body.x;
  }

  // False when the body belongs on a way, and has no room there.
  bool go(double start_x, double aim) {
    const double foot_line = foot_line_of(body);
    move_across(aim);
    follow_stairs();
    move_up_or_down();

    // [move.mend.way]
    const std::optional<double> height = way_fallen_through(start_x, foot_line);
    if (!height) return true;
    if (hull.swept(place_of(body), {body.x, *height})) return false;
    stand_at(body, *height);
    return true;
  }

  // [move.across.ledge] [move.mend.across]
  bool step_up(double aim) {
    if (!body.ground) return false;
    for (double lift = options.step_min; lift <= options.step_max; ++lift) {
      const Point raised{body.x, body.y - lift}, end{aim, raised.y};
      if (hull.blocked(end) || hull.passes(place_of(body), raised) || hull.passes(raised, end)) continue;
      body.y = end.y;
      return true;
    }
    return false;
  }

  void move_across(double aim) {
    const Point from = place_of(body);
    Point to{aim, body.y};
    const std::optional<Box> wall = hull.blocked(to);
    if ((wall || hull.passes(from, to)) && !step_up(aim)) {
      const Heading heading = body.vx > 0 ? Heading::right : Heading::left;
      if (wall) to = hull.stopped_by(*wall, to, heading);  // [move.across.wall]
      if (hull.blocked(to)) to = from;
      if (hull.passes(from, to)) to = hull.first_stop(from, to, heading);  // [move.mend.across]
      body.vx = 0;
    }
    body.x = to.x;
  }

  // [move.stairs.follow] [move.mend.follow]
  void follow_stairs() {
    if (!body.ground || body.vy < 0 || body.drop != 0) return;
    const std::optional<double> height = hull.space.way(body.x, body.y - options.follow, body.y + options.follow);
    if (!height) return;
    const Point to{body.x, *height};
    if (!hull.blocked(to) && !hull.passes(place_of(body), to)) body.y = to.y;
  }

  // The height at which the first rule of phase 10 stops a body that aims for this place.
  std::optional<double> vertical_stop(Point aim, Heading heading) const {
    // [move.vertical.ceiling] [move.vertical.floor]
    if (const std::optional<Box> solid = hull.blocked(aim)) return hull.stopped_by(*solid, aim, heading).y;
    if (heading == Heading::up || body.drop != 0) return std::nullopt;
    return hull.space.way(body.x, body.y - way_reach, aim.y + way_reach);  // [move.vertical.way]
  }

  void move_up_or_down() {
    const Heading heading = body.vy < 0 ? Heading::up : Heading::down;
    const Point from = place_of(body), aim{body.x, body.y + body.vy * dt};
    const std::optional<double> stop = vertical_stop(aim, heading);
    const Point to{body.x, stop.value_or(aim.y)};  // [move.vertical.free]
    // [move.mend.vertical] The start is unblocked, and so is an aim at which nothing stopped the body.
    const bool may_meet = stop ? to != from : hull.passes(from, to);
    body.y = may_meet ? hull.first_stop(from, to, heading).y : to.y;
    const bool stopped = stop || body.y != to.y;
    if (stopped) body.vy = 0;
    body.ground = stopped && heading == Heading::down;
  }

  // [move.mend.which] The height of a way that the body was over, and is now under.
  std::optional<double> way_fallen_through(double start_x, double start_line) const {
    if (body.drop != 0) return std::nullopt;
    const double top = crest(hull.space.slopes_between(start_x, body.x), start_x, start_line, body.x);
    const double highest = std::min(start_line, top - hair), foot_line = foot_line_of(body);
    if (foot_line <= highest) return std::nullopt;
    const std::optional<double> height = hull.space.way(body.x, highest, foot_line);
    if (height && *height < foot_line) return height;
    // Running off the tip of a slope is no fall through it.
    if (top < start_line - options.follow && top < foot_line) return top;
    return std::nullopt;
  }
};

}  // namespace

void stand_at(Body& body, double y) {
  body.y = y;
  body.vy = 0;
  body.ground = true;
}

void travel(const Hull& hull, const PlatformOptions& options, Body& body, double dt, bool dropped) {
  Travel{hull, options, body, dt}.run(dropped);
}

}  // namespace tycho::move
