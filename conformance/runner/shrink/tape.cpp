#include "conformance/runner/shrink/tape.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tycho::conformance {
namespace {

using PartPath = std::vector<std::size_t>;

Tape& part_at(Tape& tape, const PartPath& path) {
  Tape* part = &tape;
  for (const std::size_t index : path) part = &part->parts[index];
  return *part;
}

void visit_parts(const Tape& tape, PartPath& path, const std::function<void(const Tape&)>& visit) {
  visit(tape);
  for (std::size_t index = 0; index < tape.parts.size(); ++index) {
    path.push_back(index);
    visit_parts(tape.parts[index], path, visit);
    path.pop_back();
  }
}

void change_parts(Tape& tape, const std::function<void(Tape&)>& change) {
  change(tape);
  for (Tape& part : tape.parts) change_parts(part, change);
}

double rounded(double value, double scale) { return std::round(value * scale) / scale; }

// Grows with the distance from the simplest value, and with the decimals that it takes to write.
double cost_of(const Choice& choice) {
  int decimals = 0;
  for (double scale = 1; decimals < 7 && rounded(choice.value, scale) != choice.value; scale *= 10) ++decimals;
  return std::log2(1 + std::floor(std::abs(choice.value - choice.simplest) * 1024)) + 4 * decimals;
}

struct TapeWeight {
  std::size_t items = 0;  // Of lists, and cells of maps.
  double cost = 0;
};

void weigh(const Tape& tape, TapeWeight& weight) {
  if (tape.kind != Tape::Kind::group) weight.items += tape.parts.size();
  if (tape.kind == Tape::Kind::map && !tape.parts.empty()) weight.items += tape.parts[0].parts.size();
  for (const Choice& choice : tape.choices) weight.cost += cost_of(choice);
  for (const Tape& part : tape.parts) weigh(part, weight);
}

std::vector<double> simpler_values(const Choice& choice) {
  if (choice.value == choice.simplest) return {};
  if (choice.kind == Choice::Kind::seed) return {0, 1, 2, 3};
  std::vector<double> values{choice.simplest};
  const double distance = choice.value - choice.simplest;
  if (std::abs(distance) > 2) values.push_back(choice.simplest + (distance > 0 ? 1 : -1));
  for (double step = std::trunc(distance / 2); step != 0; step = std::trunc(step / 2))
    values.push_back(choice.value - step);
  if (choice.kind != Choice::Kind::real) return values;
  values.insert(values.begin() + 1,
                {std::trunc(choice.value), rounded(choice.value, 1), rounded(choice.value, 2),
                 rounded(choice.value, 10), rounded(choice.value, 100), rounded(choice.value, 1e4)});
  std::erase(values, choice.value);
  return values;
}

// Takes one column or row out of every map, and moves the positions and sizes beyond it.
void cut_line(Tape& tape, Choice::Kind axis, std::size_t line) {
  const auto cut = [line](std::vector<Tape>& parts) {
    if (line < parts.size()) parts.erase(parts.begin() + line);
  };
  change_parts(tape, [&](Tape& part) {
    for (Choice& choice : part.choices) {
      if (choice.kind == axis && choice.value > static_cast<double>(line)) choice.value -= 1;
    }
    if (part.kind != Tape::Kind::map) return;
    if (axis == Choice::Kind::row) return cut(part.parts);
    for (Tape& row : part.parts) cut(row.parts);
  });
}

class EditList {
 public:
  explicit EditList(const Tape& tape) {
    for (const auto pass :
         {&EditList::drop_items, &EditList::cut_lines, &EditList::reset_part, &EditList::lower_choices}) {
      visit_parts(tape, path_, [&](const Tape& part) { (this->*pass)(part); });
    }
    lower_twins();
  }

  std::vector<TapeEdit> edits;

 private:
  // All of a list, then halves, quarters and so on down to single items.
  void drop_items(const Tape& part) {
    if (part.kind != Tape::Kind::list) return;
    for (std::size_t run = part.parts.size(); run > 0; run /= 2) {
      for (std::size_t end = part.parts.size(); end >= run; end -= run) {
        edits.emplace_back([path = path_, end, run](Tape& tape) {
          std::vector<Tape>& items = part_at(tape, path).parts;
          items.erase(items.begin() + (end - run), items.begin() + end);
        });
      }
    }
  }

  void cut_lines(const Tape& part) {
    if (part.kind != Tape::Kind::map || part.parts.empty()) return;
    for (const Choice::Kind axis : {Choice::Kind::row, Choice::Kind::column}) {
      for (std::size_t line = (axis == Choice::Kind::row ? part : part.parts[0]).parts.size(); line-- > 0;) {
        edits.emplace_back([axis, line](Tape& tape) { cut_line(tape, axis, line); });
      }
    }
  }

  void reset_part(const Tape& part) {
    TapeWeight weight;
    weigh(part, weight);
    if (weight.cost == 0 || part.choices.size() + part.parts.size() < 2) return;
    edits.emplace_back([path = path_](Tape& tape) { part_at(tape, path) = {}; });
  }

  void lower_choices(const Tape& part) {
    for (std::size_t place = 0; place < part.choices.size(); ++place) {
      const Choice& choice = part.choices[place];
      if (choice.value != choice.simplest) twins_[choice.value].push_back(choice);
      for (const double value : simpler_values(choice)) {
        edits.emplace_back(
            [path = path_, place, value](Tape& tape) { part_at(tape, path).choices[place].value = value; });
      }
    }
  }

  // A fault that needs two equal numbers, such as a write and a read of one tile, survives only if both change.
  void lower_twins() {
    for (const auto& twins : twins_) {
      if (twins.second.size() < 2) continue;
      for (const double to : simpler_values(twins.second[0])) {
        edits.emplace_back([from = twins.first, to](Tape& tape) {
          change_parts(tape, [&](Tape& part) {
            for (Choice& choice : part.choices) choice.value = choice.value == from ? to : choice.value;
          });
        });
      }
    }
  }

  PartPath path_;
  std::map<double, std::vector<Choice>> twins_;
};

}  // namespace

std::vector<TapeEdit> simplifying_edits(const Tape& tape) { return EditList(tape).edits; }

bool is_simpler(const Tape& a, const Tape& b) {
  TapeWeight of_a, of_b;
  weigh(a, of_a);
  weigh(b, of_b);
  return of_a.items != of_b.items ? of_a.items < of_b.items : of_a.cost < of_b.cost - 1e-6;
}

}  // namespace tycho::conformance
