// libpng reports errors by longjmp, so each function that calls setjmp holds nothing with a destructor.
#include "tycho/pixels/png.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>

namespace tycho::conformance {
namespace {

using protocol::max_picture_pixels;
using protocol::max_picture_side;
using protocol::Picture;

constexpr const char* signature_keyword = "Drawn by";

[[noreturn]] void on_png_error(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

void on_png_warning(png_structp, png_const_charp) {}

struct PngReader {
  std::string_view rest;
  std::string error;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, on_png_error, on_png_warning);
  png_infop info = png_create_info_struct(png);
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct PngWriter {
  std::string bytes;
  std::string error;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &error, on_png_error, on_png_warning);
  png_infop info = png_create_info_struct(png);
  ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

void take_png_bytes(png_structp png, png_bytep into, std::size_t count) {
  std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest;
  if (count > rest.size()) png_error(png, "the file is cut short");
  std::memcpy(into, rest.data(), count);
  rest.remove_prefix(count);
}

void give_png_bytes(png_structp png, png_bytep from, std::size_t count) {
  static_cast<PngWriter*>(png_get_io_ptr(png))->bytes.append(reinterpret_cast<const char*>(from), count);
}

bool read_png_header(PngReader& reader) {
  if (setjmp(png_jmpbuf(reader.png))) return false;
  png_set_read_fn(reader.png, &reader, take_png_bytes);
  // Our own limit is checked next, with a message that gives the size.
  png_set_user_limits(reader.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  // Skips every optional chunk but tRNS and tEXt: gamma, profiles and compressed text play no part.
  png_set_keep_unknown_chunks(reader.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_keep_unknown_chunks(reader.png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("tEXt"), 1);
  // By default a damaged tRNS is dropped, and the picture silently turns opaque.
  png_set_crc_action(reader.png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_read_info(reader.png, reader.info);
  return true;
}

bool read_png_rows(PngReader& reader, png_bytepp rows) {
  if (setjmp(png_jmpbuf(reader.png))) return false;
  png_set_expand(reader.png);
  png_set_scale_16(reader.png);
  png_set_gray_to_rgb(reader.png);
  png_set_add_alpha(reader.png, 255, PNG_FILLER_AFTER);
  png_set_interlace_handling(reader.png);
  png_read_update_info(reader.png, reader.info);
  png_read_image(reader.png, rows);
  png_read_end(reader.png, reader.info);
  return true;
}

std::string signature_in(const PngReader& reader) {
  png_textp texts = nullptr;
  const int count = png_get_text(reader.png, reader.info, &texts, nullptr);
  for (int index = 0; index < count; ++index) {
    if (std::strcmp(texts[index].key, signature_keyword) == 0) return texts[index].text;
  }
  return "";
}

bool is_opaque(const Picture& picture) {
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
    if (picture.rgba[at] != 255) return false;
  }
  return true;
}

void write_png_rows(PngWriter& writer, const Picture& picture, const char* signature) {
  const bool opaque = is_opaque(picture);
  png_set_write_fn(writer.png, &writer, give_png_bytes, [](png_structp) {});
  png_set_IHDR(writer.png, writer.info, picture.w, picture.h, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  const png_text text{PNG_TEXT_COMPRESSION_NONE, const_cast<char*>(signature_keyword), const_cast<char*>(signature)};
  if (*signature != '\0') png_set_text(writer.png, writer.info, &text, 1);
  png_write_info(writer.png, writer.info);
  if (opaque) png_set_filler(writer.png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < picture.h; ++y) png_write_row(writer.png, &picture.rgba[std::size_t{4} * picture.w * y]);
  png_write_end(writer.png, nullptr);
}

bool try_writing_png(PngWriter& writer, const Picture& picture, const char* signature) {
  if (setjmp(png_jmpbuf(writer.png))) return false;
  write_png_rows(writer, picture, signature);
  return true;
}

}  // namespace

Picture decode_png(std::string_view bytes, std::string* signature) {
  if (is_lfs_pointer(bytes)) throw BadPng("it is a Git LFS pointer; fetch the picture with `git lfs pull`");
  PngReader reader{bytes};
  if (!read_png_header(reader)) throw BadPng("not a readable PNG: " + reader.error);
  const std::int64_t w = png_get_image_width(reader.png, reader.info);
  const std::int64_t h = png_get_image_height(reader.png, reader.info);
  if (std::max(w, h) > max_picture_side || w * h > max_picture_pixels) {
    throw BadPng(fmt::format("the PNG is too large: {} × {}, where the limit is {} pixels a side and {} in all", w, h,
                             max_picture_side, max_picture_pixels));
  }
  Picture picture{static_cast<int>(w), static_cast<int>(h), std::vector<std::uint8_t>(w * h * 4)};
  std::vector<png_bytep> rows(h);
  for (std::int64_t y = 0; y < h; ++y) rows[y] = &picture.rgba[y * w * 4];
  if (!read_png_rows(reader, rows.data())) throw BadPng("not a readable PNG: " + reader.error);
  if (signature) *signature = signature_in(reader);
  return picture;
}

std::string encode_png(const Picture& picture, const std::string& signature) {
  PngWriter writer;
  if (!try_writing_png(writer, picture, signature.c_str())) throw BadPng("cannot encode a PNG: " + writer.error);
  return std::move(writer.bytes);
}

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.substr(0, 11).find("version ") != std::string_view::npos &&
         bytes.substr(0, 1024).find("\noid sha256:") != std::string_view::npos;
}

}  // namespace tycho::conformance
