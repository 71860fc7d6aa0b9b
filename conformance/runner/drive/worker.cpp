#include "conformance/runner/drive/worker.hpp"

#include <fmt/format.h>

#include <optional>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// How long a dying adapter has to finish its log.
constexpr double grace_seconds = 1;
constexpr std::size_t history_cases = 2000, history_bytes = std::size_t{16} << 20;

std::string excerpt(std::string_view text) { return std::string(text.substr(0, 200)) + (text.size() > 200 ? "…" : ""); }

std::string last_lines(const std::string& log) {
  std::vector<std::string> lines = split_lines(log);
  if (lines.size() > 20) lines.erase(lines.begin(), lines.end() - 20);
  for (std::string& line : lines) {
    if (line.size() > 400) line = "…" + line.substr(line.size() - 400);
  }
  return joined(lines, "\n");
}

// The key of the first table in a `given` (spec/protocol.md, "A game's own functions").
std::optional<std::string> table_in(const Value& given) {
  for (std::size_t index = 0, count = given.size(); index < count; ++index) {
    const Value& part = given.is_list() ? given.items()[index] : given.members()[index].value;
    if (given.is_object() && part.is_list() && given.members()[index].key.ends_with("Table"))
      return given.members()[index].key;
    if (std::optional<std::string> key = table_in(part)) return key;
  }
  return {};
}

}  // namespace

Worker::Worker(uv_loop_t& loop, const std::vector<std::string>& command, WireLog& log, int number, double patience)
    : log_(log),
      number_(number),
      child_(loop, command, [this](std::string_view text) { log_.add(number_, '!', text); }) {
  owe(Owes::hello, patience);
  send(object({{"hello", object({{"protocol", protocol::version}})}}));
}

void Worker::owe(Owes what, double patience) {
  owes_ = what;
  waited_ = 0;
  patience_ = patience;
}

std::size_t Worker::send(const Value& request) {
  std::string line = protocol::to_ascii_json(request);
  const std::size_t bytes = line.size();
  log_.add(number_, '>', line);
  child_.log.clear();
  child_.send(std::move(line));
  return bytes;
}

void Worker::ask(SharedCase test, const Value& request, double patience) {
  if (const std::optional<std::string> table = takes_tables_ ? std::nullopt : table_in(request["given"])) {
    const std::string why = fmt::format(R"(the case has a {}, and the adapter's hello lacks "tables": true)", *table);
    results.emplace(request["steps"].size(), object({{"$unsupported", why}}));
    return owe(Owes::nothing, 0);
  }
  id_ = test->id;
  step_count_ = request["steps"].size();
  owe(Owes::reply, patience);
  history_bytes_ += history_.emplace_back(std::move(test), send(request)).second;
  while (history_.size() > history_cases || (history_.size() > 2 && history_bytes_ > history_bytes)) {
    history_bytes_ -= history_.front().second;
    history_.pop_front();
  }
}

void Worker::dismiss(double patience) {
  owe(Owes::ending, patience);
  child_.close_input();
}

std::vector<SharedCase> Worker::history() const {
  std::vector<SharedCase> cases;
  cases.reserve(history_.size());
  for (const auto& sent : history_) cases.push_back(sent.first);
  return cases;
}

void Worker::attend(double seconds) {
  if (is_idle() && child_.ending()) owe(Owes::ending, grace_seconds);
  if (is_idle() || is_gone_) return;
  waited_ += seconds;
  const bool owes_line = owes_ != Owes::ending;
  if (!breakdown) {
    if (const auto line = owes_line ? child_.take_line() : std::nullopt) return accept(*line);
    notice_silence();
  }
  if (!breakdown && !child_.ending() && !(owes_line && child_.output_ended())) return;

  if (!dying_since_) dying_since_ = waited_;
  const bool all_said = child_.ending() && child_.log_ended() && (child_.output_ended() || breakdown);
  if (all_said || waited_ >= *dying_since_ + grace_seconds) bury();
}

void Worker::accept(const std::string& line) {
  log_.add(number_, '<', line);
  try {
    const Value message = parse_json(line);
    std::optional<std::vector<Value>> answered;
    if (owes_ == Owes::hello) {
      identity = identity_from(message);
      takes_tables_ = message["tables"] == Value(true);
    } else {
      answered = results_from(message, id_, step_count_);
    }
    if (!child_.unread().empty()) throw BadValue("more followed the answer: " + excerpt(child_.unread()));
    results = std::move(answered);
    owes_ = Owes::nothing;
  } catch (const protocol::BadJson& error) {
    const char* hint = owes_ == Owes::hello && !line.starts_with('{')
                           ? "this looks like a banner. Send it to standard error, or silence what prints it, as in\n"
                             "       npm start --silent, gradle --quiet or make --silent"
                           : "logs go to standard error, and NaN and Infinity are not JSON";
    condemn(Status::protocol,
            fmt::format("a line is not JSON: {}\nline   {}\nhint   {}", error.what(), excerpt(line), hint));
  } catch (const BadValue& error) {
    condemn(Status::protocol, fmt::format("{}\nline   {}", error.what(), excerpt(line)));
  }
}

void Worker::notice_silence() {
  if (child_.overflowed()) {
    condemn(Status::protocol, fmt::format("a line is past the limit of {} bytes", protocol::max_line_bytes));
  } else if (waited_ > patience_ && !dying_since_ && !child_.ending()) {
    std::string why = owes_ == Owes::ending
                          ? fmt::format("the adapter was still running {:g} s after its input ended", patience_)
                          : fmt::format("no answer within {:g} s", patience_);
    why += owes_ == Owes::hello ? " (--start-timeout)" : " (--timeout)";
    if (!child_.unread().empty() && owes_ != Owes::ending)
      why += "\nit wrote this, with no line end: " + excerpt(child_.unread());
    condemn(Status::timeout, why);
  }
}

void Worker::condemn(Status status, std::string why) {
  breakdown = {status, std::move(why)};
  child_.kill();
}

void Worker::bury() {
  is_gone_ = true;
  if (!breakdown && owes_ == Owes::ending && child_.ended_well()) return;
  if (!breakdown)
    breakdown = {Status::crashed, "the adapter " + child_.ending().value_or("closed its standard output")};
  breakdown->log = last_lines(child_.log);
}

}  // namespace tycho::conformance
