#include "tools/map/drawing.hpp"

#include <cairo.h>

#include <cstring>
#include <numbers>
#include <stdexcept>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"

namespace tycho::map {

using conformance::CannotRun;

struct Sheet::Cairo {
  cairo_surface_t* surface;
  cairo_t* context;

  Cairo(int width, int height)
      : surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height)), context(cairo_create(surface)) {}
  ~Cairo() {
    cairo_destroy(context);
    cairo_surface_destroy(surface);
  }

  void use(Ink ink) const {
    const auto channel = [&](int shift) { return ((ink.rgb >> shift) & 255) / 255.0; };
    cairo_set_source_rgba(context, channel(16), channel(8), channel(0), ink.opacity);
  }
  void trace(const std::vector<Point>& points) const {
    for (const Point point : points) cairo_line_to(context, point.x, point.y);
  }
  void trace_circle(Point centre, double radius) const {
    cairo_arc(context, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  }
  void fill(Ink ink) const {
    use(ink);
    cairo_fill(context);
  }
  void stroke(Pen pen) const {
    use(pen.ink);
    cairo_set_line_width(context, pen.width);
    cairo_set_dash(context, &pen.dash, pen.dash > 0 ? 1 : 0, 0);
    cairo_set_line_cap(context, pen.dash > 0 ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_stroke(context);
  }
};

namespace {

void require(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) throw CannotRun(std::string("cannot draw: ") + cairo_status_to_string(status));
}

}  // namespace

Sheet::Sheet(int width, int height, Ink paper) {
  if (width < 1 || height < 1 || width > max_side || height > max_side) {
    throw CannotRun("a picture's sides must be from 1 to " + std::to_string(max_side) + " pixels, not " +
                    std::to_string(width) + " by " + std::to_string(height));
  }
  cairo_ = std::make_unique<Cairo>(width, height);
  require(cairo_status(cairo_->context));
  cairo_set_line_join(cairo_->context, CAIRO_LINE_JOIN_ROUND);
  // Coloured fringes suit one monitor, not a file.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(cairo_->context, options);
  cairo_font_options_destroy(options);
  rectangle({}, width, height, paper);
}

Sheet::Sheet(Sheet&&) noexcept = default;
Sheet::~Sheet() = default;

int Sheet::width() const { return cairo_image_surface_get_width(cairo_->surface); }

int Sheet::height() const { return cairo_image_surface_get_height(cairo_->surface); }

void Sheet::rectangle(Point corner, double w, double h, Ink ink) {
  cairo_rectangle(cairo_->context, corner.x, corner.y, w, h);
  cairo_->fill(ink);
}

void Sheet::frame(Point corner, double w, double h, Pen pen) {
  cairo_rectangle(cairo_->context, corner.x, corner.y, w, h);
  cairo_->stroke(pen);
}

void Sheet::line(Point from, Point to, Pen pen) { path({from, to}, pen); }

void Sheet::path(const std::vector<Point>& points, Pen pen) {
  cairo_->trace(points);
  cairo_->stroke(pen);
}

void Sheet::polygon(const std::vector<Point>& points, Ink ink) {
  cairo_->trace(points);
  cairo_->fill(ink);
}

void Sheet::disc(Point centre, double radius, Ink ink) {
  cairo_->trace_circle(centre, radius);
  cairo_->fill(ink);
}

void Sheet::ring(Point centre, double radius, Pen pen) {
  cairo_->trace_circle(centre, radius);
  cairo_->stroke(pen);
}

double Sheet::text(Point at, const std::string& utf8, Lettering lettering) {
  constexpr double capital_height = 0.73;
  cairo_t* context = cairo_->context;
  cairo_save(context);
  cairo_translate(context, at.x, at.y);
  cairo_rotate(context, lettering.turn * std::numbers::pi / 180);
  cairo_select_font_face(context, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         lettering.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(context, lettering.size);
  cairo_text_extents_t extents{};
  cairo_text_extents(context, utf8.c_str(), &extents);
  const double share_before = lettering.align == Align::left ? 0 : lettering.align == Align::centre ? 0.5 : 1;
  cairo_move_to(context, -extents.x_advance * share_before, lettering.size * capital_height / 2);
  cairo_->use(lettering.ink);
  cairo_show_text(context, utf8.c_str());
  cairo_new_path(context);
  cairo_restore(context);
  return extents.x_advance;
}

std::uint32_t Sheet::pixel(int x, int y) const {
  if (x < 0 || y < 0 || x >= width() || y >= height()) throw std::out_of_range("a pixel off the sheet");
  cairo_surface_flush(cairo_->surface);
  const std::ptrdiff_t stride = cairo_image_surface_get_stride(cairo_->surface);
  std::uint32_t word = 0;
  std::memcpy(&word, cairo_image_surface_get_data(cairo_->surface) + y * stride + x * sizeof word, sizeof word);
  return word & 0xFFFFFF;
}

void Sheet::save_png(const std::filesystem::path& file) const {
  require(cairo_status(cairo_->context));
  std::string bytes;
  const auto append = [](void* target, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(target)->append(data, data + size);
    return CAIRO_STATUS_SUCCESS;
  };
  require(cairo_surface_write_to_png_stream(cairo_->surface, append, &bytes));
  conformance::require_replaceable(file, conformance::png_output);
  conformance::write_file(file, bytes);
}

}  // namespace tycho::map
