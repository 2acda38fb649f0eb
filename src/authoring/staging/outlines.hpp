#pragma once

// Lines in the world that are no part of a game's picture.

#include <vector>

#include "authoring/staging/appearance.hpp"
#include "authoring/staging/art.hpp"

namespace magnetar::authoring {

using Lines = std::vector<frame::Line>;

// Of its collider, light and camera. How far the last two reach is drawn only `in_full`. `aspect`
// is the game's width over its height.
void add_outlines(const Scene& scene, const SceneEntity& entity, Art& art, bool in_full,
                  float aspect, Lines& lines);
void add_box(const Bounds& box, const Transform& place, Color color, Lines& lines);

// Round `focus`, in the plane through the origin that is across `normal`, an axis from 0 to 2. Its
// cells suit a view from that distance.
void add_grid(Vec3 focus, double distance, std::size_t normal, Lines& lines);

// Cuts off what is out of view. A software renderer draws blots for lines that end far outside.
void clip_to_view(Lines& lines, const frame::Camera& camera, Vec2 screen);

// Of X, Y and Z, linear.
inline constexpr Color axis_colors[] = {
    {0.9F, 0.07F, 0.09F, 1}, {0.2F, 0.65F, 0.04F, 1}, {0.05F, 0.25F, 1, 1}};

}  // namespace magnetar::authoring
