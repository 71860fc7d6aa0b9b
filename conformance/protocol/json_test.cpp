#include "tycho/protocol/json.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace tycho::protocol {
namespace {

TEST(Json, DoublesSurviveTheWire) {
  using Limits = std::numeric_limits<double>;
  for (const double number : {0.1 + 0.2, 1e21, -1e-7, 9007199254740993.0, Limits::max(), Limits::denorm_min()})
    EXPECT_EQ(parse_json(to_json(number)).as_number(), number);
  EXPECT_EQ(to_json(list({1.0, 4294967295.0, 0.5})), "[1,4294967295,0.5]");
}

TEST(Json, NestsUpToItsLimit) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_EQ(parse_json(nested(max_json_depth)).size(), 1U);
  EXPECT_THROW(parse_json(nested(max_json_depth + 1)), BadJson);
}

TEST(Json, RefusesWhatIsNotJson) {
  for (const char* text : {"", "NaN", "[1,]", "1 2", "\"\xff\"", R"({"a": 1, "a": 2})"})
    EXPECT_THROW(parse_json(text), BadJson) << text;
}

TEST(Value, CopiesAreIndependent) {
  const Value first = object({{"a", list({1})}});
  Value second = first;
  second.set("a", 2);
  EXPECT_EQ(to_json(first), R"({"a":[1]})");
  EXPECT_EQ(to_json(second), R"({"a":2})");
}

TEST(Value, ReadingTheWrongKindIsARefusal) {
  const Value args = list({1.5, 1e10, "x"});
  for (int place = 0; place < 4; ++place) EXPECT_THROW(args.integer(place), BadValue);
  EXPECT_EQ(args.integer(3, 7), 7);
}

}  // namespace
}  // namespace tycho::protocol
