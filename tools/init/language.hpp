#pragma once

#include <string>
#include <vector>

#include "tools/init/model.hpp"

namespace tycho::init {

// What one language writes from the model. Its fixed files are in templates/NAME.
struct Language {
  std::string name;
  std::string sources;                     // The folder of the wire's file and the modules' files.
  std::string types_suffix, stubs_suffix;  // After a module's name. The wire's file ends as the stubs' do.
  std::string list_file;                   // The file that lists the modules.
  std::string build;                       // A shell command, or nothing.
  std::string adapter;                     // The command that runs it.

  std::string (*types)(const Module& module);
  std::string (*stubs)(const Module& module);
  // The list file's lines: those that bring in the modules' stubs and types, and one module's entry.
  std::string (*imports)(const std::vector<std::string>& with_stubs, const std::vector<std::string>& with_types);
  std::string (*entry)(const std::string& module);
};

Language python();
Language javascript();
Language rust();
Language cpp();

}  // namespace tycho::init
