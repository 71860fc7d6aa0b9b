#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "conformance/runner/judge/trial.hpp"
#include "conformance/runner/load/interface.hpp"

namespace tycho::conformance {

// Accepts every right answer to a step that has several. It never calls the reference.
struct Judge {
  std::string name;
  std::vector<std::string> required_keys;  // Of its parameters, which are an object.
  std::vector<std::string> optional_keys;
  void (*decide)(Trial& trial, std::size_t step, const Value& parameters);
};

// A small map that explains a failure: one ASCII character a tile.
// '#' is a wall and '.' is open; the HTML report colours these and gives every other character a colour of its own.
struct TileSketch {
  int x0 = 0, y0 = 0;  // The tile at the top left.
  std::vector<std::string> rows;
  std::string legend;
};

struct Imported {
  std::vector<Case> cases;
  // What is wrong with the file itself, one for each line that cannot be taken as it stands. The verdict counts them.
  std::vector<std::string> faults;
  std::vector<std::filesystem::path> files;  // The others that were read.
};

// Reads another program's kind of file as cases. Throws CannotRun.
struct Importer {
  std::string extension;  // With its dot, in lower case.
  Imported (*load)(const std::filesystem::path& path);
};

// All that the runner knows of a module. modules/MODULE/module.cpp defines `Module MODULE_module()`.
struct Module {
  std::string name;
  Interface declared;  // The catalogue reads it from spec/ops.
  std::vector<Judge> judges;
  // Given one right answer to a step, the judge that accepts all the others; null where only that answer is right.
  // `record` and the comparison with the reference use it. `results` are a right implementation's. It is asked about
  // refusals too: after a free choice, another implementation may rightly answer what this one refused.
  Value (*judge_for)(const Case& test, std::size_t step, const std::vector<Value>& results) = nullptr;
  // Draws a failed step. `got` may have any shape; any exception means no sketch.
  std::optional<TileSketch> (*sketch)(const Case& test, const Finding& finding, const Value& got) = nullptr;
  // What right implementations may make of each of a case's pictures. It never calls the reference.
  LeewayModel leeways = nullptr;
  std::optional<Importer> importer;
  // Without one of these steps, the spec may no longer say what the later ones answer. So shrinking keeps them.
  std::vector<std::string> framing_ops;
  std::vector<Alteration> alterations;  // Those that a case file may name.
};

}  // namespace tycho::conformance
