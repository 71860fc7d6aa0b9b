#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

// The known failures of an implementation (conformance/README.md). One file serves `check` and `prove`: an object
// of this class works on one of its two lists, and keeps the other as it is.
class Expectations {
 public:
  enum class List { cases, properties };

  // When it is to be rewritten, the file need not exist. Throws CannotRun.
  Expectations(std::filesystem::path path, List list, bool rewriting);

  // Turns a listed failure into `expected`, and a listed pass into `unexpected-pass`. When rewriting, the list is first
  // made to agree with the outcome.
  void apply(Outcome& outcome);
  // The listed ids that are not among these. When rewriting, they are dropped instead.
  std::vector<std::string> stale(const std::set<std::string>& existing);
  // Leaves the file untouched where nothing changed. Answers what changed, for a person.
  std::string save() const;

 private:
  struct Entry {
    std::optional<Status> status;  // Left out, any failure will do.
    std::optional<std::size_t> step;
    std::string reason;
    bool operator==(const Entry&) const = default;
  };
  using Entries = std::map<std::string, Entry>;

  static Entries read_list(const Value& document, const char* key);
  static std::string list_text(const Entries& entries);
  Entries& own() { return list_ == List::cases ? cases_ : properties_; }

  std::filesystem::path path_;
  List list_;
  bool rewriting_;
  Value note_;
  Entries cases_, properties_, as_read_;
};

}  // namespace tycho::conformance
