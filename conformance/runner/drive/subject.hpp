#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::conformance {

enum class Status { passed, failed, unsupported, crashed, timeout, protocol, expected, unexpected_pass, unrecorded };
// As reports and expectations spell it.
std::string name_of(Status status);
bool is_breakdown(Status status);

// What an adapter says of itself.
struct Identity {
  std::string name, version;
  std::vector<std::string> modules;
};

// Why a case got no results.
struct Breakdown {
  Status status;  // crashed, timeout or protocol.
  std::string why;
  std::string log;                  // The end of standard error.
  std::optional<std::size_t> step;  // From 0, where experiments have found it.
};

// What fails a run and is no case's fault.
struct Problem {
  std::string id;  // "adapter/ending"
  std::vector<std::string> lines;
  std::string log;
};

// What a subject has to say once all cases are in.
struct Parting {
  std::vector<Problem> problems;
  std::vector<std::string> remarks;
};

struct Reply {
  std::vector<Value> results;  // One a step, unless it broke down.
  std::optional<Breakdown> breakdown;
  double seconds = 0;
  std::vector<SharedCase> earlier;           // The latest of those that the same process was sent before, oldest first.
  std::optional<std::vector<Value>> wanted;  // In a comparison, the results of the one that the subject is held to.
};

// An implementation under test.
class Subject {
 public:
  using CaseAt = std::function<const Case&(std::size_t index)>;
  // Answers false to have no more cases begun.
  using OnReply = std::function<bool(std::size_t index, Reply reply)>;

  virtual ~Subject() = default;
  virtual const Identity& identity() const = 0;
  // The implementation that it is held to, in place of the wants and judges of the cases. Null for none.
  virtual const Identity* standard() const { return nullptr; }
  // Begins cases 0 to count − 1 in order. Each that is begun is replied to, in any order.
  virtual void run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) = 0;
  // The reply to `test` from a newly started adapter that is sent only `earlier` before it.
  virtual Reply run_alone(const std::vector<SharedCase>& earlier, const Case& test, double timeout) = 0;
  // Ends the adapters' input, and waits for them to end.
  virtual Parting finish() { return {}; }

  Reply run_one(const Case& test, double timeout);
};

// An implementation in this process. Nothing guards against its crashes and hangs.
class InProcess : public Subject {
 public:
  explicit InProcess(protocol::Implementation implementation);
  const Identity& identity() const override { return identity_; }
  void run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) override;
  Reply run_alone(const std::vector<SharedCase>& earlier, const Case& test, double timeout) override;

 private:
  protocol::Implementation implementation_;
  Identity identity_;
};

// These read an adapter's lines, and throw BadValue for one that breaks the protocol.
Identity identity_from(const Value& greeting);
std::vector<Value> results_from(const Value& reply, const std::string& id, std::size_t step_count);

}  // namespace tycho::conformance
