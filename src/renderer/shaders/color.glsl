const float brightest = 256.0;

float peak_of(vec3 color) { return max(color.r, max(color.g, color.b)); }

// What may go into the scene's picture. Bloom would spread one NaN over all of it.
vec3 bounded(vec3 color) {
  return color.r + color.g + color.b >= 0.0 ? clamp(color, 0.0, brightest) : vec3(0.0);
}

// Leaves colours as they are up to the knee. Above it the brightest channel nears 1 with the hue
// kept, and the light that is lost turns the colour towards white.
vec3 tone_mapped(vec3 color) {
  const float knee = 0.7;
  const float room = 1.0 - knee;
  float peak = peak_of(color);
  float over = max(peak - knee, 0.0);
  float lost = over * over / (over + room);
  float shown = peak - lost;
  float pale = lost / (lost + 10.0);
  return mix(color * (shown / max(peak, 1e-6)), vec3(shown), pale * pale);
}

vec3 to_srgb(vec3 color) {
  vec3 curve = 1.055 * pow(max(color, 1e-6), vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, color * 12.92, lessThan(color, vec3(0.0031308)));
}

// A least-squares fit to that, within a fifth of a step of 255, and far cheaper in software.
vec3 to_srgb_quickly(vec3 color) {
  vec3 root = sqrt(max(color, 0.0031308));
  vec3 fourth = sqrt(root);
  vec3 curve = -0.078660 + 0.305812 * fourth + 0.825314 * root - 0.052999 * color;
  return min(curve, color * 12.92);
}

vec3 from_srgb(vec3 color) {
  return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

// Under half a step either way: it hides the bands of gradients, and changes no exact colour.
float dither(vec2 pixel) {
  return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.8 / 255.0);
}
