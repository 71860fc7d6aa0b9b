#include <gtest/gtest.h>
#include <zlib.h>

#include <cmath>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

using Bytes = std::vector<std::uint8_t>;
enum ColorType : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// A file made without libpng. Each of the `rows` starts with its filter's number.
std::string png_of(std::uint32_t w, std::uint32_t h, std::uint8_t depth, ColorType type, const Bytes& rows,
                   const std::string& extra_chunks = "", bool interlaced = false) {
  Bytes packed(compressBound(rows.size()));
  uLongf size = packed.size();
  compress(packed.data(), &size, rows.data(), rows.size());
  packed.resize(size);
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", big_endian(w) + big_endian(h) + text_of({depth, type, 0, 0, interlaced})) +
         extra_chunks + chunk("IDAT", text_of(packed)) + chunk("IEND", "");
}

std::string error_from(const std::string& bytes) {
  try {
    decode_png(bytes);
  } catch (const BadPng& error) {
    return error.what();
  }
  return "no error";
}

// A reader made from the PNG standard and zlib alone, for valid files.
class PlainReader {
 public:
  explicit PlainReader(const std::string& file) {
    for (std::size_t at = 8; at < file.size();) {
      const auto* start = reinterpret_cast<const std::uint8_t*>(&file[at]);
      const std::size_t size = bits_at(start, 0, 32);
      Bytes& data = chunks_[file.substr(at + 4, 4)];
      data.insert(data.end(), start + 8, start + 8 + size);
      at += size + 12;
    }
    const Bytes& header = chunks_["IHDR"];
    picture.w = bits_at(header.data(), 0, 32);
    picture.h = bits_at(header.data(), 1, 32);
    picture.rgba.resize(std::size_t{4} * picture.w * picture.h);
    depth_ = header[8];
    type_ = header[9];
    channels_ = type_ == rgba ? 4 : type_ == rgb ? 3 : type_ == grey_alpha ? 2 : 1;
    Bytes rows(picture.rgba.size() * 2 + 1024);
    uLongf size = rows.size();
    uncompress(rows.data(), &size, chunks_["IDAT"].data(), chunks_["IDAT"].size());
    const std::vector<Pass> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const std::uint8_t* next = rows.data();
    for (const Pass& pass : header[12] ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) read_pass(pass, next);
  }

  Picture picture;

 private:
  struct Pass {
    int x0, y0, dx, dy;
  };

  static int bits_at(const std::uint8_t* bytes, int index, int depth) {
    int value = 0;
    for (int bit = index * depth; bit < (index + 1) * depth; ++bit)
      value = value * 2 + (bytes[bit / 8] >> (7 - bit % 8) & 1);
    return value;
  }

  static int predicted(int filter, int left, int up, int corner) {
    const int guess = left + up - corner;
    const int paeth =
        std::min({left, up, corner}, [&](int a, int b) { return std::abs(guess - a) < std::abs(guess - b); });
    return std::array{0, left, up, (left + up) / 2, paeth}.at(filter);
  }

  void read_pass(Pass pass, const std::uint8_t*& next) {
    const int count = (picture.w - pass.x0 + pass.dx - 1) / pass.dx;
    const std::size_t back = std::max(1, channels_ * depth_ / 8);
    Bytes above(back + (count * channels_ * depth_ + 7) / 8), row = above;
    for (int y = pass.y0; count > 0 && y < picture.h; y += pass.dy, above = row) {
      const int filter = *next++;
      for (std::size_t i = back; i < row.size(); ++i)
        row[i] = *next++ + predicted(filter, row[i - back], above[i], above[i - back]);
      for (int i = 0; i < count; ++i) {
        std::ranges::copy(pixel_at(&row[back], i), &picture.rgba[(y * picture.w + pass.x0 + i * pass.dx) * 4]);
      }
    }
  }

  Bytes pixel_at(const std::uint8_t* row, int index) {
    const Bytes &colors = chunks_["PLTE"], &clear = chunks_["tRNS"];
    if (type_ == palette) {
      const std::size_t entry = bits_at(row, index, depth_);
      return {colors[entry * 3], colors[entry * 3 + 1], colors[entry * 3 + 2],
              entry < clear.size() ? clear[entry] : std::uint8_t{255}};
    }
    Bytes tones;
    bool keyed = !clear.empty();
    for (int channel = 0; channel < channels_; ++channel) {
      const int sample = bits_at(row, index * channels_ + channel, depth_);
      keyed = keyed && sample == bits_at(clear.data(), channel, 16);
      tones.push_back(std::lround(sample * 255.0 / ((1 << depth_) - 1)));
    }
    if (channels_ < 3) tones.insert(tones.begin(), 2, std::uint8_t{tones[0]});
    if (tones.size() < 4) tones.push_back(keyed ? 0 : 255);
    return tones;
  }

  std::map<std::string, Bytes> chunks_;
  int depth_, type_, channels_;
};

TEST(Png, EveryPictureOfPngSuiteReadsAsItsStoredSamples) {
  const auto folder = testing::outside_data("pngsuite");
  if (!folder) GTEST_SKIP() << "PngSuite is not here: set TYCHO_DATA to the folder that holds pngsuite/";
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".png") || name.starts_with('x')) continue;  // The x files are corrupt on purpose.
    EXPECT_TRUE(read_png(entry.path()) == PlainReader(read_file(entry.path())).picture) << name;
    ++count;
  }
  EXPECT_GE(count, 161);
}

TEST(Png, EachWayToSaveAPictureReadsAsTheSameBytes) {
  const Picture want{2, 1, {128, 128, 128, 255, 7, 7, 7, 0}};
  const Bytes plain{0, 128, 128, 128, 255, 7, 7, 7, 0};
  const std::map<std::string, std::string> ways{
      {"RGBA", png_of(2, 1, 8, rgba, plain)},
      {"linear gAMA", png_of(2, 1, 8, rgba, plain, chunk("gAMA", big_endian(100000)))},
      {"bKGD", png_of(2, 1, 8, rgba, plain, chunk("bKGD", text_of({0, 255, 0, 0, 0, 0})))},
      {"interlaced", png_of(2, 1, 8, rgba, {0, 128, 128, 128, 255, 0, 7, 7, 7, 0}, "", true)},
      {"grey and alpha", png_of(2, 1, 8, grey_alpha, {0, 128, 255, 7, 0})},
      {"16 bits", png_of(2, 1, 16, grey_alpha, {0, 128, 128, 255, 255, 7, 7, 0, 0})},
      {"grey and tRNS", png_of(2, 1, 8, grey, {0, 128, 7}, chunk("tRNS", text_of({0, 7})))},
      {"RGB and tRNS", png_of(2, 1, 8, rgb, {0, 128, 128, 128, 7, 7, 7}, chunk("tRNS", text_of({0, 7, 0, 7, 0, 7})))},
      {"palette", png_of(2, 1, 1, palette, {0, 0x80},
                         chunk("PLTE", text_of({7, 7, 7, 128, 128, 128})) + chunk("tRNS", text_of({0})))}};
  for (const auto& [way, file] : ways) EXPECT_EQ(decode_png(file).rgba, want.rgba) << way;
}

TEST(Png, WhatIsWrittenReadsBackInAnotherReader) {
  for (const Picture& picture :
       {Picture{1, 2, {1, 2, 3, 255, 4, 5, 6, 255}}, Picture{2, 1, {1, 2, 3, 255, 200, 5, 6, 0}}}) {
    EXPECT_EQ(PlainReader(encode_png(picture)).picture, picture);
    EXPECT_EQ(decode_png(encode_png(picture)), picture);
  }
}

TEST(Png, AFileCutAtAnyByteSaysSo) {
  const std::string file = png_of(2, 1, 8, grey, {0, 1, 2});
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_EQ(error_from(file.substr(0, size)), "not a readable PNG: the file is cut short") << size;
  }
}

TEST(Png, ADamagedFileIsAnError) {
  std::string flipped = png_of(2, 1, 8, grey, {0, 1, 2});
  flipped[flipped.size() - 14] ^= 1;
  std::string key_flipped = png_of(2, 1, 8, grey, {0, 1, 2}, chunk("tRNS", text_of({0, 2})));
  key_flipped[key_flipped.find("tRNS") + 5] ^= 1;
  for (const std::string& file : {flipped, key_flipped, png_of(2, 2, 8, grey, {0, 1, 2}), png_of(0, 1, 8, grey, {0}),
                                  png_of(1, 1, 8, palette, {0, 0}), std::string("GIF89a, and more")}) {
    EXPECT_TRUE(error_from(file).starts_with("not a readable PNG: ")) << error_from(file);
  }
}

TEST(Png, AHugePictureIsRefusedBeforeItIsAllocated) {
  for (const auto& [w, h] : {std::pair{16385U, 1U}, {1, 16385}, {4097, 4096}, {2'000'000'000, 2'000'000'000}}) {
    const std::string error = error_from(png_of(w, h, 8, rgba, {0}));
    EXPECT_TRUE(error.starts_with("the PNG is too large: " + std::to_string(w) + " × " + std::to_string(h))) << error;
  }
  EXPECT_EQ(decode_png(png_of(16384, 1, 8, grey, Bytes(16385))).w, 16384);
}

TEST(Png, AnErrorNamesTheFile) {
  const testing::ScratchDir folder;
  try {
    read_png(folder.write("a b.png", "\x89PNG"));
    FAIL() << "it was read";
  } catch (const CannotRun& error) {
    EXPECT_EQ(error.what(), folder / "a b.png" + ": not a readable PNG: the file is cut short");
  }
}

}  // namespace
}  // namespace tycho::conformance
