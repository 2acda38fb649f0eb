#pragma once

#include "magnetar/node.hpp"

// A transform scales, then rotates, then moves. It cannot hold the shear that comes of turning
// within an uneven scale, as a Matrix can. Undoing a scale of 0 gives 0.
namespace magnetar::nodes {

Vec3 transform_point(const Transform& transform, Vec3 point);
MAGNETAR_DECLARE(data_node<transform_point>("transform_point",
                                            "Takes a point out of a transform's own space.")
                     .inputs("transform", "point")
                     .category("Transforms")
                     .effects(Effects::none));

Vec3 inverse_transform_point(const Transform& transform, Vec3 point);
MAGNETAR_DECLARE(data_node<inverse_transform_point>("inverse_transform_point",
                                                    "Brings a point into a transform's own space.")
                     .inputs("transform", "point")
                     .category("Transforms")
                     .effects(Effects::none));

Vec3 transform_direction(const Transform& transform, Vec3 direction);
MAGNETAR_DECLARE(data_node<transform_direction>(
                     "transform_direction",
                     "Takes a direction out of a transform's own space, and keeps its length.")
                     .inputs("transform", "direction")
                     .category("Transforms")
                     .effects(Effects::none));

Vec3 inverse_transform_direction(const Transform& transform, Vec3 direction);
MAGNETAR_DECLARE(data_node<inverse_transform_direction>(
                     "inverse_transform_direction",
                     "Brings a direction into a transform's own space, and keeps its length.")
                     .inputs("transform", "direction")
                     .category("Transforms")
                     .effects(Effects::none));

Transform compose_transforms(const Transform& parent, const Transform& child);
MAGNETAR_DECLARE(data_node<compose_transforms>("compose_transforms",
                                               "Where a child is, given where its parent is.")
                     .inputs("parent", "child")
                     .category("Transforms")
                     .effects(Effects::none));

Transform relative_transform(const Transform& parent, const Transform& transform);
MAGNETAR_DECLARE(data_node<relative_transform>(
                     "relative_transform", "What a transform would be as a child of this parent.")
                     .inputs("parent", "transform")
                     .category("Transforms")
                     .effects(Effects::none));

Transform inverse_transform(const Transform& transform);
MAGNETAR_DECLARE(data_node<inverse_transform>(
                     "inverse_transform",
                     "The transform that undoes this one, exactly if its scale is even.")
                     .inputs("transform")
                     .category("Transforms")
                     .effects(Effects::none));

Transform look_at(const Transform& transform, Vec3 target, Vec3 up);
MAGNETAR_DECLARE(data_node<look_at>(
                     "look_at", "The transform turned to face a point, unless it is at that point.")
                     .inputs("transform", "target", "up = [0, 1, 0]")
                     .category("Transforms")
                     .effects(Effects::none));

Transform translate_local(const Transform& transform, Vec3 offset);
MAGNETAR_DECLARE(
    data_node<translate_local>("translate_local",
                               "The transform moved along its own axes, whatever its scale.")
        .inputs("transform", "offset")
        .category("Transforms")
        .effects(Effects::none));

Transform rotate_local(const Transform& transform, Quat rotation);
MAGNETAR_DECLARE(data_node<rotate_local>("rotate_local", "The transform turned about its own axes.")
                     .inputs("transform", "rotation")
                     .category("Transforms")
                     .effects(Effects::none));

Transform rotate_around(const Transform& transform, Vec3 pivot, Quat rotation);
MAGNETAR_DECLARE(data_node<rotate_around>("rotate_around",
                                          "The transform swung round a point, turning as it goes.")
                     .inputs("transform", "pivot", "rotation")
                     .category("Transforms")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
