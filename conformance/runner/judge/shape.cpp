#include "conformance/runner/judge/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

using Kind = Shape::Kind;

constexpr std::size_t most_complaints = 6;

std::string names_of(const Shape& shape) {
  std::vector<std::string> names;
  for (const Field& field : shape.fields)
    names.push_back(field.name + (field.repeated ? "…" : field.optional ? "?" : ""));
  return joined(names, ", ");
}

std::string in_words(const Shape& shape) {
  std::vector<std::string> choices;
  switch (shape.kind) {
    case Kind::any: return "anything";
    case Kind::null: return "null";
    case Kind::boolean: return "true or false";
    case Kind::number: return "a number";
    case Kind::integer:
    case Kind::long_integer: return "a whole number";
    case Kind::text: return "a string";
    case Kind::picture: return "a picture";
    case Kind::list: return "a list";
    case Kind::map: return "an object";
    case Kind::tuple: return "[" + names_of(shape) + "]";
    case Kind::object: return "{" + names_of(shape) + "}";
    case Kind::constant:
      for (const Value& constant : shape.constants) choices.push_back(to_json(constant));
      break;
    case Kind::one_of:
      for (const Field& choice : shape.fields) choices.push_back(in_words(choice.shape));
      break;
  }
  return joined(choices, " or ");
}

// Whether the value is of the shape's kind, whatever it holds.
bool is_of_kind(const Shape& shape, const Value& value) {
  switch (shape.kind) {
    case Kind::any: return true;
    case Kind::null: return value.is_null();
    case Kind::boolean: return value.is_boolean();
    case Kind::number: return value.is_number();
    case Kind::integer:
    case Kind::long_integer: return value.is_number() && std::floor(value.as_number()) == value.as_number();
    case Kind::text: return value.is_text();
    case Kind::picture: return is_picture(value) || value.has("$png");
    case Kind::list:
    case Kind::tuple: return value.is_list();
    case Kind::map:
    case Kind::object: return value.is_object() && !is_picture(value);
    case Kind::constant: return !shape.constants.empty() && value.kind() == shape.constants[0].kind();
    case Kind::one_of: break;
  }
  return std::ranges::any_of(shape.fields, [&](const Field& choice) { return is_of_kind(choice.shape, value); });
}

bool takes_count(const Shape& tuple, std::size_t count) {
  const auto required = std::ranges::count(tuple.fields, false, &Field::optional);
  return std::cmp_greater_equal(count, required) &&
         (count <= tuple.fields.size() || (!tuple.fields.empty() && tuple.fields.back().repeated));
}

class ShapeChecker {
 public:
  // In a call, null stands for what is left out, and the size of a number is a matter of range.
  enum class Of { call, result };

  explicit ShapeChecker(Of of) : of_(of) {}

  void check(const Shape& shape, const Value& value) {
    if (!is_of_kind(shape, value)) return wrong(in_words(shape), value);
    switch (shape.kind) {
      case Kind::integer: return check_size(value, std::numeric_limits<int>::max(), "a whole number of 32 bits");
      case Kind::long_integer: return check_size(value, 0x1p53, "a whole number within ±2⁵³");
      case Kind::picture: return check_picture(value);
      case Kind::constant: return check_constant(shape, value);
      case Kind::list:
      case Kind::tuple: return check_items(shape, value);
      case Kind::map:
      case Kind::object: return check_members(shape, value);
      case Kind::one_of: return check_choices(shape, value);
      default: return;
    }
  }

  void check_arguments(const Op& op, const Value& args) {
    const auto takes = [&](const Shape& form) { return takes_count(form, args.size()); };
    const auto form = std::ranges::find_if(op.forms, takes);
    if (form == op.forms.end()) {
      return complain(fmt::format("it takes ({}), but has {}", signature_of(op), counted(args.size(), "argument")));
    }
    for (std::size_t index = 0; index < args.size(); ++index) {
      const Field& field = form->fields[std::min(index, form->fields.size() - 1)];
      if (!field.optional || !args[index].is_null()) check_part(field.shape, args[index], field.name);
    }
  }

  std::vector<std::string> complaints;

 private:
  void complain(const std::string& text) {
    std::string path;
    for (const Value::Key& key : path_)
      path += key.name ? "." + std::string(key.name->substr(0, 60)) : fmt::format("[{}]", key.index);
    if (of_ == Of::call && path.starts_with('.')) path.erase(0, 1);
    if (complaints.size() < most_complaints) complaints.push_back(path.empty() ? text : path + ": " + text);
  }

  void wrong(const std::string& wanted, const Value& value) {
    const bool may_be_nan = value.is_null() && wanted == "a number";
    complain(fmt::format("want {}, got {}{}", wanted, describe(value),
                         may_be_nan ? " (many JSON writers print NaN and infinity so)" : ""));
  }

  void check_part(const Shape& shape, const Value& part, Value::Key key) {
    path_.push_back(key);
    check(shape, part);
    path_.pop_back();
  }

  void check_size(const Value& value, double limit, const char* wanted) {
    if (of_ == Of::result && std::abs(value.as_number()) > limit) wrong(wanted, value);
  }

  void check_picture(const Value& value) {
    try {
      if (of_ == Of::result) picture_from(value);
    } catch (const BadValue& error) {
      complain(error.what());
    }
  }

  void check_constant(const Shape& shape, const Value& value) {
    if (std::ranges::find(shape.constants, value) != shape.constants.end()) return;
    if (!value.is_text()) return wrong(in_words(shape), value);
    std::vector<std::string> words;
    for (const Value& word : shape.constants) words.push_back(word.as_text());
    complain(unknown_name("word", value.as_text(), words));
  }

  void check_items(const Shape& shape, const Value& value) {
    if (shape.kind == Kind::tuple && !takes_count(shape, value.size())) return wrong(in_words(shape), value);
    const std::vector<Value>& items = value.items();
    for (std::size_t index = 0; index < items.size() && complaints.size() < most_complaints; ++index) {
      const Field& field = shape.fields[std::min(index, shape.fields.size() - 1)];
      if (!is_left_out(field, items[index])) check_part(field.shape, items[index], index);
    }
  }

  void check_members(const Shape& shape, const Value& value) {
    for (const Member& member : value.members()) {
      const auto field =
          shape.kind == Kind::map ? shape.fields.begin() : std::ranges::find(shape.fields, member.key, &Field::name);
      if (field == shape.fields.end()) {
        std::vector<std::string> keys;
        for (const Field& known : shape.fields) keys.push_back(known.name);
        complain(unknown_name("key", member.key, keys));
      } else if (!is_left_out(*field, member.value)) {
        check_part(field->shape, member.value, member.key);
      }
    }
    if (shape.kind == Kind::map) return;
    for (const Field& field : shape.fields) {
      if (!field.optional && !value.find(field.name)) complain(fmt::format("the key \"{}\" is missing", field.name));
    }
  }

  // A value that fits no choice is told how it differs from the nearest.
  void check_choices(const Shape& shape, const Value& value) {
    std::optional<std::vector<std::string>> fewest;
    std::vector<std::string> earlier = std::move(complaints);
    for (const Field& choice : shape.fields) {
      if (!is_of_kind(choice.shape, value) || (fewest && fewest->empty())) continue;
      complaints.clear();
      check(choice.shape, value);
      if (!fewest || complaints.size() < fewest->size()) fewest = complaints;
    }
    complaints = std::move(earlier);
    if (fewest) complaints.insert(complaints.end(), fewest->begin(), fewest->end());
  }

  bool is_left_out(const Field& field, const Value& value) const {
    return of_ == Of::call && field.optional && value.is_null();
  }

  Of of_;
  std::vector<Value::Key> path_;
};

}  // namespace

std::vector<std::string> misshapen_parts(const Shape& shape, const Value& result) {
  ShapeChecker checker(ShapeChecker::Of::result);
  checker.check(shape, result);
  return checker.complaints;
}

std::vector<Slip> slips_in(const Suite& suite, const Case& test) {
  const Interface& declared = suite.module(test.module)->declared;
  std::vector<Slip> slips;
  ShapeChecker checker(ShapeChecker::Of::call);
  const auto gather = [&](std::optional<std::size_t> step) {
    for (const std::string& complaint : std::exchange(checker.complaints, {})) {
      const std::string place = step ? fmt::format("step {}, {}", *step + 1, test.steps[*step].op) : "given";
      slips.push_back({step, fmt::format("{}{}case {}, {}: {}", test.file, test.file.empty() ? "" : ", ", test.id,
                                         place, complaint)});
    }
  };
  checker.check(declared.given, test.given);
  gather(std::nullopt);
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    const Step& step = test.steps[index];
    if (step.given) checker.check(declared.given, *step.given);
    const Op* op = declared.op(step.op);
    if (!op) {
      checker.complaints.push_back(unknown_name(test.module + " op", step.op, declared.op_names()));
    } else if (step.reuse) {
      Op shorter = *op;  // Its last argument is still to come.
      for (Shape& form : shorter.forms) form.fields.resize(std::max<std::size_t>(form.fields.size(), 1) - 1);
      checker.check_arguments(shorter, step.args);
    } else {
      checker.check_arguments(*op, step.args);
    }
    gather(index);
  }
  return slips;
}

void point_out_slips(const Suite& suite, const Case& test, std::vector<std::string>& remarks) {
  const std::vector<Slip> slips = slips_in(suite, test);
  if (slips.empty() || is_inside(test.file, shipped_folder("conformance/cases"))) return;
  for (const Slip& slip : slips) remarks.push_back("a malformed call: " + slip.text);
}

void require_no_slips(const Suite& suite, const std::vector<Case>& cases) {
  std::vector<std::string> lines;
  for (const Case& test : cases) {
    for (const Slip& slip : slips_in(suite, test)) lines.push_back(slip.text);
  }
  if (lines.empty()) return;
  throw CannotRun(
      fmt::format("nothing was written, because of {}:\n  {}\n  hint   spec/ops declares each module's calls",
                  counted(lines.size(), "malformed call"), joined(first_few(lines, 50), "\n  ")));
}

std::string signature_of(const Op& op) {
  std::vector<std::string> forms;
  for (const Shape& form : op.forms) forms.push_back(names_of(form));
  return joined(forms, "; or ");
}

}  // namespace tycho::conformance
