#include "tycho/protocol/picture.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <string>

namespace tycho::protocol {
namespace {

std::string to_base64(const std::vector<std::uint8_t>& bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(), static_cast<int>(bytes.size()));
  return text;
}

// OpenSSL decodes padding as zero bytes, so the length is settled first.
std::vector<std::uint8_t> from_base64(const std::string& text, std::size_t size) {
  const std::size_t groups = (size + 2) / 3;
  const std::size_t digits = std::min(text.find('='), text.size());
  if (text.size() != groups * 4 || digits != (size * 4 + 2) / 3) {
    throw BadValue("rgba must be " + std::to_string(size) + " bytes in padded base64, but holds about " +
                   std::to_string(digits * 3 / 4));
  }
  if (text.find_first_not_of('=', digits) != std::string::npos) throw BadValue("rgba is not base64");
  std::vector<std::uint8_t> bytes(groups * 3);
  const int decoded =
      EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  if (decoded != static_cast<int>(bytes.size())) throw BadValue("rgba is not base64");
  bytes.resize(size);
  return bytes;
}

}  // namespace

bool is_picture(const Value& value) { return value.is_object() && value.find("$image") != nullptr; }

Picture picture_from(const Value& value) {
  if (!is_picture(value)) throw BadValue("a picture must be {\"$image\": {w, h, rgba}}");
  const Value& image = value["$image"];
  Picture picture{image.integer("w"), image.integer("h")};
  const std::int64_t pixels = std::int64_t{picture.w} * picture.h;
  if (std::min(picture.w, picture.h) < 1 || std::max(picture.w, picture.h) > max_picture_side ||
      pixels > max_picture_pixels) {
    throw BadValue("a picture has 1 to " + std::to_string(max_picture_side) + " pixels a side and at most " +
                   std::to_string(max_picture_pixels) + " in all, not " + std::to_string(picture.w) + " × " +
                   std::to_string(picture.h));
  }
  picture.rgba = from_base64(image.text("rgba"), static_cast<std::size_t>(pixels) * 4);
  return picture;
}

Value to_value(const Picture& picture) {
  return object({{"$image", object({{"w", picture.w}, {"h", picture.h}, {"rgba", to_base64(picture.rgba)}})}});
}

}  // namespace tycho::protocol
