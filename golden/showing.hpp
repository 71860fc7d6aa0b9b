#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/report/recorder.hpp"

// How the commands lay changed pictures before their reader.
namespace tycho::golden {

// Want, got and, where those have one size, their diff.
std::vector<conformance::FailedPicture> side_by_side(const conformance::Picture& want, const conformance::Picture& got,
                                                     const conformance::Tolerance& tolerance);

// Writes each picture that has no path yet to OUT/NAME.ROLE.png. Where it cannot, a line of the change says so.
void write_pictures(conformance::Change& change, const std::string& out, const std::string& name);

// Enters the change in the run's review, and makes `failure` tell of it.
void enter_failure(conformance::Recorder& recorder, conformance::Outcome& failure, conformance::Change change);

}  // namespace tycho::golden
