#pragma once

#include "magnetar/node.hpp"

namespace magnetar::assets {

Asset<"model"> make_mesh(const Context& context, const Array<Vec3>& positions,
                         const Array<std::int64_t>& indices, const Array<Vec3>& normals,
                         const Array<Vec2>& uvs, const Array<Color>& colors);
MAGNETAR_DECLARE(execution_node<make_mesh>(
                     "make_mesh",
                     "Makes a model of counter-clockwise triangles, which lasts until it is freed. "
                     "Any list but the positions may be empty.")
                     .inputs("positions", "indices = []", "normals = []", "uvs = []", "colors = []")
                     .category("Assets")
                     .effects(Effects::writes_world | Effects::may_fail));

void replace_mesh(const Context& context, Asset<"model"> mesh, const Array<Vec3>& positions,
                  const Array<std::int64_t>& indices, const Array<Vec3>& normals,
                  const Array<Vec2>& uvs, const Array<Color>& colors);
MAGNETAR_DECLARE(
    execution_node<replace_mesh>("replace_mesh",
                                 "Gives a made mesh other triangles, wherever it is used.")
        .inputs("mesh", "positions", "indices = []", "normals = []", "uvs = []", "colors = []")
        .category("Assets")
        .effects(Effects::writes_world | Effects::may_fail));

void free_mesh(const Context& context, Asset<"model"> mesh);
MAGNETAR_DECLARE(execution_node<free_mesh>("free_mesh",
                                           "Frees a made mesh, which from then on is as no model.")
                     .inputs("mesh")
                     .category("Assets")
                     .effects(Effects::writes_world | Effects::may_fail));

Asset<"texture"> make_texture(const Context& context, std::int64_t width, std::int64_t height,
                              const Array<Color>& colors, bool smooth, bool srgb);
MAGNETAR_DECLARE(execution_node<make_texture>(
                     "make_texture",
                     "Makes a texture from rows of colours, top first, which lasts until it is "
                     "freed. Turn srgb off for a map of normals or roughness.")
                     .inputs("width", "height", "colors", "smooth = true", "srgb = true")
                     .category("Assets")
                     .effects(Effects::writes_world | Effects::may_fail));

void replace_texture(const Context& context, Asset<"texture"> texture, std::int64_t width,
                     std::int64_t height, const Array<Color>& colors, bool smooth, bool srgb);
MAGNETAR_DECLARE(execution_node<replace_texture>(
                     "replace_texture", "Gives a made texture other colours, wherever it is used.")
                     .inputs("texture", "width", "height", "colors", "smooth = true", "srgb = true")
                     .category("Assets")
                     .effects(Effects::writes_world | Effects::may_fail));

void free_texture(const Context& context, Asset<"texture"> texture);
MAGNETAR_DECLARE(execution_node<free_texture>(
                     "free_texture", "Frees a made texture, which from then on is as no texture.")
                     .inputs("texture")
                     .category("Assets")
                     .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::assets
