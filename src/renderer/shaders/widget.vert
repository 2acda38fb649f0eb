#version 450
#include "color.glsl"

layout(set = 1, binding = 0) uniform Page { vec2 pixels; };

layout(location = 0) in vec4 box;  // its corner and size
layout(location = 1) in vec4 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 border_color;
layout(location = 4) in vec2 border_and_radius;

layout(location = 0) out vec4 out_place_and_uv;  // the place counts from the box's centre
layout(location = 1) flat out vec4 out_shape;
layout(location = 2) flat out vec4 out_color;
layout(location = 3) flat out vec4 out_border_color;
layout(location = 4) flat out vec4 out_uv_bounds;

void main() {
  // Out to whole pixels, for the soft edge, and no further than the page.
  vec2 end = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  vec2 point = clamp(mix(floor(box.xy), ceil(box.xy + box.zw), end), vec2(0.0), pixels);
  vec2 half_size = box.zw * 0.5;
  out_place_and_uv = vec4(point - box.xy - half_size, mix(uv.xy, uv.zw, (point - box.xy) / box.zw));
  out_shape = vec4(half_size, border_and_radius);
  out_color = vec4(to_srgb(color.rgb), color.a);
  out_border_color = vec4(to_srgb(border_color.rgb), 1.0) * border_color.a;
  out_uv_bounds = vec4(min(uv.xy, uv.zw), max(uv.xy, uv.zw));
  gl_Position = vec4((point / pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
