#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

void closest_point_on_line(Any<"T"> point, Any<"T"> origin, Any<"T"> direction, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<closest_point_on_line>("closest_point_on_line",
                                                  "The nearest point on a line without ends.")
                     .inputs("point", "origin", "direction")
                     .among("vec3", "vec2")
                     .category("Vectors")
                     .effects(Effects::none));

void closest_point_on_segment(Any<"T"> point, Any<"T"> start, Any<"T"> end, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<closest_point_on_segment>(
                     "closest_point_on_segment", "The nearest point on the line between two ends.")
                     .inputs("point", "start", "end")
                     .among("vec3", "vec2")
                     .category("Vectors")
                     .effects(Effects::none));

double distance_to_plane(Vec3 point, Vec3 plane_point, Vec3 normal);
MAGNETAR_DECLARE(
    data_node<distance_to_plane>("distance_to_plane",
                                 "How far a point is in front of a plane, or negative if behind.")
        .inputs("point", "plane_point = [0, 0, 0]", "normal = [0, 1, 0]")
        .category("Vectors")
        .effects(Effects::none));

bool box_contains(Vec3 center, Vec3 size, Vec3 point);
MAGNETAR_DECLARE(
    data_node<box_contains>("box_contains",
                            "Whether a point is in or on a box that is square to the axes.")
        .inputs("center", "size", "point")
        .category("Vectors")
        .effects(Effects::none));

bool ray_hits_plane(Vec3 origin, Vec3 direction, Vec3 plane_point, Vec3 normal, Out<Vec3> point,
                    Out<double> distance);
MAGNETAR_DECLARE(data_node<ray_hits_plane>(
                     "ray_hits_plane", "Whether a ray meets a plane from either side, and where.")
                     .inputs("origin", "direction", "plane_point = [0, 0, 0]", "normal = [0, 1, 0]")
                     .outputs("point", "distance")
                     .category("Vectors")
                     .effects(Effects::none));

bool ray_hits_sphere(Vec3 origin, Vec3 direction, Vec3 center, double radius, Out<Vec3> point,
                     Out<double> distance);
MAGNETAR_DECLARE(
    data_node<ray_hits_sphere>("ray_hits_sphere",
                               "Whether a ray meets a sphere's surface, and where it first does.")
        .inputs("origin", "direction", "center", "radius = 1")
        .outputs("point", "distance")
        .category("Vectors")
        .effects(Effects::none));

}  // namespace magnetar::nodes
