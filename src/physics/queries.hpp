#pragma once

#include "magnetar/node.hpp"

// With no `layers`, a query looks in all of them.
namespace magnetar::physics {

struct RayHit {
  Entity entity = Entity::none;
  Vec3 point;
  Vec3 normal;
  double distance = 0;
};
MAGNETAR_DECLARE(structure<RayHit>("RayHit", "Where a ray met a collider.")
                     .field<&RayHit::entity>("entity")
                     .field<&RayHit::point>("point")
                     .field<&RayHit::normal>("normal")
                     .field<&RayHit::distance>("distance"));

enum class RayOutcome { hit, missed };

RayOutcome ray_cast(const Context& context, Vec3 origin, Vec3 direction, double max_distance,
                    const Array<String>& layers, Entity ignore, bool triggers, Out<Entity> entity,
                    Out<Vec3> point, Out<Vec3> normal, Out<double> distance);
MAGNETAR_DECLARE(flow_node<ray_cast>("ray_cast", "Finds the first collider along a ray.")
                     .inputs("origin", "direction", "max_distance = 1000", "layers",
                             "ignore = self", "triggers")
                     .outputs("entity", "point", "normal", "distance")
                     .exits("hit", "missed")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

Array<RayHit> ray_cast_all(const Context& context, Vec3 origin, Vec3 direction, double max_distance,
                           const Array<String>& layers, Entity ignore, bool triggers);
MAGNETAR_DECLARE(data_node<ray_cast_all>("ray_cast_all",
                                         "Every collider along a ray, nearest first.")
                     .inputs("origin", "direction", "max_distance = 1000", "layers",
                             "ignore = self", "triggers")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

bool has_line_of_sight(const Context& context, Vec3 from, Vec3 to, const Array<String>& layers,
                       Entity ignore);
MAGNETAR_DECLARE(data_node<has_line_of_sight>("has_line_of_sight",
                                              "Whether nothing solid lies between two points.")
                     .inputs("from", "to", "layers", "ignore = self")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

bool can_see(const Context& context, Entity target, Entity viewer, const Array<String>& layers);
MAGNETAR_DECLARE(
    data_node<can_see>("can_see",
                       "Whether nothing else that is solid lies between two entities' middles.")
        .inputs("target", "viewer = self", "layers")
        .category("Physics")
        .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

Array<Entity> overlap_sphere(const Context& context, Vec3 position, double radius,
                             const Array<String>& layers, Entity ignore, bool triggers);
MAGNETAR_DECLARE(data_node<overlap_sphere>("overlap_sphere",
                                           "The entities that reach into a sphere, oldest first.")
                     .inputs("position", "radius = 1", "layers", "ignore = self", "triggers")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

Array<Entity> overlap_box(const Context& context, Vec3 position, Vec3 size, Quat rotation,
                          const Array<String>& layers, Entity ignore, bool triggers);
MAGNETAR_DECLARE(data_node<overlap_box>("overlap_box",
                                        "The entities that reach into a box, oldest first.")
                     .inputs("position", "size = [1, 1, 1]", "rotation", "layers", "ignore = self",
                             "triggers")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::physics
