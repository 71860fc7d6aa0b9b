#include <span>

#include "conformance/adapters/reference/collide.hpp"
#include "tycho/move/platform.hpp"
#include "tycho/move/topdown.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using move::Body;
using move::Numbers;
using move::PlatformOptions;
using protocol::object;
using protocol::Value;

template <typename Holder>
struct Field {
  const char* key;
  double Holder::*member;
};

constexpr Field<Numbers> number_fields[] = {
    {"w", &Numbers::w},
    {"h", &Numbers::h},
    {"speed", &Numbers::speed},
    {"walk", &Numbers::walk},
    {"accel", &Numbers::accel},
    {"airAccel", &Numbers::air_accel},
    {"friction", &Numbers::friction},
    {"jump", &Numbers::jump},
    {"gravity", &Numbers::gravity},
    {"maxFall", &Numbers::max_fall},
    {"coyote", &Numbers::coyote},
    {"climb", &Numbers::climb},
};

constexpr Field<PlatformOptions> option_fields[] = {
    {"walkUnder", &PlatformOptions::walk_under},
    {"runSpan", &PlatformOptions::run_span},
    {"sprintFrom", &PlatformOptions::sprint_from},
    {"sprintSpan", &PlatformOptions::sprint_span},
    {"grabY", &PlatformOptions::grab_y},
    {"grabX", &PlatformOptions::grab_x},
    {"grabBelow", &PlatformOptions::grab_below},
    {"grabTop", &PlatformOptions::grab_top},
    {"grabBottom", &PlatformOptions::grab_bottom},
    {"leap", &PlatformOptions::leap},
    {"leapKick", &PlatformOptions::leap_kick},
    {"letGoX", &PlatformOptions::let_go_x},
    {"letGoY", &PlatformOptions::let_go_y},
    {"dropY", &PlatformOptions::drop_y},
    {"dropFoot", &PlatformOptions::drop_foot},
    {"dropTime", &PlatformOptions::drop_time},
    {"hop", &PlatformOptions::hop},
    {"hopGravity", &PlatformOptions::hop_gravity},
    {"stepMin", &PlatformOptions::step_min},
    {"stepMax", &PlatformOptions::step_max},
    {"follow", &PlatformOptions::follow},
};

constexpr Field<Body> body_fields[] = {
    {"x", &Body::x},       {"y", &Body::y},           {"vx", &Body::vx},     {"vy", &Body::vy},
    {"face", &Body::face}, {"coyote", &Body::coyote}, {"drop", &Body::drop}, {"walked", &Body::walked},
};

// What the value leaves out stays as it is in the holder.
template <typename Holder>
Holder overlaid(Holder holder, std::span<const Field<Holder>> fields, const Value& value) {
  for (const auto& [key, member] : fields) holder.*member = value.number(key, holder.*member);
  return holder;
}

Numbers tuned(const Numbers& old, const Value& changes) {
  Numbers numbers = overlaid<Numbers>(old, number_fields, changes);
  if (changes.has("sprint")) numbers.sprint = changes.number("sprint");
  return numbers;
}

Numbers numbers_from(const Value& given) {
  for (const auto& field : number_fields) {
    if (!given.has(field.key))
      throw Refusal("the numbers lack \"" + std::string(field.key) + "\", which has no default");
  }
  return tuned({}, given);
}

Body body_from(const Value& given) {
  Body body = overlaid<Body>({.x = given.number("x"), .y = given.number("y")}, body_fields, given);
  body.ground = given.boolean("ground", false);
  if (given.has("ladder")) body.ladder = ladder_from(given["ladder"]);
  return body;
}

move::Controls controls_from(const Value& given) {
  move::Controls controls{given.number("ax"), given.number("ay"), given.boolean("jump"), given.boolean("jumpHit")};
  controls.scale = given.number("scale", controls.scale);
  controls.busy = given.number("busy", controls.busy);
  return controls;
}

move::TopdownOptions topdown_options(const Value& given) {
  move::TopdownOptions options = move::default_topdown_options();
  options.bisect = given.integer("bisect", options.bisect);
  options.round = given.number("round", options.round);
  options.reach = given.number("reach", options.reach);
  if (given.has("turns")) options.turns = given.numbers("turns");
  return options;
}

class MoveState : public GivenSpace {
 public:
  explicit MoveState(const Value& given) : GivenSpace(given.list("space")), body_(body_from(given["body"])) {
    if (!given.has("numbers")) return;
    numbers_ = numbers_from(given["numbers"]);
    platform_.emplace(numbers_, overlaid<PlatformOptions>({}, option_fields, given["options"]));
  }

  Value hits(const Value& args) const { return box_value(platform().hits(space(), {args.number(0), args.number(1)})); }

  void tune(const Value& args) { numbers_ = tuned(numbers_, args[0]); }

  Value step(const Value& args) {
    const move::StepResult stepped = platform().step(space(), body_, controls_from(args[0]), args.number(1));
    return object({{"x", body_.x},
                   {"y", body_.y},
                   {"vx", body_.vx},
                   {"vy", body_.vy},
                   {"face", body_.face},
                   {"ground", body_.ground},
                   {"coyote", body_.coyote},
                   {"drop", body_.drop},
                   {"ladder", ladder_value(body_.ladder)},
                   {"walked", body_.walked},
                   {"climbing", stepped.climbing},
                   {"grabbed", stepped.grabbed}});
  }

  Value topdown(const Value& args) {
    const Point end = move::topdown(space(), {body_.x, body_.y}, args.number(0), args.number(1), args.number(2),
                                    topdown_options(args[3]));
    body_.x = end.x;
    body_.y = end.y;
    return object({{"x", end.x}, {"y", end.y}});
  }

 private:
  const move::Platform& platform() const {
    if (!platform_) throw Refusal("a platform needs \"numbers\" in the given");
    return *platform_;
  }

  Body body_;
  Numbers numbers_;
  std::optional<move::Platform> platform_;  // Reads numbers_.
};

}  // namespace

protocol::Binding move_binding() {
  return protocol::bind<MoveState>("move", {{"step", &MoveState::step},
                                            {"hits", &MoveState::hits},
                                            {"tune", &MoveState::tune},
                                            {"topdown", &MoveState::topdown},
                                            {"replace", &MoveState::replace},
                                            {"setTile", &MoveState::set_tile}});
}

}  // namespace tycho::adapter
