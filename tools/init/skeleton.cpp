#include "tools/init/skeleton.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstring>
#include <map>
#include <set>
#include <system_error>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"
#include "tools/init/spelling.hpp"

namespace tycho::init {
namespace {

namespace fs = std::filesystem;
using conformance::CannotRun;
using Texts = std::map<std::string, std::string>;

// A link that leads nowhere is in the way too.
bool is_taken(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

// The folder's name, as far as it can stand in any language's string.
std::string port_name(const fs::path& folder) {
  std::string name = conformance::real_path(fs::absolute(folder) / "x").parent_path().filename();
  std::erase_if(name, [](unsigned char letter) { return !std::isalnum(letter) && letter != '-' && letter != '_'; });
  return name.empty() ? "port" : name;
}

// The language's templates and the common ones. A name's "dot-" is a dot, and in a file named *.in each @KEY@ is filled
// in.
Texts fixed_files(const Language& language, Texts values) {
  const fs::path templates = conformance::shipped_folder("tools/init/templates");
  values["notes"] = conformance::read_text(templates / "parts" / (language.name + ".md"));
  values["steps"] = conformance::read_text(templates / "parts" / (language.name + ".yml"));
  Texts files;
  for (const fs::path& root : {templates / "common", templates / language.name}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      if (!entry.is_regular_file()) continue;
      fs::path path = replaced(entry.path().lexically_relative(root), "dot-", ".");
      std::string text = conformance::read_text(entry.path());
      if (path.extension() == ".in") {
        path.replace_extension();
        for (const auto& [key, value] : values) text = replaced(text, fmt::format("@{}@", key), value);
      }
      files[path] = text;
    }
  }
  return files;
}

// The modules, and all whose types they need.
std::map<std::string, Module> with_needs(const conformance::Suite& suite, std::vector<std::string> names) {
  std::map<std::string, Module> modules;
  while (!names.empty()) {
    const std::string name = names.back();
    names.pop_back();
    if (modules.contains(name)) continue;
    const Module& module = modules[name] = read_module(suite, name);
    names.insert(names.end(), module.types_need.begin(), module.types_need.end());
    names.insert(names.end(), module.methods_need.begin(), module.methods_need.end());
  }
  return modules;
}

void require_room(const fs::path& folder, const Texts& files, const char* hint) {
  std::set<std::string> taken;
  for (const auto& file : files) {
    const fs::path path = folder / file.first;
    if (is_taken(path)) taken.insert(path);
    for (fs::path parent = path.parent_path(); parent.has_relative_path(); parent = parent.parent_path()) {
      std::error_code unreadable;
      if (is_taken(parent) && !fs::is_directory(parent, unreadable)) taken.insert(parent);
    }
  }
  if (taken.empty()) return;
  throw CannotRun(fmt::format("init replaces no file, so it wrote nothing. In the way: {}\n  hint   {}",
                              conformance::joined(conformance::first_few({taken.begin(), taken.end()}, 5), ", "),
                              hint));
}

// Notes in `made` each folder and file that it makes.
void create(const fs::path& path, const std::string& text, std::vector<fs::path>& made) {
  fs::path parent;
  for (const fs::path& part : path.parent_path()) {
    std::error_code error;
    if (fs::create_directory(parent /= part, error)) made.push_back(parent);
    if (error) throw CannotRun(fmt::format("cannot make the folder {}: {}", parent.string(), error.message()));
  }
  // O_EXCL, since a file may have come since we looked.
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, text.starts_with("#!/") ? 0777 : 0666);
  if (file < 0) throw CannotRun(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  close(file);
  made.push_back(path);
  conformance::append_to_file(path, text);
}

void create_all(const fs::path& folder, const Texts& files) {
  std::vector<fs::path> made;
  try {
    for (const auto& [path, text] : files) create(folder / path, text, made);
  } catch (const CannotRun&) {
    std::error_code ignored;
    for (; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
    throw;
  }
}

}  // namespace

Written write_skeleton(const conformance::Suite& suite, const Language& language,
                       const std::vector<std::string>& modules, const fs::path& folder) {
  const auto source = [&](const std::string& name) { return fmt::format("{}/{}", language.sources, name); };
  const bool adding =
      is_taken(folder / source("wire" + language.stubs_suffix)) && is_taken(folder / language.list_file);

  Texts files;
  std::vector<std::string> with_types;
  for (const auto& [name, module] : with_needs(suite, modules)) {
    if (conformance::contains(modules, name)) files[source(name + language.stubs_suffix)] = language.stubs(module);
    if (adding && is_taken(folder / source(name + language.types_suffix))) continue;
    files[source(name + language.types_suffix)] = language.types(module);
    with_types.push_back(name);
  }
  const std::string imports = language.imports(modules, with_types), entries = each(modules, "", language.entry);
  if (!adding) {
    files.merge(fixed_files(language, {{"name", port_name(folder)},
                                       {"version", suite_version},
                                       {"module", modules.at(0)},
                                       {"op", read_module(suite, modules[0]).methods.at(0).routes.at(0).op},
                                       {"stubs", source(modules[0] + language.stubs_suffix)},
                                       {"build", language.build.empty() ? "" : language.build + "\n"},
                                       {"adapter", language.adapter},
                                       {"lang", language.name},
                                       {"imports", imports},
                                       {"entries", entries}}));
  }
  require_room(folder, files,
               adding ? "this is a port already; to add to it, name with --module only what it lacks"
                      : "name a new folder, and move over what you want from it");
  create_all(folder, files);

  Written written{.imports = adding ? imports : "", .entries = adding ? entries : ""};
  for (const auto& file : files) written.files.push_back(file.first);
  return written;
}

}  // namespace tycho::init
