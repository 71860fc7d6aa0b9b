#include "tools/fuzz/readers.hpp"

#include <zlib.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/modules/path/scenario.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/outcome.hpp"
#include "conformance/runner/shrink/generator.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/game/save.hpp"
#include "tycho/render/color.hpp"

namespace tycho::fuzz {
namespace {

using conformance::CannotRun;
using conformance::Case;
using conformance::list;
using conformance::object;
using conformance::Value;
using Seeds = std::vector<std::string>;

constexpr std::size_t longest_seed = 6000;

const testing::ScratchDir& scratch() {
  static const testing::ScratchDir folder;
  return folder;
}

// The smallest case for each set of ops and judges, of those shipped and a few that each property generates.
std::map<std::string, Case> choose_seed_cases() {
  const conformance::Suite& suite = conformance::shipped_suite();
  std::vector<Case> cases = conformance::load_cases(suite, {}, conformance::WantedPictures::named).cases;
  for (const conformance::Property& property : suite.properties) {
    for (std::size_t run = 0; run < 3; ++run) {
      cases.push_back(conformance::generate_case(property, 1, run));
      cases.back().id += " " + std::to_string(run);
      if (property.oracle) cases.back().steps.back().judge = object({{"property", object({{"id", property.id}})}});
      if (property.oracle) cases.back().steps.back().want.reset();
    }
  }
  std::multimap<std::size_t, const Case*> by_size;
  for (const Case& test : cases) by_size.emplace(to_json(request_for(test)).size(), &test);
  std::set<std::set<std::string>> kinds;
  std::map<std::string, Case> chosen;
  for (const auto& [size, test] : by_size) {
    std::set<std::string> kind{test->module};
    for (const conformance::Step& step : test->steps)
      kind.insert({step.op, step.judge.is_null() ? "" : step.judge.members()[0].key});
    if (size <= longest_seed && kinds.insert(kind).second) chosen[test->id] = *test;
  }
  return chosen;
}

const std::map<std::string, Case>& seed_cases() {
  static const std::map<std::string, Case> cases = choose_seed_cases();
  return cases;
}

Seeds seeds_from_cases(const std::function<Value(const Case&)>& as_input) {
  Seeds seeds;
  for (const auto& [id, test] : seed_cases()) seeds.push_back(to_json(as_input(test)));
  std::erase_if(seeds, [](const std::string& seed) { return seed.size() > 4 * longest_seed; });
  return seeds;
}

// The judges read a case's values too, so each case is run and judged.
void read_case_file(std::string_view bytes) {
  const conformance::Suite& suite = conformance::shipped_suite();
  try {
    const conformance::CaseFile file = conformance::parse_case_file(suite, bytes, scratch() / "cases.json");
    for (const Case& test : file.cases) conformance::outcome_of(suite, test, {testing::reference_results(test)});
  } catch (const CannotRun&) {
  }
}

Seeds case_file_seeds() {
  return seeds_from_cases([](const Case& test) {
    return object({{"format", 1}, {"cases", list({conformance::entry_for(test)})}});
  });
}

void read_requests(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  std::ostringstream out;
  protocol::serve(adapter::reference_implementation(), in, out);
}

// A wrong implementation may answer anything, and the judges must survive it. The reply's id names a seed case.
void read_reply(std::string_view bytes) {
  const Case* test = nullptr;
  std::vector<Value> results;
  try {
    const Value reply = conformance::parse_json(bytes);
    const auto found = seed_cases().find(reply.text("id"));
    if (found == seed_cases().end()) return;
    test = &found->second;
    results = conformance::results_from(reply, test->id, test->steps.size());
  } catch (const Refusal&) {
    return;
  }
  conformance::outcome_of(conformance::shipped_suite(), *test, {results});
}

Seeds reply_seeds() {
  return seeds_from_cases([](const Case& test) {
    const bool judged = std::ranges::any_of(test.steps, [](const auto& step) { return !step.judge.is_null(); });
    return object({{"id", test.id}, {"results", judged ? testing::reference_results(test) : std::vector<Value>()}});
  });
}

// A form feed parts the scenarios from their map.
void read_scenarios(std::string_view bytes) {
  const std::size_t parting = std::min(bytes.find('\f'), bytes.size());
  scratch().write("m.map", std::string(bytes.substr(std::min(parting + 1, bytes.size()))));
  try {
    conformance::load_scenarios(scratch().write("m.map.scen", std::string(bytes.substr(0, parting))));
  } catch (const CannotRun&) {
  }
}

Seeds scenario_seeds() {
  return {
      "version 1\n0\tm.map\t3\t2\t0\t0\t2\t1\t3\n1 maps/m.map 3 2 0 0 0 0 0\n\f"
      "type octile\nheight 2\nwidth 3\nmap\n.@G\n..S\n"};
}

void read_colour(std::string_view bytes) {
  const auto colour = render::parse_color(bytes);
  if (!colour) return;
  for (const double channel : {colour->r, colour->g, colour->b, colour->a}) {
    if (!(channel >= 0 && channel <= 1)) throw std::logic_error("a channel is outside 0 to 1");
  }
}

Seeds colour_seeds() {
  return {"#fa0",
          "#11223344",
          " Teal ",
          "transparent",
          "rgb(1, 2.5, 3e1)",
          "rgba(10% 20% 30% / .5)",
          "hsl(120deg, 50%, 50%)",
          "hsla(-0.5turn 5% 5% / 20%)"};
}

// As they are, and compressed, since few changes to compressed bytes get past the checksum. What loads is saved again.
void read_save(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(),
            Z_NO_COMPRESSION);
  for (const std::string_view form : {bytes, std::string_view(packed).substr(0, size)}) {
    std::string again;
    try {
      again = game::save(game::load(form));
    } catch (const Refusal&) {
      continue;
    }
    if (game::save(game::load(again)) != again) throw std::logic_error("a save does not round-trip");
  }
}

Seeds save_seeds() {
  Seeds seeds;
  for (const auto& file : conformance::files_under(testing::source_dir() / "reference/game", {".save"})) {
    const std::string packed = conformance::read_file(file);
    uLongf size = game::max_inflated_bytes;
    std::string text(size, '\0');
    uncompress(reinterpret_cast<Bytef*>(text.data()), &size, reinterpret_cast<const Bytef*>(packed.data()),
               packed.size());
    seeds.insert(seeds.end(), {packed, text.substr(0, size)});
  }
  return seeds;
}

}  // namespace

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all = [] {
    std::vector<Reader> found{
        {"cases", read_case_file, case_file_seeds},
        {"serve", read_requests, [] { return seeds_from_cases([](const Case& test) { return request_for(test); }); }},
        {"replies", read_reply, reply_seeds},
        {"scenarios", read_scenarios, scenario_seeds},
        {"colours", read_colour, colour_seeds},
        {"saves", read_save, save_seeds}};
    std::ranges::copy(file_readers(), std::back_inserter(found));
    return found;
  }();
  return all;
}

}  // namespace tycho::fuzz
