// Cases large enough for the tests of chance, and cases that two processes must answer alike.

#include "conformance/modules/floor/census.hpp"

namespace tycho::conformance::floors {
namespace {

void close_with_a_census(Case& test) { test.steps.back().judge = judge_named("census"); }

// 250 floors: a count of hallways that keeps off one end of its range needs 241 to be told from chance.
void ask_many_floors(Draw& draw, Case& test) {
  const std::uint32_t first = draw.seed();
  test.given.set("seed", draw.seed());
  for (std::uint32_t building = 0; building < 50; ++building) {
    test.add("favours", {first + building});
    // Up one building and down the next, so that only one key changes at a time.
    for (int floor = 0; floor < 5; ++floor) test.add("plan", {building % 2 == 0 ? floor : 4 - floor, first + building});
  }
  close_with_a_census(test);
}

void ask_favours_bit_by_bit(Draw& draw, Case& test) {
  for (const std::uint32_t seed : chance::seeds_bit_by_bit(draw, 14)) test.add("favours", {seed});
  close_with_a_census(test);
}

// With all the favours given, two floors that share a source of chance are the same floor.
void ask_floors_bit_by_bit(Draw& draw, Case& test) {
  constexpr int rounds = 4;  // Fewer repeats than this could be an accident.
  const std::uint32_t own = draw.seed();
  const Value favours = object({{"unattached", 50},
                                {"ways", object({{"intersection", 1}})},
                                {"fates", object({{"deadEnd", 1}})},
                                {"hubChance", 0}});
  test.given = object({{"seed", own}, {"storey", 7}, {"hallways", 5}, {"favours", favours}});
  for (const std::uint32_t seed : chance::seeds_bit_by_bit(draw, rounds)) test.add("plan", {nullptr, seed});
  for (int round = 0; round < rounds; ++round) {
    test.add("plan", {200 + round, 0});
    test.add("plan", {200 + round});
    test.add("plan", {0, own - round});
    test.add("plan", {7, own - round});
    for (int bit = 0; bit < 10; ++bit) test.add("plan", {(200 + round) ^ (1 << bit)});
    test.add("plan", {11 + round, 1});  // The same digits in a row as the next.
    test.add("plan", {1 + round, 11});
  }
  // These meet a sum of the keys in which either is weighted by less than 132.
  for (int step = 0; step < 136; ++step) {
    test.add("plan", {step, own});
    test.add("plan", {0, own + step});
    if (step >= rounds) continue;
    test.add("plan", {step, own + 1});
    test.add("plan", {1, own + step});
  }
  close_with_a_census(test);
}

// A junction at nearly every point, with two to five ways on.
Value busy_floor(std::uint32_t seed) {
  const auto junction = [](std::initializer_list<Value> points) { return object({{"points", list(points)}}); };
  Value junctions = list(
      {junction({list({0, 0}), list({1, 0}), list({2, 0})}), junction({list({0, 20}), list({1, 20}), list({2, 20})}),
       junction({list({0, 1}), list({1, 1}), list({3, 0})}), junction({list({0, 19}), list({1, 19}), list({3, 20})})});
  for (int along = 2; along < 19; ++along) {
    junctions.push(along % 2 == 0 ? junction({list({0, along}), list({1, along}), list({2, along})})
                                  : junction({list({along % 3, along}), list({3, along})}));
  }
  return object(
      {{"seed", seed}, {"unlocked", list({"tube"})}, {"layout", object({{"hallways", 4}, {"junctions", junctions}})}});
}

void ride_on_and_on(Draw& draw, Case& test) {
  test.given = busy_floor(draw.seed());
  const int bays = draw.integer(2, 9), avoided = draw.integer(0, 3);
  test.add("board", {0});
  test.add("ride", {1000});
  for (int call = 0; call < 100; ++call) test.add("ride", {bays});
  for (int trip = 0; trip < 100; ++trip) {
    test.add("stop");
    test.add("board", {trip % 2});
    test.add("ride", {bays});
  }
  test.add("constrain", {object({{"avoid", list({avoided})}})});
  test.add("ride", {1000});
  close_with_a_census(test);
}

void ride_floor_after_floor(Draw& draw, Case& test) {
  constexpr int rounds = 4;
  const auto ride = [&](std::uint32_t seed, int storey) {
    test.add("board", {0}).given = busy_floor(seed).set("storey", storey);
    test.add("ride", {70});
  };
  for (const std::uint32_t seed : chance::seeds_bit_by_bit(draw, rounds)) ride(seed, 0);
  const std::uint32_t first = draw.seed();
  for (std::uint32_t seed = first; seed != first + rounds; ++seed) {
    for (const int storey : {0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512}) ride(seed, storey);
  }
  close_with_a_census(test);
}

// The second process is asked about other floors too, and is refused a call, neither of which may change a ride.
void ask_two_processes(Draw& draw, Case& test) {
  const std::uint32_t seed = draw.seed();
  test.given = draw.chance(0.5) ? busy_floor(seed) : object({{"seed", seed}, {"unlocked", list({"tube"})}});
  test.given.set("storey", draw.integer(0, 999));
  test.add("favours");
  test.add("plan");
  test.add("board", {0});
  for (int call = 0; call < 2; ++call) test.add("ride", {300});
  const std::size_t count = test.steps.size();
  for (std::size_t first = 0; first < count; ++first) {
    test.add("plan", {first, seed + 1}).fresh = first == 0;
    test.add("ride", {-1}).want = any_refusal();
    Step again = test.steps[first];
    again.judge = judge_named("sameAs", object({{"step", first + 1}}));
    if (again.op == "ride") again.rules = {"floor.tube.seeded"};
    test.steps.push_back(again);
  }
}

}  // namespace

std::vector<Property> chance_properties() {
  return {
      {.id = "floor/choices-are-spread",
       .rules = {"floor.point.spread", "floor.hallway.count", "floor.favours.weights", "floor.join.independent"},
       .generate = ask_many_floors,
       .runs = 1},
      {.id = "floor/every-bit-of-the-seed-sets-the-favours",
       .rules = {"floor.favours.seeded", "floor.favours.independent"},
       .generate = ask_favours_bit_by_bit,
       .runs = 1},
      {.id = "floor/every-floor-is-drawn-afresh",
       .rules = {"floor.plan.varied"},
       .generate = ask_floors_bit_by_bit,
       .runs = 1},
      {.id = "floor/the-tube-chooses-afresh", .rules = {"floor.tube.random"}, .generate = ride_on_and_on, .runs = 4},
      {.id = "floor/each-floor-has-its-own-tube",
       .rules = {"floor.tube.seeded"},
       .generate = ride_floor_after_floor,
       .runs = 1},
      {.id = "floor/another-process-has-the-same-floor",
       .rules = {"floor.plan.repeatable", "floor.favours.seeded", "floor.tube.seeded"},
       .generate = ask_two_processes,
       .runs = 3}};
}

}  // namespace tycho::conformance::floors
