#pragma once

// Meshes and textures that a game makes as it runs. They are part of its state: hashed, saved, and
// kept until they are freed. All of this is for the game's thread. See docs/assets.md.

#include <cstdint>
#include <span>

#include "magnetar/world.hpp"

namespace magnetar {

// Triangles, whose fronts are counter-clockwise. The data are copied.
struct MeshData {
  std::span<const Vec3> positions;
  // Three for each triangle. With none, each three positions are one.
  std::span<const std::uint32_t> indices;
  // Each of these has one item for each position, or none.
  std::span<const Vec3> normals;
  std::span<const Vec2> uvs;  // from the texture's top left
  std::span<const Color> colors;
};

struct TextureData {
  std::int64_t width = 0;
  std::int64_t height = 0;
  // Red, green, blue and alpha, from the top left, as a PNG file has them: colours are sRGB.
  std::span<const std::uint8_t> pixels;
  bool is_smooth = true;  // or else each pixel is a sharp square
};

World::Result<Asset<"model">> make_mesh(World& world, const MeshData& data);
// All that use the mesh change with it. After an error it is as it was.
World::Result<void> replace_mesh(World& world, Asset<"model"> mesh, const MeshData& data);
// From then on the value is as no model.
World::Result<void> free_mesh(World& world, Asset<"model"> mesh);

World::Result<Asset<"texture">> make_texture(World& world, const TextureData& data);
World::Result<void> replace_texture(World& world, Asset<"texture"> texture,
                                    const TextureData& data);
World::Result<void> free_texture(World& world, Asset<"texture"> texture);

}  // namespace magnetar
