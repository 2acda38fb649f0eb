#version 450

layout(set = 2, binding = 0) uniform sampler2D smaller;
layout(set = 3, binding = 0) uniform Step {
  vec2 reach;
  float share;  // of the blend with the level that is drawn on
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

vec3 tap(float x, float y) { return textureLod(smaller, uv + vec2(x, y) * reach, 0.0).rgb; }

void main() {
  vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
  out_color = vec4(sum * 0.25, 1.0) * share;
}
