#include "tycho/game/save.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

#include "tycho/common/refusal.hpp"
#include "tycho/game/detail/encoding.hpp"

namespace tycho::game {
namespace {

std::string deflated(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  const auto* source = reinterpret_cast<const Bytef*>(text.data());
  if (compress(reinterpret_cast<Bytef*>(bytes.data()), &size, source, text.size()) != Z_OK) throw std::bad_alloc();
  bytes.resize(size);
  return bytes;
}

// [game.load.damaged] zlib's one-call `uncompress` cannot tell a short stream from a corrupt one.
std::string inflated(std::string_view bytes) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = static_cast<uInt>(bytes.size())};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

  std::string text;
  std::array<Bytef, 1 << 14> piece;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw Refusal("the save is cut short");
    if (status != Z_OK && status != Z_STREAM_END) throw Refusal("the save is corrupt, or is not a save at all");
    text.append(piece.data(), stream.next_out);
    if (text.size() > max_inflated_bytes) {
      throw Refusal("the save inflates past the limit of " + std::to_string(max_inflated_bytes) + " bytes");
    }
  }
  if (stream.total_in != bytes.size()) throw Refusal("the save has bytes after its end");
  return text;
}

}  // namespace

// [game.save.bytes]
std::string save(const Game& game) { return deflated(to_json(game.state())); }

Game load(std::string_view bytes) { return Game(state_from_json(inflated(bytes))); }

}  // namespace tycho::game
