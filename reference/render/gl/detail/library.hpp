#pragma once

#include <initializer_list>

namespace tycho::render::gl {

// One of GL's shared libraries, loaded at run time so that nothing links GL. It is never unloaded: Mesa leaves threads
// and exit handlers behind. All of these throw Unavailable.
class Library {
 public:
  static Library osmesa();
  static Library egl();

  template <typename Function>
  Function* get(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  Library(std::initializer_list<const char*> files, const char* advice);
  void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace tycho::render::gl
