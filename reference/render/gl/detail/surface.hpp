#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "tycho/render/gl/device.hpp"
#include "tycho/render/picture.hpp"

namespace tycho::render::gl {

// A GL texture, unfiltered: shaders mix texels themselves, since a GPU's filter has as few as 8 bits of fraction.
// The view's layers and the canvas have their rows from the bottom, as GL draws them. Uploads have theirs from the top.
class Surface {
 public:
  // With `pages`, an array. The pixels are undefined. Refuses a size that the driver cannot hold.
  Surface(Device& device, Size size, GLenum format = GL_RGBA8, int pages = 0);
  Surface(Surface&& other) noexcept;
  Surface& operator=(Surface&& other) noexcept;
  ~Surface();

  // One that is never drawn to. If it is too long for the driver, it is folded: its two halves are kept side by side,
  // where `picture_texel` of common.glsl finds them. Some drivers stop at 8,192 px, and a picture may have 16,384.
  static Surface for_picture(Device& device, Size size);
  // Four floats a texel.
  static Surface of_numbers(Device& device, Size size, std::span<const float> numbers);

  GLuint name() const { return name_; }
  Size size() const { return size_; }
  bool is_folded() const { return stored_ != size_; }
  int pages() const { return pages_; }
  void bind(int unit) const;

  // Makes it what is drawn to and read from, whole, with no blending. `second` takes a shader's second output.
  void target(int page = 0, const Surface* second = nullptr) const;
  // To black.
  void clear(float alpha) const;
  void upload(const Image& image, IntBox box, Offset to, int page = 0) const;
  void copy(const Surface& from, IntBox box, Offset to, int page = 0) const;
  // Turns the rows over.
  Image read() const;

 private:
  // A part of the picture, and what takes it to its place in the texture.
  struct Piece {
    IntBox box;
    Offset move;
  };

  std::vector<Piece> pieces_of(IntBox box) const;
  GLenum kind() const { return pages_ > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }

  Device* device_;
  GLuint name_ = 0;
  Size size_, stored_;
  int pages_;
};

// Makes a program current, and sets its uniforms by name. One that it does not use is skipped.
class Pass {
 public:
  Pass(Device& device, GLuint program);
  Pass(Device& device, const char* fragment_file);

  // On the next unit, from 0 up.
  Pass& sample(const char* name, const Surface& surface);
  Pass& set(const char* name, int number);
  Pass& set(const char* name, Offset pair);
  // A float, or a vector of two or four.
  Pass& set(const char* name, std::initializer_list<double> numbers);
  Pass& set_array(const char* name, std::span<const float> vec4s);

  // One triangle over whatever is the target.
  void cover();
  void draw_to(const Surface& surface, int page = 0);

 private:
  GLint location(const char* name) { return device_.gl().GetUniformLocation(program_, name); }

  Device& device_;
  GLuint program_;
  int units_ = 0;
};

}  // namespace tycho::render::gl
