#include "tools/cli/words.hpp"

#include <glib.h>

#include "conformance/runner/load/files.hpp"

namespace tycho::cli {

std::vector<std::string> words_in(const std::string& flag, const std::string& command) {
  int count = 0;
  char** parts = nullptr;
  GError* error = nullptr;
  if (!g_shell_parse_argv(command.c_str(), &count, &parts, &error)) {
    const std::string why =
        error->code == G_SHELL_ERROR_EMPTY_STRING ? "it is empty" : "it ends inside quotes, or with a backslash";
    g_error_free(error);
    throw conformance::CannotRun(flag + " needs a command, but " + why);
  }
  std::vector<std::string> words(parts, parts + count);
  g_strfreev(parts);
  return words;
}

}  // namespace tycho::cli
