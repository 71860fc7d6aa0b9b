precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp usampler2D;

// A texel of a picture that may be folded, as `Surface::for_picture` does. `at` is inside the picture.
vec4 picture_texel(sampler2D picture, ivec2 at) {
  ivec2 stored = textureSize(picture, 0), past = ivec2(greaterThanEqual(at, stored));
  return texelFetch(picture, at - past * stored + past.yx * (stored >> 1), 0);
}

// The four texels of a bilinear sample at `at`, and the shares of the second column and row.
struct Taps {
  ivec2 first, second;
  vec2 share;
};

Taps taps_at(vec2 at, vec2 size) {
  vec2 centre = clamp(at - 0.5, vec2(0.0), size - 1.0);
  return Taps(ivec2(centre), ivec2(ceil(centre)), fract(centre));
}

// `FETCH` takes a texel's place. It is a macro, since samplers come in several types.
#define MIX_TAPS(FETCH, t) mix(mix(FETCH(t.first), FETCH(ivec2(t.second.x, t.first.y)), t.share.x), \
                               mix(FETCH(ivec2(t.first.x, t.second.y)), FETCH(t.second), t.share.x), t.share.y)

// The spec's bilinear(P, u, v).
vec4 bilinear(sampler2D picture, vec2 at) {
  Taps taps = taps_at(at, vec2(textureSize(picture, 0)));
#define PICTURE_TEXEL(place) texelFetch(picture, place, 0)
  return MIX_TAPS(PICTURE_TEXEL, taps);
}
