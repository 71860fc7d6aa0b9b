#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tycho/common/geometry.hpp"

// A point is in pixels from the sheet's top left corner.
namespace tycho::map {

struct Ink {
  std::uint32_t rgb = 0;  // 0xRRGGBB
  double opacity = 1;
};

struct Pen {
  Ink ink;
  double width = 1;
  double dash = 0;  // The length of a dash and of a gap; 0 is solid.
};

enum class Align { left, centre, right };

struct Lettering {
  Ink ink;
  double size = 12;
  Align align = Align::left;
  bool bold = false;
  double turn = 0;  // Degrees clockwise about the text's point.
};

// A picture for people to look at. It is smoothed and set in the system's fonts, so never compare one exactly.
class Sheet {
 public:
  static constexpr int max_side = 16384;

  // Throws CannotRun for a side under 1 or over max_side.
  Sheet(int width, int height, Ink paper);
  Sheet(Sheet&&) noexcept;
  ~Sheet();

  int width() const;
  int height() const;

  void rectangle(Point corner, double w, double h, Ink ink);
  void frame(Point corner, double w, double h, Pen pen);
  void line(Point from, Point to, Pen pen);
  void path(const std::vector<Point>& points, Pen pen);
  void polygon(const std::vector<Point>& points, Ink ink);
  void disc(Point centre, double radius, Ink ink);
  void ring(Point centre, double radius, Pen pen);
  // One line of UTF-8, whose capitals are centred on the point's row. Answers its width.
  double text(Point at, const std::string& utf8, Lettering lettering);

  // 0xRRGGBB
  std::uint32_t pixel(int x, int y) const;
  // Replaces the file atomically. Throws CannotRun.
  void save_png(const std::filesystem::path& file) const;

 private:
  struct Cairo;
  std::unique_ptr<Cairo> cairo_;
};

}  // namespace tycho::map
