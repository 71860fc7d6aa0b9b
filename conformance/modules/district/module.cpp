#include <fmt/core.h>

#include <map>
#include <set>

#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

struct Site {
  std::int64_t seed;
  int latitude, longitude;

  Site opposite() const { return {seed, -latitude, longitude == -180 ? -180 : -longitude}; }
  std::string text() const { return fmt::format("({}, {})", latitude, longitude); }
  auto operator<=>(const Site&) const = default;
};

// What the `core` and `cores` steps of a case say, each checked against those before it.
class CoreLinks {
 public:
  CoreLinks(Trial& trial, std::size_t last_step) : trial_(trial) {
    const std::int64_t seed = trial.test.given.whole("seed", 0);
    for (step_ = 0; step_ <= last_step; ++step_) {
      const Value& args = trial.args(step_);
      if (step_ < last_step && is_refusal(trial.raw_result(step_))) continue;
      if (trial.op(step_) == "core") read_one({seed, args.integer(0), args.integer(1)});
      if (trial.op(step_) == "cores") read_ring(args.whole(1, seed), args.integer(0));
    }
  }

  struct Claim {
    bool linked;
    std::size_t step;
  };
  const std::map<Site, Claim>& claims() const { return claims_; }

 private:
  void read_one(Site site) {
    const bool linked = !trial_.result(step_).is_null();
    if (linked && site.opposite() != site)
      trial_.want(step_, list({site.opposite().latitude, site.opposite().longitude}), "district.core.opposite");
    note(site, linked);
  }

  void read_ring(std::int64_t seed, int latitude) {
    std::set<int> linked;
    for (const Value& item : trial_.result(step_).items()) {
      const int longitude = item.as_integer(), least = linked.empty() ? -180 : *linked.rbegin() + 1;
      if (longitude < least || longitude > 179) {
        trial_.fail(step_, "district.core.ring",
                    fmt::format("[{}] is {}, but longitudes must rise from -180 to 179", linked.size(), longitude));
      }
      linked.insert(longitude);
    }
    for (int longitude = -180; longitude <= 179; ++longitude)
      note({seed, latitude, longitude}, linked.contains(longitude));
  }

  void note(Site site, bool linked) {
    if (linked && site.opposite() == site)
      trial_.fail(step_, "district.core.self", site.text() + " is its own opposite, and so must have no core link");
    require_agreement(site, linked, site, "district.core.seeded");
    require_agreement(site, linked, site.opposite(), "district.core.both-ways");
    claims_.insert({site, {linked, step_}});
  }

  void require_agreement(Site site, bool linked, Site other, const char* rule) {
    const auto earlier = claims_.find(other);
    if (earlier == claims_.end() || earlier->second.linked == linked) return;
    trial_.fail(step_, rule,
                fmt::format("{} has {} core link, but step {} gave {} {}", site.text(), linked ? "a" : "no",
                            earlier->second.step + 1, other.text(), linked ? "none" : "one"));
  }

  Trial& trial_;
  std::size_t step_ = 0;
  std::map<Site, Claim> claims_;
};

void judge_core(Trial& trial, std::size_t step, const Value&) { CoreLinks(trial, step); }

void require_share(Trial& trial, std::size_t step, const Value& bounds, const char* rule, const char* what, int count,
                   int total) {
  const double least = bounds.number("least"), most = bounds.number("most");
  if (total > 0 && count >= least * total && count <= most * total) return;
  trial.fail(step, rule, fmt::format("{} of {} {}; want a share from {} to {}", count, total, what, least, most));
}

// The share of the districts asked about so far that have a link.
void judge_share(Trial& trial, std::size_t step, const Value& bounds) {
  const CoreLinks links(trial, step);
  int linked = 0;
  for (const auto& [site, claim] : links.claims()) linked += claim.linked;
  require_share(trial, step, bounds, "district.core.chance", "districts have a core link", linked,
                static_cast<int>(links.claims().size()));
}

// Of the districts asked about under this step's seed and another, the share on which the two disagree.
void judge_differ(Trial& trial, std::size_t step, const Value& bounds) {
  const CoreLinks links(trial, step);
  const std::int64_t other_seed = bounds.whole("seed");
  int compared = 0, differing = 0;
  for (const auto& [site, claim] : links.claims()) {
    const auto other = links.claims().find({other_seed, site.latitude, site.longitude});
    if (site.seed == other_seed || other == links.claims().end()) continue;
    ++compared;
    differing += other->second.linked != claim.linked;
  }
  require_share(trial, step, bounds, "district.core.seeded", "districts differ between the seeds", differing, compared);
}

Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  if (is_refusal(results[step])) return {};
  const bool is_seeded = test.steps[step].op.starts_with("core");
  return is_seeded && test.level == Level::must ? object({{"core", object()}}) : Value();
}

}  // namespace

Module district_module() {
  return {.name = "district",
          .judges = {{"core", {}, {}, judge_core},
                     {"coreShare", {"least", "most"}, {}, judge_share},
                     {"coresDiffer", {"seed", "least", "most"}, {}, judge_differ}},
          .judge_for = judge_for};
}

}  // namespace tycho::conformance
