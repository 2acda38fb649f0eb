#pragma once

#include "blueprint/nodes/geometry/rects.hpp"
#include "magnetar/node.hpp"

// Each is spread evenly, with no crowding at a centre or a pole.
namespace magnetar::nodes {

Vec3 random_direction(const Context& context);
MAGNETAR_DECLARE(execution_node<random_direction>("random_direction",
                                                  "A vector of length 1 that points any way.")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Vec2 random_direction_2d(const Context& context);
MAGNETAR_DECLARE(execution_node<random_direction_2d>("random_direction_2d",
                                                     "A 2D vector of length 1 that points any way.")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Vec3 random_direction_in_cone(const Context& context, Vec3 direction, double max_angle);
MAGNETAR_DECLARE(
    execution_node<random_direction_in_cone>("random_direction_in_cone",
                                             "A vector of length 1 within an angle of a direction.")
        .inputs("direction = [0, 0, -1]", "max_angle")
        .category("Random")
        .effects(Effects::reads_self | Effects::writes_self));

Vec2 random_point_in_circle(const Context& context, Vec2 center, double radius);
MAGNETAR_DECLARE(execution_node<random_point_in_circle>("random_point_in_circle",
                                                        "A point anywhere within a circle.")
                     .inputs("center", "radius = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Vec3 random_point_in_sphere(const Context& context, Vec3 center, double radius);
MAGNETAR_DECLARE(execution_node<random_point_in_sphere>("random_point_in_sphere",
                                                        "A point anywhere within a sphere.")
                     .inputs("center", "radius = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Vec3 random_point_in_box(const Context& context, Vec3 center, Vec3 size);
MAGNETAR_DECLARE(execution_node<random_point_in_box>("random_point_in_box",
                                                     "A point anywhere within a box.")
                     .inputs("center", "size = [1, 1, 1]")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Vec2 random_point_in_rect(const Context& context, const Rect& rect);
MAGNETAR_DECLARE(execution_node<random_point_in_rect>("random_point_in_rect",
                                                      "A point anywhere within a rectangle.")
                     .inputs("rect")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

Quat random_rotation(const Context& context);
MAGNETAR_DECLARE(execution_node<random_rotation>("random_rotation",
                                                 "Any rotation, each as likely as any other.")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

}  // namespace magnetar::nodes
