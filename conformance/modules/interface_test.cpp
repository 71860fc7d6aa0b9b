// Holds the spec's tables, the reference's bindings, the generators and the judges to spec/ops.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <regex>
#include <set>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/runner/judge/judging.hpp"
#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/outcome.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/generator.hpp"
#include "conformance/runner/shrink/prover.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

using Row = std::vector<std::string>;

Row cells_of(const std::string& line) {
  static const std::regex cell(R"(\| *((?:[^|\\]|\\.)*?) *(?=\|))");
  Row cells;
  for (std::sregex_iterator found(line.begin(), line.end(), cell), end; found != end; ++found)
    cells.push_back((*found)[1]);
  return cells;
}

// The rows of each table whose first columns are "op" and "args".
std::vector<Row> op_rows_in(const std::string& page) {
  std::vector<Row> rows;
  bool inside = false;
  for (const std::string& line : split_lines(read_text(shipped_folder("spec") / page))) {
    if (inside && line.starts_with("| ")) rows.push_back(cells_of(line));
    inside = line.starts_with('|') && (inside || lower_case(line).starts_with("| op | args"));
  }
  return rows;
}

std::string without_ticks(std::string text) {
  std::erase(text, '`');
  return text;
}

bool is_named_by(const std::string& written, const Op& op) {
  if (!written.starts_with('<')) return written == op.name;
  return op.name.find('.') != std::string::npos &&
         op.name.substr(op.name.find('.')) == written.substr(written.find('.'));
}

bool has_map(const Shape& shape) {
  return shape.kind == Shape::Kind::map ||
         std::ranges::any_of(shape.fields, [](const Field& each) { return has_map(each.shape); });
}

// The names that stand as keys between braces, such as x0 in `[{x0, y0}, …]`.
void expect_keys_declared(const std::string& cell, const Op& op) {
  static const std::regex braces(R"(\{[^`]*\})"), key(R"([{,] *([A-Za-z]\w*)\?? *(?=[,:}]))"),
      lists(R"(\[[^\[\]{}]*\])");
  std::vector<Shape> shapes = op.forms;
  shapes.push_back(op.result);
  if (std::ranges::any_of(shapes, has_map)) return;
  for (std::sregex_iterator span(cell.begin(), cell.end(), braces), end; span != end; ++span) {
    const std::string text = std::regex_replace(span->str(), lists, "[]");
    for (std::sregex_iterator found(text.begin(), text.end(), key); found != end; ++found) {
      const auto declares = [name = (*found)[1].str()](const Shape& shape) { return shape.declares(name); };
      EXPECT_TRUE(std::ranges::any_of(shapes, declares))
          << "the spec gives " << op.name << " the key " << (*found)[1] << ", which spec/ops lacks";
    }
  }
}

// The value with one part changed, perhaps to something far out of range.
Value spoilt(const Value& value, std::mt19937& random) {
  const auto pick = [&](std::initializer_list<Value> choices) { return choices.begin()[random() % choices.size()]; };
  if (value.is_number()) return pick({-1, 0, value.as_number() + 1, value.as_number() + 1000, 2147483647, -2147483647});
  if (value.is_boolean()) return !value.as_boolean();
  if (value.is_text()) return pick({"", "é", value.as_text() + "x", value.as_text().substr(0, 1), nullptr});
  if (value.size() == 0 || is_picture(value) || random() % 20 == 0) return {};
  const std::size_t index = random() % value.size();
  if (value.is_object())
    return Value(value).set(value.members()[index].key, spoilt(value.members()[index].value, random));
  std::vector<Value> items = value.items();
  switch (random() % 8) {
    case 0: items.resize(index); break;
    case 1: items.erase(items.begin() + index); break;
    case 2: items.push_back(value[index]); break;
    default: items[index] = spoilt(items[index], random);
  }
  return items;
}

class ModuleInterface : public ::testing::TestWithParam<std::string> {
 protected:
  void expect_saved_failure_to_replay(const Property& property, const Case& test, const Judgement& judgement,
                                      const std::vector<Value>& right, const std::vector<Value>& wrong) const {
    if (judgement.faults.empty() || !judgement.faults[0].by_oracle) return;
    const Case stored = stored_case(suite, property, test, judgement);
    EXPECT_TRUE(testing::fault_in(stored, wrong)) << "a failure of " << property.id << " passes once it is saved";
    EXPECT_FALSE(testing::fault_in(stored, right)) << "the reference fails a saved failure of " << property.id;
  }

  void expect_only_objections(const Case& test, const Property* property) {
    ASSERT_FALSE(test.steps.empty()) << test.id << " made a case with no step";
    const std::vector<Value> right = testing::reference_results(test);
    // A batch of a hundred floors goes through the same judge as one floor does, and takes far longer.
    const int tries = to_json(right).size() < 20'000 ? 4 : testing::sanitized ? 0 : 1;
    for (int attempt = 0; attempt < tries; ++attempt) {
      std::vector<Value> results = right;
      const std::size_t step = random() % results.size();
      results[step] = random() % 10 == 0 ? any_refusal() : spoilt(results[step], random);
      try {
        const Judgement judgement = judge_results(suite, test, results, property ? property->oracle : nullptr);
        if (property) expect_saved_failure_to_replay(*property, test, judgement, right, results);
      } catch (const SuiteBug& bug) {
        if (++breakdowns <= 10)
          ADD_FAILURE() << bug.what() << "\n  step " << step + 1 << " answered " << to_brief_json(results[step], 400);
      }
    }
  }

  void expect_verdict_or_named_refusal(Case test, const Property& property) const {
    test.steps.back().want.reset();
    test.steps.back().judge = object({{"property", object({{"id", property.id}})}});
    try {
      const Value file = object({{"format", 1}, {"cases", list({entry_for(test)})}});
      const Case read = parse_case_file(suite, to_json(file), "cut.json").cases.at(0);
      outcome_of(suite, read, {testing::reference_results(read)});
    } catch (const CannotRun& error) {
      EXPECT_NE(std::string(error.what()).find("cut.json"), std::string::npos) << error.what();
    }
  }

  const Suite& suite = shipped_suite();
  const Module& module = *suite.module(GetParam());
  std::mt19937 random{1};
  int breakdowns = 0;
};

TEST_P(ModuleInterface, SpecsTablesAgreeWithIt) {
  std::set<std::string> listed;
  for (const std::string& page : module.declared.pages) {
    for (const Row& row : op_rows_in(page)) {
      bool is_declared = false;
      for (const Op& op : module.declared.ops) {
        if (!is_named_by(without_ticks(row.at(0)), op)) continue;
        is_declared = true;
        listed.insert(op.name);
        const std::string args = without_ticks(row.at(1)), signature = signature_of(op);
        const std::string rest = args.substr(std::min(signature.size(), args.size()));
        EXPECT_TRUE(args.starts_with(signature) &&
                    (rest.empty() || rest[0] == ':' || rest[0] == '.' || rest.starts_with("none")))
            << page << " gives " << op.name << " the args \"" << args << "\"; spec/ops has \"" << signature
            << "\", which a colon or a full stop and more words may follow";
        for (const std::string& cell : row) expect_keys_declared(cell, op);
      }
      EXPECT_TRUE(is_declared) << page << " has the op " << row.at(0) << ", which spec/ops lacks";
    }
  }
  for (const Op& op : module.declared.ops)
    EXPECT_TRUE(listed.contains(op.name)) << "no table of the spec has the op " << op.name;
}

TEST_P(ModuleInterface, ReferencesBindingHasJustItsOps) {
  const protocol::Implementation reference = adapter::reference_implementation();
  const std::vector<std::string>& bound =
      std::ranges::find(reference.bindings, module.name, &protocol::Binding::module)->ops;
  for (const Op& op : module.declared.ops)
    EXPECT_TRUE(contains(bound, op.name)) << "the binding's table lacks the op " << op.name;
  for (const std::string& name : bound) EXPECT_TRUE(module.declared.op(name)) << "spec/ops lacks the bound op " << name;
}

TEST_P(ModuleInterface, SomeGeneratorCallsEachOp) {
  std::set<std::string> called;
  for (const Property& property : suite.properties) {
    for (int run = 0; property.module() == module.name && run < property.runs; ++run) {
      if (called.size() == module.declared.ops.size()) return;
      for (const Step& step : generate_case(property, 1, run).steps) called.insert(step.op);
    }
  }
  for (const Op& op : module.declared.ops)
    EXPECT_TRUE(called.contains(op.name)) << "no generator calls the op " << op.name;
}

TEST_P(ModuleInterface, JudgesObjectToWellShapedNonsenseAndNeverBreakDown) {
  const CaseSearch search{.may_hold = [&](const std::string& name, std::string_view) { return name == module.name; }};
  for (const Case& test : load_cases(suite, {}, WantedPictures::read, search).cases) {
    const auto is_judged = [](const Step& step) { return !step.judge.is_null(); };
    if (test.steps.size() <= 100 && std::ranges::any_of(test.steps, is_judged)) expect_only_objections(test, nullptr);
  }
  for (const Property& property : suite.properties) {
    for (int run = 0; property.module() == module.name && run < std::min(property.runs, 12); ++run) {
      Case test = generate_case(property, 1, run);
      const std::vector<Value> results = testing::reference_results(test);
      for (std::size_t step = 0; property.against_reference && step < results.size(); ++step)
        expect_result(module, test, step, results);
      expect_only_objections(test, &property);
    }
  }
  EXPECT_EQ(breakdowns, 0);
}

// Users cut saved failures down by hand. The sanitized build sees any read past an end.
TEST_P(ModuleInterface, OraclesSurviveASavedFailureThatHasLostSteps) {
  constexpr std::size_t most_steps = 12;
  for (const Property& property : suite.properties) {
    if (property.module() != module.name || !property.oracle) continue;
    const Case whole = generate_case(property, 1, 0);
    const std::size_t count = whole.steps.size(), kept = std::min(count, most_steps);
    for (std::size_t few = 1; few <= kept && count > 1; ++few) {
      Case head = whole, tail = whole, holed = whole;
      head.steps.resize(few);
      tail.steps.erase(tail.steps.begin(), tail.steps.end() - few);
      holed.steps.resize(kept);
      holed.steps.erase(holed.steps.begin() + few - 1);
      for (const Case& cut : {head, tail, holed}) expect_verdict_or_named_refusal(cut, property);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Declared, ModuleInterface, ::testing::ValuesIn(shipped_suite().module_names()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace tycho::conformance
