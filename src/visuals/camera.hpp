#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"
#include "visuals/checked_when_written.hpp"

namespace magnetar::visuals {

struct Camera : CheckedWhenWritten {
  bool enabled = true;
  std::int64_t priority = 0;
  double field_of_view = 1;
  bool orthographic = false;
  double height = 10;
  double near_distance = 0.1;
  double far_distance = 1000;
  double exposure = 1;

  void activate(const Context& context);
  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<Camera>("Camera", "What the player sees through. It looks along its entity's -Z.")
        .field<&Camera::enabled>("enabled", "Whether it can be the active camera.")
        .field<&Camera::priority>("priority", "The highest is active, and of those the newest.")
        .field<&Camera::field_of_view>("field_of_view", "The angle from bottom to top.")
        .range(0.01, 3.1)
        .angle()
        .field<&Camera::orthographic>("orthographic", "Whether far things are as large as near.")
        .field<&Camera::height>("height", "If orthographic, the metres from bottom to top.")
        .field<&Camera::near_distance>("near_distance", "It shows nothing that is nearer.")
        .category("Clipping")
        .field<&Camera::far_distance>("far_distance", "It shows nothing that is further.")
        .category("Clipping")
        .field<&Camera::exposure>("exposure", "Multiplies the brightness of the scene.")
        .range(0)
        .method(execution_node<&Camera::activate>(
                    "activate", "Switches to this camera, by enabling it and raising its priority.")
                    .category("Camera")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                             Effects::writes_world | Effects::may_fail))
        .checked<&Camera::fault>()
        .synced<&Camera::ignore, &Camera::ignore>());

Entity active_camera(const Context& context);
MAGNETAR_DECLARE(data_node<active_camera>("active_camera",
                                          "The entity whose Camera is in use, if there is one.")
                     .category("Camera")
                     .effects(Effects::reads_self | Effects::reads_world));

Vec2 screen_size(const Context& context);
MAGNETAR_DECLARE(data_node<screen_size>("screen_size",
                                        "The width and height of the game's screen, which do not "
                                        "change with the window's.")
                     .category("Camera")
                     .effects(Effects::reads_world | Effects::may_fail)
                     .steady());

Vec2 world_to_screen(const Context& context, Vec3 point, Out<bool> is_in_front);
MAGNETAR_DECLARE(data_node<world_to_screen>("world_to_screen",
                                            "Where a point is on the screen, from the top left. "
                                            "For one behind the camera, it is zero.")
                     .inputs("point")
                     .outputs("is_in_front")
                     .category("Camera")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

void screen_to_ray(const Context& context, Vec2 position, Out<Vec3> origin, Out<Vec3> direction);
MAGNETAR_DECLARE(data_node<screen_to_ray>("screen_to_ray",
                                          "The ray from the camera through a place on the screen, "
                                          "such as that of the mouse.")
                     .inputs("position")
                     .outputs("origin", "direction")
                     .category("Camera")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

Vec3 screen_to_plane(const Context& context, Vec2 position, Vec3 plane_point, Vec3 plane_normal,
                     Out<bool> is_hit);
MAGNETAR_DECLARE(data_node<screen_to_plane>(
                     "screen_to_plane",
                     "The point on a plane, by default the ground, under a place on the screen. If "
                     "that shows none, it is a far point in that direction.")
                     .inputs("position", "plane_point", "plane_normal = [0, 1, 0]")
                     .outputs("is_hit")
                     .category("Camera")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::visuals
