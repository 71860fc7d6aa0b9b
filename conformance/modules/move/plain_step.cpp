#include "conformance/modules/move/plain_step.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "conformance/modules/move/terrain.hpp"

namespace tycho::conformance {
namespace {

using scene::Point;
using scene::Rect;

// Adding 1 to a huge lift leaves it the same, so a count ends the search.
constexpr int most_lifts = 1 << 16;

double held_to(double value, double low, double high) { return std::max(low, std::min(value, high)); }

class Stepper {
 public:
  Stepper(const Case& test, std::size_t step, const Value& body)
      : scene_(test, step),
        numbers_(numbers_at(test, step)),
        options_(given_at(test, step)["options"]),
        controls_(test.steps[step].args[0]),
        dt_(test.steps[step].args.number(1)),
        ax_(controls_.number("ax")),
        ay_(controls_.number("ay")),
        w_(numbers_.number("w")),
        h_(numbers_.number("h")),
        x_(body.number("x")),
        y_(body.number("y")),
        vx_(body.number("vx", 0)),
        vy_(body.number("vy", 0)),
        face_(body.number("face", 1)),
        coyote_(body.number("coyote", 0)),
        drop_(body.number("drop", 0)),
        walked_(body.number("walked", 0)),
        ground_(body.boolean("ground", false)),
        ladder_(body["ladder"]) {}

  PlainStep run() {
    drop_ = std::max(0.0, drop_ - dt_);
    if (ax_ != 0) face_ = ax_ < 0 ? -1 : 1;
    const bool grabbed = ladder_.is_null() && take_ladder();
    const bool climbing = !ladder_.is_null() && climb();
    if (!climbing) {
      ladder_ = Value();
      set_speeds(grabbed ? 1 : controls_.number("busy", 1));
      note("start", blocked({x_, y_}).has_value());
      const Point start{x_, foot_line()};
      go_across();
      follow_stairs();
      go_up_or_down();
      note("way", drop_ == 0 && fell_through_way(start));
    }
    return {object({{"x", x_},
                    {"y", y_},
                    {"vx", vx_},
                    {"vy", vy_},
                    {"face", face_},
                    {"ground", ground_},
                    {"coyote", coyote_},
                    {"drop", drop_},
                    {"ladder", ladder_},
                    {"walked", walked_},
                    {"climbing", climbing},
                    {"grabbed", grabbed}}),
            fault_};
  }

 private:
  double option(const char* name) const { return options_.number(name, default_platform_options().number(name)); }
  double number(const char* name) const { return numbers_.number(name); }
  void note(std::string_view fault, bool found) {
    if (found && fault_.empty()) fault_ = fault;
  }

  // The body's box, stretched from one place to another.
  Rect box_over(Point a, Point b) const {
    return {std::min(a.x, b.x) - w_ / 2 + 0.01, std::min(a.y, b.y) - h_ + 0.01, std::max(a.x, b.x) + w_ / 2 - 0.01,
            std::max(a.y, b.y) - 0.01};
  }
  std::optional<Rect> blocked(Point place) const { return terrain::hits(scene_, box_over(place, place)); }
  bool meets(Point a, Point b) const { return terrain::hits(scene_, box_over(a, b)).has_value(); }
  bool passes(Point a, Point b) const { return !interiors_meet(box_over(a, a), box_over(b, b)) && meets(a, b); }
  double foot_line() const { return y_ - (ground_ ? 0.5 : 0.01); }

  bool take_ladder() {
    if (!(std::abs(ay_) > option("grabY") && std::abs(ax_) < option("grabX"))) return false;
    const Value found = terrain::ladder_at(scene_, x_, y_ - h_, ay_ > 0 ? y_ + option("grabBelow") : y_);
    if (found.is_null()) return false;
    if (ay_ > 0 ? y_ >= found.number("y1") - option("grabBottom") : y_ <= found.number("y0") + option("grabTop"))
      return false;
    const Point from{x_, y_}, to{found.number("x"), y_};
    note("ladder", passes(from, to) && !blocked(from) && !blocked(to));
    ladder_ = object({{"x", to.x}, {"y0", found["y0"]}, {"y1", found["y1"]}});
    x_ = to.x;
    return true;
  }

  // False when the body comes off.
  bool climb() {
    vx_ = 0;
    vy_ = ay_ * number("climb");
    y_ += vy_ * dt_;
    const double top = ladder_.number("y0"), foot = ladder_.number("y1");
    if (y_ <= top || y_ >= foot) {
      y_ = y_ <= top ? top : foot;
      vy_ = 0;
      ground_ = true;
      return false;
    }
    if (controls_.boolean("jumpHit")) {
      vy_ = -number("jump") * option("leap");
      vx_ = face_ * option("leapKick");
      return false;
    }
    if (std::abs(ax_) > option("letGoX") && std::abs(ay_) < option("letGoY")) return false;
    walked_ += std::abs(vy_ * dt_);
    return true;
  }

  double pace() const {
    const auto ramp = [&](const char* slow, const char* fast, const char* from, const char* span) {
      return terrain::blend(number(slow), number(fast), held_to((std::abs(ax_) - option(from)) / option(span), 0, 1));
    };
    if (numbers_.has("sprint") && std::abs(ax_) > option("sprintFrom"))
      return ramp("speed", "sprint", "sprintFrom", "sprintSpan");
    return ramp("walk", "speed", "walkUnder", "runSpan");
  }

  // Phases 4 to 7.
  void set_speeds(double busy) {
    const double wanted = ax_ == 0 ? 0 : face_ * (pace() * controls_.number("scale", 1) * busy);
    const double most = number(ax_ == 0 ? "friction" : ground_ ? "accel" : "airAccel") * dt_;
    vx_ += held_to(wanted - vx_, -most, most);
    coyote_ = ground_ ? number("coyote") : std::max(0.0, coyote_ - dt_);
    if (controls_.boolean("jumpHit")) press();
    vy_ = std::min(vy_ + number("gravity") * dt_, number("maxFall"));
    if (!controls_.boolean("jump") && vy_ < -option("hop")) vy_ += number("gravity") * dt_ * option("hopGravity");
  }

  void press() {
    const Rect underfoot{x_ - option("dropFoot"), y_, x_ + option("dropFoot"), y_ + 2};
    if (ground_ && ay_ > option("dropY") && terrain::way(scene_, x_, y_ - 1, y_ + 1) &&
        !terrain::hits(scene_, underfoot)) {
      drop_ = option("dropTime");
      y_ += 1;
      ground_ = false;
    } else if (coyote_ > 0) {
      vy_ = -number("jump");
      coyote_ = 0;
      ground_ = false;
    }
  }

  std::optional<double> ledge_height(double x) const {
    double lift = option("stepMin");
    for (int count = 0; ground_ && lift <= option("stepMax") && count < most_lifts; ++count, ++lift) {
      if (!blocked({x, y_ - lift})) return y_ - lift;
    }
    return std::nullopt;
  }

  void go_across() {
    Point end{x_ + vx_ * dt_, y_};
    if (const std::optional<Rect> wall = blocked(end)) {
      if (const std::optional<double> raised = ledge_height(end.x)) {
        end.y = *raised;
        note("across", passes({x_, y_}, {x_, end.y}));
      } else {
        end.x = vx_ > 0 ? wall->x0 - w_ / 2 - 0.01 : wall->x1 + w_ / 2 + 0.01;
        if (blocked(end)) end.x = x_;
        vx_ = 0;
      }
    }
    note("across", passes({x_, end.y}, end));
    walked_ += std::abs(end.x - x_);
    x_ = end.x;
    y_ = end.y;
  }

  void follow_stairs() {
    if (!(ground_ && vy_ >= 0 && drop_ == 0)) return;
    const std::optional<double> height = terrain::way(scene_, x_, y_ - option("follow"), y_ + option("follow"));
    if (!height || blocked({x_, *height})) return;
    note("follow", passes({x_, y_}, {x_, *height}));
    y_ = *height;
  }

  void go_up_or_down() {
    const double aim = y_ + vy_ * dt_;
    std::optional<double> stop;
    if (const std::optional<Rect> solid = blocked({x_, aim})) {
      stop = vy_ < 0 ? solid->y1 + h_ + 0.01 : solid->y0;
    } else if (vy_ >= 0 && drop_ == 0) {
      stop = terrain::way(scene_, x_, y_ - 0.5, aim + 0.5);
    }
    note("vertical", meets({x_, y_}, {x_, stop.value_or(aim)}));
    y_ = stop.value_or(aim);
    ground_ = stop && vy_ >= 0;
    if (stop) vy_ = 0;
  }

  // `start` is the body's x and foot line before it moved.
  bool fell_through_way(Point start) const {
    double crest = HUGE_VAL;
    std::vector<bool> met(scene_.ways.size());
    std::vector<Point> starts{start};
    for (std::size_t next = 0; next < starts.size(); ++next) {
      const Point from = starts[next];
      for (std::size_t index = 0; index < met.size(); ++index) {
        const Rect& way = scene_.ways[index];
        const double far_height = terrain::height_near(way, x_);
        if (met[index] || terrain::height_near(way, from.x) < from.y || far_height >= from.y) continue;
        met[index] = true;
        crest = std::min(crest, far_height);
        starts.push_back({held_to(x_, way.x0, way.x1), far_height - 0.01});
      }
    }
    const double highest = terrain::way(scene_, x_, std::min(start.y, crest - 0.01), HUGE_VAL).value_or(HUGE_VAL);
    return highest < foot_line() || crest < std::min(foot_line(), start.y - option("follow"));
  }

  const scene::Scene scene_;
  const Value numbers_;
  const Value &options_, &controls_;
  const double dt_, ax_, ay_, w_, h_;
  double x_, y_, vx_, vy_, face_, coyote_, drop_, walked_;
  bool ground_;
  Value ladder_;
  std::string_view fault_;
};

}  // namespace

PlainStep plain_step(const Case& test, std::size_t step, const Value& body) { return Stepper(test, step, body).run(); }

Value numbers_at(const Case& test, std::size_t step) {
  Value numbers = given_at(test, step)["numbers"];
  for (std::size_t earlier = start_of_request(test, step); earlier < step; ++earlier) {
    if (test.steps[earlier].op != "tune") continue;
    for (const Member& change : test.steps[earlier].args[0].members()) {
      if (!change.value.is_null()) numbers.set(change.key, change.value);
    }
  }
  return numbers;
}

const Value& default_platform_options() {
  static const Value options =
      object({{"walkUnder", 0.62}, {"runSpan", 0.28}, {"sprintFrom", 0.78}, {"sprintSpan", 0.12}, {"grabY", 0.5},
              {"grabX", 0.6},      {"grabBelow", 3},  {"grabTop", 2},       {"grabBottom", 1},    {"leap", 0.7},
              {"leapKick", 60},    {"letGoX", 0.6},   {"letGoY", 0.3},      {"dropY", 0.5},       {"dropFoot", 4},
              {"dropTime", 0.25},  {"hop", 70},       {"hopGravity", 0.9},  {"stepMin", 2},       {"stepMax", 7},
              {"follow", 7}});
  return options;
}

}  // namespace tycho::conformance
