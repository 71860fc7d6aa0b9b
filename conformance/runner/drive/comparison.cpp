#include "conformance/runner/drive/comparison.hpp"

#include <algorithm>
#include <map>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/judge/judging.hpp"
#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string charged(const std::string& text) { return std::string(of_standard) + text; }

template <typename Work>
auto on_standard(const Work& work) {
  try {
    return work();
  } catch (const CannotRun& error) {
    throw CannotRun(std::string("--against: ") + error.what());
  }
}

class Comparison : public Subject {
 public:
  Comparison(const Suite& suite, const AdapterOptions& of_standard_one, const AdapterOptions& options)
      : suite_(suite),
        standard_(on_standard([&] { return start_adapters(of_standard_one); })),
        subject_(start_adapters(options)),
        identity_(subject_->identity()) {
    const std::vector<std::string>& listed = standard_->identity().modules;
    std::erase_if(identity_.modules,
                  [&](const std::string& module) { return suite.module(module) && !contains(listed, module); });
  }

  const Identity& identity() const override { return identity_; }
  const Identity* standard() const override { return &standard_->identity(); }

  void run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) override {
    std::map<std::size_t, std::pair<Case, Reply>> in_hand;
    const auto ask_standard_first = [&](std::size_t index) -> const Case& {
      const Case& test = case_at(index);
      return (in_hand[index] = {test, on_standard([&] { return standard_->run_one(test, timeout); })}).first;
    };
    const auto join = [&](std::size_t index, Reply reply) {
      auto [test, standard] = std::move(in_hand.extract(index).mapped());
      return on_reply(index, joined_reply(test, std::move(standard), std::move(reply)));
    };
    subject_->run(count, ask_standard_first, join, timeout);
  }

  Reply run_alone(const std::vector<SharedCase>& earlier, const Case& test, double timeout) override {
    Reply standard = on_standard([&] { return standard_->run_alone(earlier, test, timeout); });
    return joined_reply(test, std::move(standard), subject_->run_alone(earlier, test, timeout));
  }

  Parting finish() override {
    Parting parting = subject_->finish(), other = standard_->finish();
    for (Problem& problem : other.problems) {
      problem.id = "against-" + problem.id;
      problem.lines.at(0) = charged(problem.lines[0]);
      parting.problems.push_back(std::move(problem));
    }
    for (const std::string& remark : other.remarks) parting.remarks.push_back(charged(remark));
    return parting;
  }

 private:
  Reply joined_reply(const Case& test, Reply standard, Reply reply) const {
    reply.seconds = std::max(reply.seconds, standard.seconds);
    if (reply.earlier.empty()) reply.earlier = standard.earlier;
    reply.wanted = standard.results;
    for (std::size_t step = 0; step < standard.results.size() && !reply.breakdown; ++step) {
      const Value& wanted = standard.results[step];
      if (is_unsupported(reply.results[step])) break;
      if (is_unsupported(wanted)) {
        const Value& why = wanted["$unsupported"];
        reply.results[step] = object({{"$unsupported", charged(why.is_text() ? why.as_text() : describe(why))}});
        break;
      }
      if (is_refusal(wanted) || wanted == reply.results[step]) continue;
      const Shape& shape = suite_.module(test.module)->declared.op(test.steps[step].op)->result;
      if (const std::vector<std::string> lines = misshapen_parts(shape, wanted); !lines.empty()) {
        standard.breakdown = {Status::protocol, "its result has the wrong shape: " + joined(lines, "\n"), "", step};
        break;
      }
    }
    if (!standard.breakdown) return reply;
    standard.breakdown->why = charged(standard.breakdown->why);
    if (reply.breakdown) standard.breakdown->why += "\nthe adapter under test broke down too";
    return {{}, standard.breakdown, reply.seconds, standard.earlier, std::vector<Value>()};
  }

  const Suite& suite_;
  std::unique_ptr<Subject> standard_, subject_;
  Identity identity_;
};

}  // namespace

std::unique_ptr<Subject> start_comparison(const Suite& suite, const std::vector<std::string>& standard,
                                          const AdapterOptions& options) {
  AdapterOptions of_standard_one = options;
  of_standard_one.command = standard;
  of_standard_one.jobs = 1;
  of_standard_one.wire_log.clear();
  return std::make_unique<Comparison>(suite, of_standard_one, options);
}

Case held_to_standard(Case test, const Reply& reply) {
  if (!reply.wanted) return test;
  const std::vector<Value>& wanted = *reply.wanted;
  const std::size_t known = std::ranges::find_if(wanted, is_unsupported) - wanted.begin();
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Step& step = test.steps[index];
    step.judge = {};
    step.want.reset();
    if (index < known) expect_exactly(step, wanted[index]);
    // The suite's tolerances are measured from its own wants, and two right renderers may be twice as far apart.
    if (!step.tolerance.is_null() && (test.file.empty() || is_inside(test.file, shipped_folder("conformance/cases"))))
      step.tolerance = {};
  }
  return test;
}

}  // namespace tycho::conformance
