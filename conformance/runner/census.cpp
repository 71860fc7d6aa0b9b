#include "conformance/runner/census.hpp"

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

namespace fs = std::filesystem;
using Fate = KnownFailures::Fate;

Fate fate_of_unknown(const Suite& suite, const std::vector<std::string>& retired, const Selection& selection,
                     const std::string& id) {
  if (contains(retired, id)) return Fate::retired;
  // It may be of a user's case, unless its id has the suite's form.
  return suite.module(id.substr(0, id.find('/'))) && selection.covers(id) ? Fate::gone : Fate::unseen;
}

Census::Census(const Suite& suite, const CheckOptions& options, const CaseSet& loaded)
    : suite_(suite), options_(options) {
  for (const Case& test : loaded.cases) loaded_ids_.insert(test.id);
  if (options.cases.empty() || options.expect.path.empty()) return;
  for (const fs::path& file : loaded.files) loaded_files_.insert(real_path(file));
}

Fate Census::fate_of(const std::string& id, const fs::path& file) {
  if (loaded_ids_.contains(id)) return Fate::exists;
  if (!file.empty()) {
    const auto held_it = [&](const std::string& folder) { return is_inside(file, folder); };
    const bool is_deleted = !fs::exists(file) && std::ranges::any_of(options_.cases, held_it);
    return is_deleted || loaded_files_.contains(file) ? Fate::gone : Fate::unseen;
  }
  if (own_ids_.empty()) {
    for (const Case& test : load_cases(suite_, {}, WantedPictures::unread).cases) own_ids_.insert(test.id);
    retired_ids_ = retired_ids(suite_);
  }
  if (own_ids_.contains(id)) return Fate::exists;
  const Fate fate = fate_of_unknown(suite_, retired_ids_, options_.selection, id);
  return fate == Fate::gone && !options_.cases.empty() ? Fate::unseen : fate;
}

}  // namespace tycho::conformance
