#version 300 es
#include "common.glsl"
uniform sampler2D u_lit, u_glow, u_near, u_far;
// A row for each row of the view, with two texels for each wet strip there, and then one of zeros:
// (1, the first canvas column, the one past the last, the weight) and (the ripple, the reflected y).
uniform sampler2D u_wets;
uniform vec2 u_weights;  // Of the near and the far layer.
uniform float u_out, u_fade;
uniform int u_canvas_rows;
out vec4 color;

// [render.blur.sum] The spec's V. The layers' rows run from the bottom, which is where they are anchored.
vec3 picture(vec2 point) {
  ivec2 view = textureSize(u_lit, 0), place = ivec2(clamp(point, vec2(0.0), vec2(view - 1)));
  place.y = view.y - 1 - place.y;
  vec2 up = vec2(point.x, float(view.y) - point.y);
  return (texelFetch(u_lit, place, 0) + texelFetch(u_glow, place, 0) + u_weights.x * bilinear(u_near, up / 2.0) +
          u_weights.y * bilinear(u_far, up / 4.0)).rgb;
}

// [render.blur.out] [render.blur.wet] [render.blur.fade]
void main() {
  vec2 point = vec2(gl_FragCoord.x, float(u_canvas_rows) - gl_FragCoord.y) / u_out;
  vec3 sum = picture(point);
#ifdef WET
  for (ivec2 entry = ivec2(0, point.y);; entry.x += 2) {
    vec4 strip = texelFetch(u_wets, entry, 0);
    if (strip.x == 0.0) break;
    if (gl_FragCoord.x < strip.y || gl_FragCoord.x > strip.z) continue;
    vec2 mirror = texelFetch(u_wets, entry + ivec2(1, 0), 0).xy;
    sum += strip.w * picture(vec2(floor(point.x) + mirror.x + 0.5, mirror.y));
  }
#endif
  color = vec4(clamp(sum, 0.0, 1.0) * (1.0 - u_fade), 1.0);
}
