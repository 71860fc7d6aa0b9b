#include "tycho/render/gl/detail/surface.hpp"

#include <algorithm>
#include <utility>

#include "tycho/render/limits.hpp"

namespace tycho::render::gl {
namespace {

// The last unit that every GL has. Changing a texture there disturbs no pass's samplers.
constexpr int work_unit = 15;

IntBox moved(IntBox box, Offset by) { return {box.x0 + by.x, box.y0 + by.y, box.x1 + by.x, box.y1 + by.y}; }

}  // namespace

Surface::Surface(Device& device, Size size, GLenum format, int pages)
    : device_(&device), size_(size), stored_(size), pages_(pages) {
  require_at_most(std::max(size.w, size.h), device.max_texture_side(), "a side of a texture, for this GL driver,");
  const Functions& gl = device.gl();
  gl.GenTextures(1, &name_);
  bind(work_unit);
  if (pages > 0) gl.TexStorage3D(kind(), 1, format, size.w, size.h, pages);
  if (pages == 0) gl.TexStorage2D(kind(), 1, format, size.w, size.h);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl.TexParameteri(kind(), filter, GL_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) gl.TexParameteri(kind(), wrap, GL_CLAMP_TO_EDGE);
}

Surface::Surface(Surface&& other) noexcept
    : device_(other.device_),
      name_(std::exchange(other.name_, 0)),
      size_(other.size_),
      stored_(other.stored_),
      pages_(other.pages_) {}

Surface& Surface::operator=(Surface&& other) noexcept {
  std::swap(device_, other.device_);
  std::swap(name_, other.name_);
  std::swap(size_, other.size_);
  std::swap(stored_, other.stored_);
  std::swap(pages_, other.pages_);
  return *this;
}

Surface::~Surface() {
  if (name_) device_->gl().DeleteTextures(1, &name_);
}

Surface Surface::for_picture(Device& device, Size size) {
  const int most = device.max_texture_side();
  const Size folded = size.w > size.h ? Size{(size.w + 1) / 2, 2 * size.h} : Size{2 * size.w, (size.h + 1) / 2};
  const bool folds = std::max(size.w, size.h) > most && std::max(folded.w, folded.h) <= most;
  Surface surface(device, folds ? folded : size);
  surface.size_ = size;
  return surface;
}

Surface Surface::of_numbers(Device& device, Size size, std::span<const float> numbers) {
  Surface surface(device, size, GL_RGBA32F);
  device.gl().TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.w, size.h, GL_RGBA, GL_FLOAT, numbers.data());
  return surface;
}

std::vector<Surface::Piece> Surface::pieces_of(IntBox box) const {
  const Offset fold = stored_.w < size_.w ? Offset{-stored_.w, size_.h} : Offset{size_.w, -stored_.h};
  std::vector<Piece> pieces{{intersect(box, whole(stored_)), {}},
                            {intersect(box, moved(whole(stored_), {-fold.x, -fold.y})), fold}};
  std::erase_if(pieces, [](const Piece& piece) { return piece.box.empty(); });
  return pieces;
}

void Surface::bind(int unit) const {
  device_->gl().ActiveTexture(GL_TEXTURE0 + unit);
  device_->gl().BindTexture(kind(), name_);
}

void Surface::target(int page, const Surface* second) const {
  const Functions& gl = device_->gl();
  const GLenum outputs[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  gl.BindFramebuffer(GL_FRAMEBUFFER, device_->framebuffer);
  if (pages_ > 0) gl.FramebufferTextureLayer(GL_FRAMEBUFFER, outputs[0], name_, 0, page);
  if (pages_ == 0) gl.FramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, name_, 0);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, outputs[1], GL_TEXTURE_2D, second ? second->name_ : 0, 0);
  gl.DrawBuffers(second ? 2 : 1, outputs);
  gl.Viewport(0, 0, size_.w, size_.h);
  gl.Disable(GL_SCISSOR_TEST);
  gl.Disable(GL_BLEND);
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Surface::clear(float alpha) const {
  target();
  device_->gl().ClearColor(0, 0, 0, alpha);
  device_->gl().Clear(GL_COLOR_BUFFER_BIT);
}

void Surface::upload(const Image& image, IntBox box, Offset to, int page) const {
  const Functions& gl = device_->gl();
  const Offset shift{to.x - box.x0, to.y - box.y0};
  bind(work_unit);
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, image.size.w);
  for (const auto& [part, move] : pieces_of(moved(box, shift))) {
    const std::uint8_t* bytes = image.at(part.x0 - shift.x, part.y0 - shift.y);
    const IntBox at = moved(part, move);
    if (pages_ > 0)
      gl.TexSubImage3D(kind(), 0, at.x0, at.y0, page, at.w(), at.h(), 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    if (pages_ == 0) gl.TexSubImage2D(kind(), 0, at.x0, at.y0, at.w(), at.h(), GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  }
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Surface::copy(const Surface& from, IntBox box, Offset to, int page) const {
  const Functions& gl = device_->gl();
  const Offset shift{to.x - box.x0, to.y - box.y0};
  from.target(page);
  bind(work_unit);
  for (const Piece& source : from.pieces_of(box)) {
    for (const auto& [part, move] : pieces_of(moved(source.box, shift))) {
      const IntBox read = moved(part, {source.move.x - shift.x, source.move.y - shift.y}), at = moved(part, move);
      if (pages_ > 0) gl.CopyTexSubImage3D(kind(), 0, at.x0, at.y0, page, read.x0, read.y0, at.w(), at.h());
      if (pages_ == 0) gl.CopyTexSubImage2D(kind(), 0, at.x0, at.y0, read.x0, read.y0, at.w(), at.h());
    }
  }
}

Image Surface::read() const {
  const std::size_t row = std::size_t{4} * size_.w;
  Image image{size_, std::vector<std::uint8_t>(row * size_.h)};
  std::uint8_t* bytes = image.rgba.data();
  target();
  device_->gl().ReadPixels(0, 0, size_.w, size_.h, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  for (int y = 0; y < size_.h / 2; ++y) {
    std::swap_ranges(bytes + y * row, bytes + (y + 1) * row, bytes + (size_.h - 1 - y) * row);
  }
  return image;
}

Pass::Pass(Device& device, GLuint program) : device_(device), program_(program) { device.gl().UseProgram(program); }

Pass::Pass(Device& device, const char* fragment_file)
    : Pass(device, device.embedded_program("view.vert", fragment_file)) {}

Pass& Pass::sample(const char* name, const Surface& surface) {
  surface.bind(units_);
  return set(name, units_++);
}

Pass& Pass::set(const char* name, int number) {
  device_.gl().Uniform1i(location(name), number);
  return *this;
}

Pass& Pass::set(const char* name, Offset pair) {
  device_.gl().Uniform2i(location(name), pair.x, pair.y);
  return *this;
}

Pass& Pass::set(const char* name, std::initializer_list<double> numbers) {
  const auto at = [&](int index) { return static_cast<float>(numbers.begin()[index]); };
  if (numbers.size() == 1) device_.gl().Uniform1f(location(name), at(0));
  if (numbers.size() == 2) device_.gl().Uniform2f(location(name), at(0), at(1));
  if (numbers.size() == 4) device_.gl().Uniform4f(location(name), at(0), at(1), at(2), at(3));
  return *this;
}

Pass& Pass::set_array(const char* name, std::span<const float> vec4s) {
  if (!vec4s.empty()) device_.gl().Uniform4fv(location(name), static_cast<GLsizei>(vec4s.size() / 4), vec4s.data());
  return *this;
}

void Pass::cover() {
  device_.gl().BindVertexArray(device_.empty_array);
  device_.gl().DrawArrays(GL_TRIANGLES, 0, 3);
}

void Pass::draw_to(const Surface& surface, int page) {
  surface.target(page);
  cover();
}

}  // namespace tycho::render::gl
