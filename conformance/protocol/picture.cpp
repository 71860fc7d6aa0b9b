#include "tycho/protocol/picture.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace tycho::protocol {
namespace {

// Base64 is written out here so that an adapter can be built for a platform that has no OpenSSL.
constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t not_a_digit = 64;
constexpr auto digit_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(not_a_digit);
  for (std::size_t value = 0; value < alphabet.size(); ++value) values[alphabet[value]] = value;
  return values;
}();

std::size_t digits_for(std::size_t bytes) { return (bytes * 4 + 2) / 3; }
std::size_t padded_digits_for(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

std::string to_base64(const std::vector<std::uint8_t>& bytes) {
  std::string text(padded_digits_for(bytes.size()), '=');
  char* next = text.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const std::uint8_t byte : bytes) {
    bits = bits << 8 | byte;
    for (held += 8; held >= 6; held -= 6) *next++ = alphabet[bits >> (held - 6) & 63];
  }
  if (held > 0) *next = alphabet[bits << (6 - held) & 63];
  return text;
}

std::vector<std::uint8_t> from_base64(std::string_view text, std::size_t size) {
  const std::string_view digits = text.substr(0, text.find('='));
  if (text.size() != padded_digits_for(size) || digits.size() != digits_for(size)) {
    throw BadValue("rgba must be " + std::to_string(size) + " bytes in padded base64, but holds about " +
                   std::to_string(digits.size() * 3 / 4));
  }
  if (text.find_first_not_of('=', digits.size()) != text.npos) throw BadValue("rgba is not base64");
  std::vector<std::uint8_t> bytes(size);
  std::uint8_t* next = bytes.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char digit : digits) {
    if (digit_values[digit] == not_a_digit) throw BadValue("rgba is not base64");
    bits = bits << 6 | digit_values[digit];
    for (held += 6; held >= 8; held -= 8) *next++ = static_cast<std::uint8_t>(bits >> (held - 8));
  }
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
