#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

class CaseGatherer {
 public:
  CaseGatherer(const Suite& suite, const CaseSearch& search) : suite_(suite), search_(search) {
    for (const Module& module : suite.modules) {
      if (module.importer) importers_[module.importer->extension] = module.importer->load;
    }
  }

  void add_own(const Module& module) {
    const fs::path folder = shipped_folder("conformance/cases") / module.name;
    if (!fs::exists(folder)) return;
    for (const fs::path& file : files_under(folder, {".json", ".png"})) {
      const std::string contents = enter(file);
      if (file.extension() == ".png" || (search_.may_hold && !search_.may_hold(module.name, contents))) continue;
      add_cases(parse_case_file(suite_, contents, file, WantedPictures::unread).cases, file);
    }
  }

  void add_path(const fs::path& path) {
    std::error_code unreadable;  // Reported when the file is read.
    if (!fs::is_directory(path, unreadable)) return add_file(path);
    std::vector<std::string> extensions{".json"};
    for (const auto& importer : importers_) extensions.push_back(importer.first);
    std::vector<fs::path> files = files_under(path, extensions);
    for (const std::string& other : search_.except) {
      if (other.empty() || !fs::exists(other, unreadable) || is_inside(path, other)) continue;
      std::erase_if(files, [&](const fs::path& file) { return is_inside(file, other); });
    }
    if (files.empty())
      throw CannotRun(fmt::format("the folder {} has no {} file", path.string(), joined(extensions, " or ")));
    for (const fs::path& file : files) add_file(file);
  }

  CaseSet finish() && {
    set_.digest = digest_of(set_.digest).substr(0, 12);
    return std::move(set_);
  }

 private:
  // Answers the file's contents.
  std::string enter(const fs::path& file) {
    std::string contents = extension_of(file) == ".png" ? read_file(file) : read_text(file);
    set_.files.push_back(file);
    set_.digest += digest_of(contents);
    return contents;
  }

  bool is_new(const fs::path& file) { return seen_.insert(real_path(file)).second; }

  void add_file(const fs::path& file) {
    if (!is_new(file)) return;
    const std::string text = enter(file);
    Imported read;
    if (const auto importer = importers_.find(extension_of(file)); importer != importers_.end()) {
      read = importer->second(file);
    } else {
      read.cases = parse_case_file(suite_, text, file, WantedPictures::unread).cases;
      for (const Case& test : read.cases) std::ranges::copy(pictures_named_in(test), std::back_inserter(read.files));
    }
    for (const fs::path& other : read.files) {
      std::error_code unreadable;  // Reported when the picture is needed.
      if (fs::is_regular_file(other, unreadable) && is_new(other)) enter(other);
    }
    set_.file_faults.insert(set_.file_faults.end(), read.faults.begin(), read.faults.end());
    add_cases(std::move(read.cases), file);
  }

  void add_cases(std::vector<Case> cases, const fs::path& file) {
    for (Case& test : cases) {
      const auto [first, is_first] = file_by_id_.emplace(test.id, file);
      if (!is_first)
        throw CannotRun(fmt::format("{}, case {}: duplicate id: {} has it too", file.string(), test.id, first->second));
      set_.cases.push_back(std::move(test));
    }
  }

  const Suite& suite_;
  const CaseSearch& search_;
  std::map<std::string, Imported (*)(const fs::path&)> importers_;
  std::set<fs::path> seen_;
  std::map<std::string, std::string> file_by_id_;
  CaseSet set_;
};

}  // namespace

CaseSet load_cases(const Suite& suite, const std::vector<std::string>& paths, WantedPictures pictures,
                   const CaseSearch& search) {
  CaseGatherer gatherer(suite, search);
  for (const std::string& path : paths) gatherer.add_path(path.empty() ? "''" : path);
  if (paths.empty()) {
    for (const Module& module : suite.modules) gatherer.add_own(module);
  }
  CaseSet set = std::move(gatherer).finish();
  read_pictures(set.cases, pictures);
  return set;
}

}  // namespace tycho::conformance
