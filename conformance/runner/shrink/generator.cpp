#include "conformance/runner/shrink/generator.hpp"

#include <rapidcheck/Random.h>

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/shrink/tape.hpp"

namespace tycho::conformance {
namespace {

struct Sample {
  Tape tape;
  Case test;
  std::size_t edit = 0;  // The one that made it. Its own shrinks go on from there, not from the start.
};

Sample make_sample(const Property& property, TapeHead head, std::size_t edit) {
  Case test{.id = property.id, .module = property.module(), .rules = property.rules, .level = property.level};
  Draw draw(head);
  try {
    property.generate(draw, test);
  } catch (const std::exception& error) {
    throw SuiteBug("the generator of " + property.id + " broke down: " + error.what());
  }
  return {std::move(head.written), std::move(test), edit};
}

Sample sample_for(const Property& property, std::uint32_t seed, std::size_t run) {
  // The first runs are small: a plain fault then needs little shrinking.
  const int size = static_cast<int>(std::min<std::size_t>(100, 20 + 4 * run));
  const TapeHead head(
      [stream = rc::Random(rc::Random::Key{seed, id_hash(property.id), run, 0})]() mutable { return stream.next(); },
      size);
  return make_sample(property, head, 0);
}

}  // namespace

Case generate_case(const Property& property, std::uint32_t seed, std::size_t run) {
  return sample_for(property, seed, run).test;
}

bool shrink_case(const Property& property, std::uint32_t seed, std::size_t run,
                 const std::function<bool(const Case&)>& still_fails, const std::function<bool()>& may_go_on) {
  Sample best = sample_for(property, seed, run);
  std::vector<TapeEdit> edits = simplifying_edits(best.tape);
  for (std::size_t tried = 0; tried < edits.size();) {
    const std::size_t edit = (best.edit + tried++) % edits.size();
    Tape edited = best.tape;
    edits[edit](edited);
    Sample candidate = make_sample(property, TapeHead(edited), edit);
    if (candidate.test.steps.empty() || !is_simpler(candidate.tape, best.tape)) continue;
    if (!may_go_on()) return false;
    if (!still_fails(candidate.test)) continue;
    best = std::move(candidate);
    edits = simplifying_edits(best.tape);
    tried = 0;
  }
  return true;
}

}  // namespace tycho::conformance
