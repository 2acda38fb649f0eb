#include "magnetar/meshes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "assets/assets.hpp"
#include "assets/made/made_assets.hpp"
#include "frame/color_bytes.hpp"
#include "frame/surface.hpp"

namespace magnetar {
namespace {

using assets::Content;
using assets::Kind;
using assets::MadeAssets;
template <class T>
using Result = World::Result<T>;

constexpr std::size_t most_vertices = 1 << 22;
constexpr std::size_t most_indices = 6 * most_vertices;
constexpr float furthest = 1e9F;

template <class... Arguments>
std::unexpected<std::string> failure(fmt::format_string<Arguments...> text,
                                     Arguments&&... arguments) {
  return std::unexpected(fmt::format(text, std::forward<Arguments>(arguments)...));
}

template <class T>
Result<void> check_list(std::span<const T> items, std::size_t positions, const char* name) {
  if (!items.empty() && items.size() != positions) {
    return failure("there are {} {} for {} positions", items.size(), name, positions);
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const float number :
         std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(items[i])) {
      if (std::abs(number) <= furthest) continue;
      return failure("{}[{}] holds {}, but must lie within {:g} of 0", name, i, number, furthest);
    }
  }
  return {};
}

Result<void> check(const MeshData& data) {
  const std::size_t count = data.positions.size();
  if (count == 0) return failure("a mesh needs positions, but there are none");
  if (count > most_vertices || data.indices.size() > most_indices) {
    return failure("a mesh can have {} positions and {} indices at most", most_vertices,
                   most_indices);
  }
  const std::size_t corners = data.indices.empty() ? count : data.indices.size();
  if (corners % 3 != 0) {
    return failure("each triangle takes 3 {}, but there are {}",
                   data.indices.empty() ? "positions" : "indices", corners);
  }
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    if (data.indices[i] < count) continue;
    return failure("indices[{}] is {}, but there are {} positions", i, data.indices[i], count);
  }
  return check_list(data.positions, count, "positions")
      .and_then([&] { return check_list(data.normals, count, "normals"); })
      .and_then([&] { return check_list(data.uvs, count, "uvs"); })
      .and_then([&] { return check_list(data.colors, count, "colors"); });
}

frame::Mesh mesh_of(const MeshData& data) {
  frame::Mesh mesh{.indices = {data.indices.begin(), data.indices.end()}};
  mesh.vertices.resize(data.positions.size());
  if (mesh.indices.empty()) {
    mesh.indices.resize(mesh.vertices.size());
    std::ranges::iota(mesh.indices, 0U);
  }
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    frame::Vertex& vertex = mesh.vertices[i];
    vertex.position = data.positions[i];
    vertex.normal = data.normals.empty() ? Vec3() : data.normals[i];
    if (!data.uvs.empty()) vertex.uv = data.uvs[i];
    if (data.colors.empty()) continue;
    const auto [r, g, b, a] = data.colors[i];
    vertex.color = {frame::linear_byte(r), frame::linear_byte(g), frame::linear_byte(b),
                    frame::linear_byte(a)};
  }
  frame::derive_normals(mesh);
  frame::derive_tangents(mesh);
  frame::derive_bounds(mesh);
  return mesh;
}

Result<Content> content_of(const MeshData& data) {
  return check(data).transform([&] {
    frame::Model model{.parts = {{std::make_shared<const frame::Mesh>(mesh_of(data))}}};
    return Content{.model = std::make_shared<const frame::Model>(std::move(model))};
  });
}

Result<Content> content_of(const TextureData& data) {
  if (std::min(data.width, data.height) < 1 ||
      std::max(data.width, data.height) > frame::largest_texture) {
    return failure("each side of a texture must be from 1 to {}, but it is {} by {}",
                   frame::largest_texture, data.width, data.height);
  }
  if (std::ssize(data.pixels) != 4 * data.width * data.height) {
    return failure("a texture of {} by {} has {} pixels, but {} are given", data.width, data.height,
                   data.width * data.height, static_cast<double>(data.pixels.size()) / 4);
  }
  return Content{.texture = std::make_shared<const frame::Texture>(
                     static_cast<std::uint32_t>(data.width),
                     static_cast<std::uint32_t>(data.height),
                     std::vector(data.pixels.begin(), data.pixels.end()), data.is_smooth)};
}

template <class Use>
auto with_made(World& world, Use use) -> decltype(use(std::declval<MadeAssets&>())) {
  auto* all = world.subsystem<assets::Assets>();
  if (all == nullptr) return failure("the subsystem 'assets' is not running");
  return use(all->made());
}

template <class Made, class Data>
Result<Made> make(World& world, const Data& data) {
  return with_made(world, [&](MadeAssets& made) {
    return content_of(data).transform([&](Content now) { return Made{made.add(std::move(now))}; });
  });
}

template <class Data>
Result<void> replace(World& world, Kind kind, AssetId asset, const Data& data) {
  return with_made(world, [&](MadeAssets& made) {
    return content_of(data).and_then(std::bind_front(&MadeAssets::replace, &made, kind, asset));
  });
}

}  // namespace

Result<Asset<"model">> make_mesh(World& world, const MeshData& data) {
  return make<Asset<"model">>(world, data);
}

Result<void> replace_mesh(World& world, Asset<"model"> mesh, const MeshData& data) {
  return replace(world, Kind::model, mesh.id, data);
}

Result<void> free_mesh(World& world, Asset<"model"> mesh) {
  return with_made(world, [&](MadeAssets& made) { return made.free(Kind::model, mesh.id); });
}

Result<Asset<"texture">> make_texture(World& world, const TextureData& data) {
  return make<Asset<"texture">>(world, data);
}

Result<void> replace_texture(World& world, Asset<"texture"> texture, const TextureData& data) {
  return replace(world, Kind::texture, texture.id, data);
}

Result<void> free_texture(World& world, Asset<"texture"> texture) {
  return with_made(world, [&](MadeAssets& made) { return made.free(Kind::texture, texture.id); });
}

}  // namespace magnetar
