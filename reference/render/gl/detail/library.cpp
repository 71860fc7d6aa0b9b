// All that the GL back end knows of an operating system: its libraries' names, and how to load one.
#include "tycho/render/gl/detail/library.hpp"

#include <string>

#include "tycho/render/gl/api.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace tycho::render::gl {
namespace {

#ifdef _WIN32
void* load(const char* file) { return LoadLibraryA(file); }
void* find(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
#else
void* load(const char* file) { return dlopen(file, RTLD_NOW | RTLD_LOCAL); }
void* find(void* library, const char* name) { return dlsym(library, name); }
#endif

}  // namespace

#if defined(_WIN32)
Library Library::osmesa() { return {{"osmesa.dll"}, "Mesa before 25.1 has it"}; }
Library Library::egl() { return {{"libEGL.dll"}, "Mesa and ANGLE have it"}; }
#elif defined(__APPLE__)
Library Library::osmesa() { return {{"libOSMesa.8.dylib", "libOSMesa.dylib"}, "Mesa before 25.1 has it"}; }
Library Library::egl() { return {{"libEGL.1.dylib", "libEGL.dylib"}, "Mesa and ANGLE have it"}; }
#else
Library Library::osmesa() { return {{"libOSMesa.so.8", "libOSMesa.so.6", "libOSMesa.so"}, "Debian: libosmesa6"}; }
Library Library::egl() { return {{"libEGL.so.1", "libEGL.so"}, "Debian: libegl1"}; }
#endif

Library::Library(std::initializer_list<const char*> files, const char* advice) {
  for (const char* file : files) {
    if (!handle_) handle_ = load(file);
  }
  if (!handle_) throw Unavailable(std::string(*files.begin()) + " cannot be loaded (" + advice + ")");
}

void* Library::address_of(const char* name) const {
  void* found = find(handle_, name);
  if (!found) throw Unavailable(std::string("the GL library has no ") + name);
  return found;
}

}  // namespace tycho::render::gl
