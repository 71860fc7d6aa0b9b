#pragma once

#include <array>
#include <functional>
#include <vector>

#include "conformance/modules/render/painter.hpp"

// [render.tones.drift] Works a picture out three times at once: by the rules, and as low and as high as a GL driver may
// round it. No weight is negative, so the two bound every driver.
namespace tycho::conformance::render {

// One channel, in tones: 255 stands for 1.
struct Tone {
  Tone(double exact = 0) : low(exact), ruled(exact), high(exact) {}
  Tone(double lowest, double by_the_rules, double highest) : low(lowest), ruled(by_the_rules), high(highest) {}
  double low, ruled, high;
};

Tone operator+(Tone one, Tone other);
Tone operator*(Tone tone, double factor);
Tone product(Tone one, Tone other);
Tone complement(Tone tone);
Tone clamped(Tone tone);
// The rules keep this number as it is, but a driver may round it.
Tone roundable(Tone tone);
Tone stored(Tone tone);

// One channel of a picture.
class Sheet {
 public:
  Sheet(Size size, const std::function<Tone(int x, int y)>& tone);
  Sheet(const Picture& picture, int channel);

  Size size() const { return size_; }
  // The edges repeat.
  Tone at(int x, int y) const;
  Tone bilinear(double u, double v) const;

 private:
  Size size_;
  std::vector<Tone> tones_;
};

// [render.bloom.mean] With the camera at (0, 0).
Sheet bloom_table(const Sheet& glow, int cell);
// [render.blur.layers] Shrunk to half its size, and then blurred along each axis.
Sheet blur_layer(const Sheet& from, double spread);

// Gives a `read` the picture by the rules, and the tolerance that takes in the other two. `filtered` is for a picture
// in which a filter's weights or a radial gradient play a part.
void want_within_envelope(Step& read, const std::array<Sheet, 4>& channels, bool filtered);

}  // namespace tycho::conformance::render
