#include "blueprint/nodes/colours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "blueprint/nodes/maths/lanes.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"

namespace magnetar::nodes {
namespace {

using maths::widen;

double decode(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : maths::pow((srgb + 0.055) / 1.055, 2.4);
}

double encode(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths::pow(linear, 1 / 2.4) - 0.055;
}

// Rounded to 32 bits, as the colour was, so that white is exactly 1.
Vec4d srgb_of(Color color) {
  return widen(Vec4d{encode(color.r), encode(color.g), encode(color.b), color.a}.color());
}

struct Hsv {
  double hue = 0;
  double saturation = 0;
  double value = 0;
};

Hsv hsv_of(Color color) {
  const auto [r, g, b, a] = srgb_of(color);
  const double value = std::max({r, g, b});
  const double chroma = value - std::min({r, g, b});
  if (chroma == 0 || value <= 0) return {.value = value};
  const double sixths = value == r   ? (g - b) / chroma
                        : value == g ? 2 + (b - r) / chroma
                                     : 4 + (r - g) / chroma;
  return {maths::wrap_between(sixths / 6, 0, 1), chroma / value, value};
}

std::int64_t byte_of(double share) {
  return maths::to_int(std::round(maths::clamp(share, 0.0, 1.0) * 255));
}

}  // namespace

Color to_color(Any<"T"> value) {
  const Color color = lanes_of(value).color();
  return lane_count(value) == 4 ? color : with_alpha(color, 1);
}

Color color_from_srgb(double r, double g, double b, double a) {
  return make_color(decode(r), decode(g), decode(b), a);
}

void color_to_srgb(Color color, Out<double> r, Out<double> g, Out<double> b, Out<double> a) {
  break_color(srgb_of(color).color(), r, g, b, a);
}

Color color_from_hsv(double hue, double saturation, double value, double alpha) {
  // A primary is full within a sixth of a turn of its own hue, and fades out over the next sixth.
  const auto primary = [&](double own_hue) {
    const double sixths_away = 6 * std::abs(std::remainder(hue - own_hue, 1.0));
    return value *
           (1 - maths::clamp(saturation, 0.0, 1.0) * maths::clamp(sixths_away - 1, 0.0, 1.0));
  };
  return color_from_srgb(primary(0), primary(1.0 / 3), primary(2.0 / 3), alpha);
}

void color_to_hsv(Color color, Out<double> hue, Out<double> saturation, Out<double> value,
                  Out<double> alpha) {
  const Hsv hsv = hsv_of(color);
  hue = hsv.hue;
  saturation = hsv.saturation;
  value = hsv.value;
  alpha = color.a;
}

Color color_from_hex(const String& text) {
  std::string_view digits = text.view();
  if (digits.starts_with('#')) digits.remove_prefix(1);
  const std::size_t count = digits.size();
  const char* first = std::to_address(digits.begin());
  std::uint32_t packed = 0;
  const bool is_hex = (count == 3 || count == 4 || count == 6 || count == 8) &&
                      std::from_chars(first, first + count, packed, 16).ptr == first + count;
  if (!is_hex) {
    throw std::invalid_argument(fmt::format(
        "'{:.40}' is not a colour: it needs 3, 4, 6 or 8 hex digits, as in #ff8000", text.view()));
  }
  const std::size_t width = count <= 4 ? 1 : 2;
  const std::uint32_t full = width == 1 ? 0xf : 0xff;
  Vec4d srgb{.w = 1};
  for (std::size_t lane = count / width; lane-- > 0; packed >>= 4 * width) {
    srgb[lane] = static_cast<double>(packed & full) / full;
  }
  return color_from_srgb(srgb.x, srgb.y, srgb.z, srgb.w);
}

String color_to_hex(Color color) {
  const auto [r, g, b, a] = srgb_of(color);
  const std::string text =
      fmt::format("#{:02x}{:02x}{:02x}{:02x}", byte_of(r), byte_of(g), byte_of(b), byte_of(a));
  return std::string_view(text).substr(0, text.ends_with("ff") ? 7 : 9);
}

// The weights are those of ITU-R BT.709.
double luminance(Color color) { return dot(widen(color), {0.2126, 0.7152, 0.0722}); }

Color desaturate(Color color, double amount) {
  const auto fade = [&](double lane) { return maths::lerp(lane, luminance(color), amount); };
  return make_color(fade(color.r), fade(color.g), fade(color.b), color.a);
}

Color blend_colors(Color under, Color over) {
  const double showing = under.a * (1.0 - over.a);
  const double alpha = over.a + showing;
  if (alpha == 0) return {0, 0, 0, 0};
  return with_alpha(((widen(over) * over.a + widen(under) * showing) / alpha).color(), alpha);
}

Color lerp_hsv(Color from, Color to, double alpha) {
  if (alpha == 0 || alpha == 1) return alpha == 0 ? from : to;
  Hsv start = hsv_of(from);
  Hsv end = hsv_of(to);
  // A grey has no hue of its own, and must not drag the blend through red.
  if (start.saturation == 0) start.hue = end.hue;
  if (end.saturation == 0) end.hue = start.hue;
  return color_from_hsv(start.hue + std::remainder(end.hue - start.hue, 1.0) * alpha,
                        maths::lerp(start.saturation, end.saturation, alpha),
                        maths::lerp(start.value, end.value, alpha),
                        maths::lerp(from.a, to.a, alpha));
}

}  // namespace magnetar::nodes
