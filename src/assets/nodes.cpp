#include "assets/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "frame/color_bytes.hpp"
#include "magnetar/meshes.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::assets {
namespace {

template <class T>
T or_throw(World::Result<T> result) {
  if (!result) throw std::invalid_argument(result.error());
  return *result;
}

std::vector<std::uint32_t> narrow(const Array<std::int64_t>& indices, std::int64_t positions) {
  std::vector<std::uint32_t> narrowed;
  narrowed.reserve(indices.size());
  for (const std::int64_t index : indices) {
    if (!std::in_range<std::uint32_t>(index)) {
      throw std::invalid_argument(fmt::format("indices[{}] is {}, but there are {} positions",
                                              narrowed.size(), index, positions));
    }
    narrowed.push_back(static_cast<std::uint32_t>(index));
  }
  return narrowed;
}

std::uint8_t srgb_byte(float level) {
  // The linear level at which each byte gives way to the next.
  static const std::array<float, 255> steps = [] {
    std::array<float, 255> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      const double coded = (static_cast<double>(i) + 0.5) / 255;
      all[i] = static_cast<float>(coded <= 0.04045 ? coded / 12.92
                                                   : maths::pow((coded + 0.055) / 1.055, 2.4));
    }
    return all;
  }();
  std::size_t byte = 0;
  for (std::size_t half = 128; half > 0; half /= 2)
    byte += level >= steps[byte + half - 1] ? half : 0;
  return static_cast<std::uint8_t>(byte);
}

std::vector<std::uint8_t> pixels_of(const Array<Color>& colors, bool srgb) {
  std::vector<std::uint8_t> pixels;
  pixels.reserve(4 * colors.size());
  for (const auto& [r, g, b, a] : colors) {
    if (!std::isfinite(double{r} + g + b + a)) {
      throw std::invalid_argument(fmt::format("colors[{}] is not finite", pixels.size() / 4));
    }
    for (const float level : {r, g, b})
      pixels.push_back(srgb ? srgb_byte(level) : frame::linear_byte(level));
    pixels.push_back(frame::linear_byte(a));
  }
  return pixels;
}

}  // namespace

Asset<"model"> make_mesh(const Context& context, const Array<Vec3>& positions,
                         const Array<std::int64_t>& indices, const Array<Vec3>& normals,
                         const Array<Vec2>& uvs, const Array<Color>& colors) {
  return or_throw(magnetar::make_mesh(
      context.world, {positions, narrow(indices, positions.size()), normals, uvs, colors}));
}

void replace_mesh(const Context& context, Asset<"model"> mesh, const Array<Vec3>& positions,
                  const Array<std::int64_t>& indices, const Array<Vec3>& normals,
                  const Array<Vec2>& uvs, const Array<Color>& colors) {
  or_throw(magnetar::replace_mesh(
      context.world, mesh, {positions, narrow(indices, positions.size()), normals, uvs, colors}));
}

void free_mesh(const Context& context, Asset<"model"> mesh) {
  or_throw(magnetar::free_mesh(context.world, mesh));
}

Asset<"texture"> make_texture(const Context& context, std::int64_t width, std::int64_t height,
                              const Array<Color>& colors, bool smooth, bool srgb) {
  return or_throw(
      magnetar::make_texture(context.world, {width, height, pixels_of(colors, srgb), smooth}));
}

void replace_texture(const Context& context, Asset<"texture"> texture, std::int64_t width,
                     std::int64_t height, const Array<Color>& colors, bool smooth, bool srgb) {
  or_throw(magnetar::replace_texture(context.world, texture,
                                     {width, height, pixels_of(colors, srgb), smooth}));
}

void free_texture(const Context& context, Asset<"texture"> texture) {
  or_throw(magnetar::free_texture(context.world, texture));
}

}  // namespace magnetar::assets
