#pragma once

#include <memory>
#include <string>

namespace tycho::conformance {

// How far a run is, on standard error. A terminal has one line, which is rewritten. A log gets a line every 10 s, also
// while one case takes that long.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Empty text takes the line away, before something else is printed.
  void show(const std::string& text);

 private:
  struct Log;
  std::unique_ptr<Log> log_;  // Null on a terminal.
};

}  // namespace tycho::conformance
