#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/drive/child.hpp"
#include "conformance/runner/drive/subject.hpp"
#include "conformance/runner/drive/wire_log.hpp"

namespace tycho::conformance {

// One process of an adapter, from its hello to its end, and what it owes.
class Worker {
 public:
  enum class Owes { hello, nothing, reply, ending };

  // Sends the hello. Throws CannotRun if the command cannot be started.
  Worker(uv_loop_t& loop, const std::vector<std::string>& command, WireLog& log, int number, double patience);

  // A request with a table is sent only if the hello said that it takes them. Otherwise `results` are there at once.
  void ask(SharedCase test, const Value& request, double patience);
  // Ends its input.
  void dismiss(double patience);
  // Takes in what it has written, after we have waited so many more seconds.
  void attend(double seconds);

  Owes owes() const { return owes_; }
  bool is_idle() const { return owes_ == Owes::nothing; }
  // Then `breakdown` tells why it did not give what it owed, unless it ended well when that was due.
  bool is_gone() const { return is_gone_; }
  double waited() const { return waited_; }
  // The latest cases that it was sent, oldest first.
  std::vector<SharedCase> history() const;
  // The last of them; empty if there was none.
  const std::string& last_id() const { return id_; }

  Identity identity;
  std::optional<std::vector<Value>> results;  // Of the last request, for the owner to take.
  std::optional<Breakdown> breakdown;

 private:
  void owe(Owes what, double patience);
  std::size_t send(const Value& request);
  void accept(const std::string& line);
  void notice_silence();
  void condemn(Status status, std::string why);
  void bury();

  WireLog& log_;
  int number_;
  Child child_;
  Owes owes_ = Owes::hello;
  std::string id_;
  std::size_t step_count_ = 0;
  double waited_ = 0, patience_ = 0;
  std::optional<double> dying_since_;
  bool is_gone_ = false, takes_tables_ = false;
  std::deque<std::pair<SharedCase, std::size_t>> history_;  // With the bytes of each request.
  std::size_t history_bytes_ = 0;
};

}  // namespace tycho::conformance
