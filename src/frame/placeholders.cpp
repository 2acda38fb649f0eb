#include "frame/placeholders.hpp"

#include "frame/surface.hpp"

namespace magnetar::frame {
namespace {

Texture chequers() {
  constexpr std::uint32_t side = 32;
  constexpr std::uint32_t square = 8;
  Texture texture{.width = side, .height = side, .is_smooth = false};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint8_t level = (i / side / square + i % side / square) % 2 == 0 ? 255 : 0;
    texture.pixels.insert(texture.pixels.end(), {level, 0, level, 255});
  }
  return texture;
}

Mesh cube() {
  Mesh mesh;
  for (std::uint32_t face = 0; face < 6; ++face) {
    const float side = face < 3 ? 1 : -1;
    for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
      std::array<float, 3> at{};
      at[face % 3] = side / 2;
      at[(face + 1) % 3] = side * (uv.x - 0.5F);
      at[(face + 2) % 3] = 0.5F - uv.y;
      mesh.vertices.push_back({.position = {at[0], at[1], at[2]}, .normal = {}, .uv = uv});
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(4 * face + corner);
  }
  derive_normals(mesh);
  derive_tangents(mesh);
  derive_bounds(mesh);
  return mesh;
}

}  // namespace

const std::shared_ptr<const Texture>& placeholder_texture() {
  static const auto texture = std::make_shared<const Texture>(chequers());
  return texture;
}

const std::shared_ptr<const Model>& placeholder_model() {
  static const auto model = std::make_shared<const Model>(Model{
      .parts = {{std::make_shared<const Mesh>(cube()),
                 {.name = "placeholder", .is_unlit = true, .color_map = placeholder_texture()}}}});
  return model;
}

}  // namespace magnetar::frame
