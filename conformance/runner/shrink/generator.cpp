#include "conformance/runner/shrink/generator.hpp"

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/shrinkable/Create.h>

#include <algorithm>
#include <memory>

#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/shrink/tape.hpp"

namespace tycho::conformance {
namespace {

struct Sample {
  Tape tape;
  Case test;
  std::size_t edit = 0;  // The one that made it. Its own shrinks go on from there, not from the start.
};
using SharedSample = std::shared_ptr<const Sample>;

SharedSample make_sample(const Property& property, TapeHead head, std::size_t edit) {
  Case test{.id = property.id, .module = property.module(), .rules = property.rules, .level = property.level};
  Draw draw(head);
  property.generate(draw, test);
  return std::make_shared<Sample>(Sample{std::move(head.written), std::move(test), edit});
}

// A RapidCheck sequence of the samples that are one edit simpler.
class SimplerSamples {
 public:
  SimplerSamples(const Property& property, SharedSample from)
      : property_(&property), from_(std::move(from)), edits_(simplifying_edits(from_->tape)) {}

  rc::Maybe<SharedSample> operator()() {
    while (tried_ < edits_.size()) {
      const std::size_t edit = (from_->edit + tried_++) % edits_.size();
      Tape edited = from_->tape;
      edits_[edit](edited);
      SharedSample sample = make_sample(*property_, TapeHead(edited), edit);
      if (!sample->test.steps.empty() && is_simpler(sample->tape, from_->tape)) return sample;
    }
    return rc::Nothing;
  }

 private:
  const Property* property_;
  SharedSample from_;
  std::vector<TapeEdit> edits_;
  std::size_t tried_ = 0;
};

rc::Gen<SharedSample> samples_of(const Property& property) {
  return [&property](const rc::Random& random, int size) {
    const TapeHead head([stream = random]() mutable { return stream.next(); }, size);
    return rc::shrinkable::shrinkRecur(make_sample(property, head, 0), [&property](const SharedSample& sample) {
      return rc::makeSeq<SimplerSamples>(property, sample);
    });
  };
}

rc::Shrinkable<SharedSample> sample_for(const Property& property, std::uint32_t seed, std::size_t run) {
  // The first runs are small: a plain fault then needs little shrinking.
  const int size = static_cast<int>(std::min<std::size_t>(rc::kNominalSize, 20 + 4 * run));
  return samples_of(property)(rc::Random(rc::Random::Key{seed, id_hash(property.id), run, 0}), size);
}

}  // namespace

Case generate_case(const Property& property, std::uint32_t seed, std::size_t run) {
  return sample_for(property, seed, run).value()->test;
}

bool shrink_case(const Property& property, std::uint32_t seed, std::size_t run,
                 const std::function<bool(const Case&)>& still_fails, const std::function<bool()>& may_go_on) {
  auto shrinks = sample_for(property, seed, run).shrinks();
  while (const auto candidate = shrinks.next()) {
    if (!may_go_on()) return false;
    if (still_fails(candidate->value()->test)) shrinks = candidate->shrinks();
  }
  return true;
}

}  // namespace tycho::conformance
