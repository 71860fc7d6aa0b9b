#include "tycho/render/gl/detail/textures.hpp"

#include <algorithm>
#include <cmath>

namespace tycho::render::gl {
namespace {

constexpr Size page_size{atlas_side, atlas_side};

// [render.gradient.circles] The largest t at which |point − C(t)|² − r(t)² is 0 and r(t) is not negative.
std::optional<double> circle_through(const RadialPicture& radial, Point point) {
  const auto &from = radial.from, &to = radial.to;
  const Point start = from.centre - point, path = to.centre - from.centre;
  const double growth = to.radius - from.radius;
  const double quadratic = dot(path, path) - growth * growth, linear = 2 * (dot(start, path) - from.radius * growth),
               constant = dot(start, start) - from.radius * from.radius;
  const auto exists = [&](double t) { return std::isfinite(t) && from.radius + t * growth > -1e-9; };

  // One circle touches the other from inside, give or take a rounding error: there is one root.
  if (std::abs(quadratic) <= 1e-12 * growth * growth) {
    return exists(-constant / linear) ? std::optional(-constant / linear) : std::nullopt;
  }
  const double discriminant = linear * linear - 4 * quadratic * constant;
  if (discriminant < 0) return {};
  const double middle = -linear / (2 * quadratic), half_gap = std::sqrt(discriminant) / std::abs(2 * quadratic);
  for (const double t : {middle + half_gap, middle - half_gap}) {
    if (exists(t)) return t;
  }
  return {};
}

}  // namespace

Textures::~Textures() {
  if (atlas_.use_count() == 1 && atlas_->pages() == atlas_first_pages) {
    device_.spare_atlas = std::make_unique<Surface>(std::move(*atlas_));
  }
}

std::unique_ptr<Texture> Textures::upload(const Image& premultiplied, std::optional<Place> place) {
  if (place) reach_page(place->page);
  const std::shared_ptr<Surface> surface =
      place ? atlas_ : std::make_shared<Surface>(Surface::for_picture(device_, premultiplied.size));
  const Place at = place.value_or(Place{});
  surface->upload(premultiplied, whole(premultiplied.size), {at.x, at.y}, at.page);
  return std::make_unique<PlacedTexture>(surface, at);
}

// The atlas grows in place, so the textures on it stay valid.
void Textures::reach_page(int page) {
  if (!atlas_) atlas_ = std::move(device_.spare_atlas);
  if (!atlas_) atlas_ = std::make_shared<Surface>(device_, page_size, GL_RGBA8, atlas_first_pages);
  if (page < atlas_->pages()) return;
  Surface grown(device_, page_size, GL_RGBA8, std::min(page + 2, atlas_max_pages));
  for (int old = 0; old < atlas_->pages(); ++old) grown.copy(*atlas_, whole(page_size), {}, old);
  *atlas_ = std::move(grown);
}

// [render.picture.source]
Image premultiplied(const Image& straight, IntBox box) {
  Image image{{box.w(), box.h()}, std::vector<std::uint8_t>(std::size_t{4} * box.w() * box.h())};
  std::uint8_t* to = image.rgba.data();
  for (int y = box.y0; y < box.y1; ++y) {
    const std::uint8_t* from = straight.at(box.x0, y);
    for (int x = box.x0; x < box.x1; ++x, from += 4, to += 4) {
      for (int channel = 0; channel < 3; ++channel) to[channel] = (from[channel] * from[3] + 127) / 255;
      to[3] = from[3];
    }
  }
  return image;
}

Image rasterise(const RadialPicture& radial) {
  Image image{radial.size, {}};
  const Point texel{radial.extent.x / radial.size.w, radial.extent.y / radial.size.h};
  for (int y = 0; y < radial.size.h; ++y) {
    for (int x = 0; x < radial.size.w; ++x) {
      const std::optional<double> t = circle_through(radial, {(x + 0.5) * texel.x, (y + 0.5) * texel.y});
      const Color color = t ? radial.stops.at(*t) : Color{0, 0, 0, 0};
      for (const double channel : {color.r, color.g, color.b, 1.0}) {
        image.rgba.push_back(static_cast<std::uint8_t>(std::lround(std::clamp(channel * color.a, 0.0, 1.0) * 255)));
      }
    }
  }
  return image;
}

}  // namespace tycho::render::gl
