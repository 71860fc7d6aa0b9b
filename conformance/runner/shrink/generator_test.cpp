#include "conformance/runner/shrink/generator.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace tycho::conformance {
namespace {

void draw_map_and_visits(Draw& draw, Case& test) {
  const int w = draw.column(1, 12);
  const int h = draw.row(1, 12);
  test.given = object({{"w", w}, {"h", h}, {"cells", draw.cells(w, h, [&] { return draw.integer(0, 3); })}});
  draw.repeat(1, 30, [&] { test.add("visit", {draw.column(0, w - 1), draw.row(0, h - 1), draw.real(-50, 50)}); });
}

const Property visits{.id = "toy/visits", .generate = draw_map_and_visits};

Case smallest(const std::function<bool(const Case&)>& fails) {
  std::size_t run = 50;
  while (!fails(generate_case(visits, 1, run))) ++run;
  Case least = generate_case(visits, 1, run);
  const auto keep = [&](const Case& candidate) { return fails(candidate) && (least = candidate, true); };
  EXPECT_TRUE(shrink_case(visits, 1, run, keep, [] { return true; }));
  return least;
}

TEST(Generator, SeedAndRunDecideTheCase) {
  EXPECT_EQ(request_for(generate_case(visits, 3, 40)), request_for(generate_case(visits, 3, 40)));
  EXPECT_NE(request_for(generate_case(visits, 3, 40)), request_for(generate_case(visits, 4, 40)));
  EXPECT_NE(request_for(generate_case(visits, 3, 40)), request_for(generate_case(visits, 3, 41)));
}

TEST(Shrinking, CutsTheScriptTheMapAndTheNumbers) {
  const Case least = smallest([](const Case& test) {
    return std::any_of(test.steps.begin(), test.steps.end(), [&](const Step& step) {
      const int place = step.args.integer(1) * test.given.integer("w") + step.args.integer(0);
      return test.given["cells"].integer(place) >= 2 && step.args.number(2) >= 7;
    });
  });
  EXPECT_EQ(least.given, parse_json(R"({"w": 1, "h": 1, "cells": [2]})"));
  ASSERT_EQ(least.steps.size(), 1U);
  EXPECT_EQ(least.steps[0].args, list({0, 0, 7}));
}

TEST(Shrinking, KeepsTwoStepsThatMustAgree) {
  const Case least = smallest([](const Case& test) {
    for (std::size_t a = 0; a < test.steps.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (test.steps[a].args[0] == test.steps[b].args[0] && test.steps[a].args.integer(0) > 0) return true;
      }
    }
    return false;
  });
  ASSERT_EQ(least.steps.size(), 2U);
  EXPECT_EQ(least.steps[1].args, list({1, 0, 0}));
}

}  // namespace
}  // namespace tycho::conformance
