#include "conformance/modules/game/saves.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <cmath>

namespace tycho::conformance::tiles {
namespace {

constexpr std::size_t max_save_json = std::size_t{64} << 20;

// The readers here throw WrongAnswer.
std::string inflated(const Value& bytes) {
  std::vector<Bytef> packed;
  for (const Value& byte : bytes.items()) {
    if (byte.as_number() < 0 || byte.as_number() > 255) throw WrongAnswer(to_json(byte) + " is not a byte");
    packed.push_back(byte.as_integer());
  }
  std::string text;
  uLongf size = 0;
  uLong used = 0;
  int status = Z_BUF_ERROR;
  for (std::size_t room = 1 << 14; status == Z_BUF_ERROR && room <= max_save_json; room *= 8) {
    text.resize(size = room);
    used = packed.size();
    status = uncompress2(reinterpret_cast<Bytef*>(text.data()), &size, packed.data(), &used);
  }
  if (status != Z_OK || used != packed.size()) throw WrongAnswer("the bytes are not exactly one zlib stream");
  return text.substr(0, size);
}

Value contents_of(const Value& bytes) {
  Value contents;
  try {
    contents = parse_json(inflated(bytes));
  } catch (const protocol::BadJson& error) {
    throw WrongAnswer(fmt::format("the inflated bytes are not JSON: {}", error.what()));
  }
  const double format = contents["format"].is_number() ? contents.number("format") : 0;
  if (format < 1 || format != std::floor(format) || format > 0x1p52) {
    throw WrongAnswer("the JSON needs a whole `format` of 1 or more, but is " + to_brief_json(contents, 80));
  }
  return contents;
}

Value deflated(const std::string& text) {
  std::vector<Bytef> bytes(compressBound(text.size()));
  uLongf size = bytes.size();
  if (compress(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()) != Z_OK)
    throw std::bad_alloc();
  bytes.resize(size);
  return bytes;
}

template <int raise>
Value with_newer_format(const Value& save) {
  Value contents = contents_of(save);
  return deflated(to_json(contents.set("format", contents.number("format") + raise)));
}

Value with_no_format(const Value& save) { return deflated(to_json(contents_of(save).erase("format"))); }

Value with_wrong_checksum(const Value& save) {
  return Value(save).set(save.size() - 1, save.integer(save.size() - 1) ^ 1);
}

Value with_byte_after(const Value& save) { return Value(save).push(0); }

Value with_text_after(const Value& save) { return deflated(inflated(save) + " {}"); }

Value not_compressed(const Value& save) {
  const std::string text = inflated(save);
  return std::vector<Bytef>(text.begin(), text.end());
}

}  // namespace

Value save_contents(Bench bench, const Value& bytes) {
  try {
    return contents_of(bytes);
  } catch (const WrongAnswer& error) {
    bench.fail("game.save.bytes", error.what());
  }
}

const std::vector<Alteration>& save_alterations() {
  static const std::vector<Alteration> all{{"newer", with_newer_format<1>},  {"muchNewer", with_newer_format<100>},
                                           {"noFormat", with_no_format},     {"wrongChecksum", with_wrong_checksum},
                                           {"byteAfter", with_byte_after},   {"textAfter", with_text_after},
                                           {"notCompressed", not_compressed}};
  return all;
}

}  // namespace tycho::conformance::tiles
