// Jolt finds things in an order that depends on its broad phase's past, so all results are sorted.

#include "physics/queries.hpp"

#include "physics/simulation/simulation.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "maths/transform.hpp"
#include "physics/physics.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

struct Found {
  float fraction;
  std::uint64_t serial;
  const Body* body;
  JPH::SubShapeID triangle;

  bool operator<(const Found& other) const {
    return std::tie(fraction, serial) < std::tie(other.fraction, other.serial);
  }
};

// Kept from one search to the next, so that they allocate nothing.
thread_local std::vector<Found> found_on_this_thread;

JPH::Vec3 checked_point(Vec3 point, std::string_view name) {
  if (!is_within(point, farthest))
    throw std::invalid_argument(fmt::format("'{}' must be within 1e9 metres of the origin", name));
  return to_jolt(point);
}

JPH::RRayCast checked_ray(Vec3 origin, Vec3 direction, double length) {
  if (direction == Vec3() || !is_within(direction, std::numeric_limits<float>::max()))
    throw std::invalid_argument("the ray's direction must be finite, and cannot be zero");
  if (!(length > 0 && length <= farthest))
    throw std::invalid_argument("max_distance must be above 0, and at most 1e9");
  const maths::Vec4d unit = maths::normalized(maths::widen(direction));
  return {checked_point(origin, "origin"), to_jolt(unit.vec3()) * static_cast<float>(length)};
}

class Search final : private JPH::BodyFilter {
 public:
  Search(const Context& context, const Array<String>& layers, Entity ignore, bool triggers,
         Entity also_ignore = Entity::none)
      : world_(context.world),
        physics_(world_.require<Physics>()),
        layers_(mask_of(layers), triggers),
        ignored_{ignore, also_ignore} {
    found_.clear();
  }

  // With `only_first`, what comes after the first may be left out.
  std::span<const Found> along(const JPH::RRayCast& ray, bool only_first) {
    struct Collector final : JPH::CastRayCollector {
      Collector(const Search& owner, bool first) : search(owner), wants_first(first) {}
      void AddHit(const JPH::RayCastResult& hit) override {
        search.add(hit.mBodyID, hit.mFraction, hit.mSubShapeID2);
        // With a margin, so that all which tie are found.
        const float limit = hit.mFraction * 1.001F + 1e-6F;
        if (wants_first && limit < GetEarlyOutFraction()) UpdateEarlyOutFraction(limit);
      }
      const Search& search;
      bool wants_first;
    } collector(*this, only_first);
    if (const Simulation* simulation = physics_.simulation()) {
      simulation->system.GetNarrowPhaseQueryNoLock().CastRay(ray, {}, collector, {}, layers_,
                                                             *this);
    }
    std::sort(found_.begin(), found_.end());
    return found_;
  }

  template <class Shape, class... Sizes>
  Array<Entity> within(JPH::Vec3Arg position, JPH::QuatArg rotation, Sizes... sizes) {
    struct Collector final : JPH::CollideShapeCollector {
      explicit Collector(const Search& owner) : search(owner) {}
      void AddHit(const JPH::CollideShapeResult& hit) override { search.add(hit.mBodyID2, 0, {}); }
      const Search& search;
    } collector(*this);
    if (const Simulation* simulation = physics_.simulation()) {
      const Shape shape(sizes...);
      shape.SetEmbedded();
      simulation->system.GetNarrowPhaseQueryNoLock().CollideShape(
          &shape, JPH::Vec3::sOne(), JPH::RMat44::sRotationTranslation(rotation, position), {},
          position, collector, {}, layers_, *this);
    }
    std::sort(found_.begin(), found_.end());
    Array<Entity> entities;
    for (const Found& found : found_) entities.push(found.body->entity);
    return entities;
  }

 private:
  [[nodiscard]] Layers::Mask mask_of(const Array<String>& layers) const {
    if (layers.empty()) return ~Layers::Mask{0};
    const auto mask = physics_.layers().mask_of(layers);
    if (!mask) throw std::invalid_argument(mask.error());
    return *mask;
  }
  [[nodiscard]] const Body& body_of(const JPH::BodyID& id) const {
    return physics_.simulation()->bodies[id.GetIndex()];
  }
  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override {
    const Entity entity = body_of(id).entity;
    return !std::ranges::contains(ignored_, entity) && world_.is_valid(entity);
  }
  // A mesh is found once for each triangle, one after another, and only the nearest counts.
  void add(const JPH::BodyID& id, float fraction, JPH::SubShapeID triangle) const {
    const Found found{fraction, body_of(id).serial, &body_of(id), triangle};
    if (found_.empty() || found_.back().body != found.body) return found_.push_back(found);
    if (std::pair(fraction, triangle.GetValue()) <
        std::pair(found_.back().fraction, found_.back().triangle.GetValue())) {
      found_.back() = found;
    }
  }

  const World& world_;
  const Physics& physics_;
  LayerFilter layers_;
  Entity ignored_[2];
  std::vector<Found>& found_ = found_on_this_thread;
};

// A ray that starts inside a shape meets no surface.
RayHit hit_of(const JPH::RRayCast& ray, double length, const Found& found) {
  const JPH::Vec3 point = ray.GetPointOnRay(found.fraction);
  const JPH::Vec3 normal = found.fraction > 0
                               ? found.body->jolt->GetWorldSpaceSurfaceNormal(found.triangle, point)
                               : -ray.mDirection.NormalizedOr(JPH::Vec3::sZero());
  return {found.body->entity, from_jolt(point), from_jolt(normal + JPH::Vec3::sZero()),
          found.fraction * static_cast<float>(length)};
}

bool is_clear(Search& search, JPH::Vec3Arg from, JPH::Vec3Arg to) {
  return from == to || search.along({from, to - from}, true).empty();
}

JPH::Vec3 middle_of(const World& world, Entity entity, std::string_view name) {
  if (world.serial_of(entity) == 0)
    throw std::invalid_argument(fmt::format("the {} is not valid", name));
  const Transform placed = world.world_transform(entity);
  if (const auto* character = world.get<CharacterController>(entity)) {
    const float half = static_cast<float>(character->height / 2) * std::abs(placed.scale.y);
    return checked_point({placed.position.x, placed.position.y + half, placed.position.z}, name);
  }
  const auto* collider = world.get<Collider>(entity);
  return checked_point(
      collider == nullptr ? placed.position : maths::transform_point(placed, collider->offset),
      name);
}

}  // namespace

RayOutcome ray_cast(const Context& context, Vec3 origin, Vec3 direction, double max_distance,
                    const Array<String>& layers, Entity ignore, bool triggers, Out<Entity> entity,
                    Out<Vec3> point, Out<Vec3> normal, Out<double> distance) {
  const JPH::RRayCast ray = checked_ray(origin, direction, max_distance);
  const std::span found = Search(context, layers, ignore, triggers).along(ray, true);
  if (found.empty()) return RayOutcome::missed;
  const RayHit hit = hit_of(ray, max_distance, found.front());
  entity = hit.entity;
  point = hit.point;
  normal = hit.normal;
  distance = hit.distance;
  return RayOutcome::hit;
}

Array<RayHit> ray_cast_all(const Context& context, Vec3 origin, Vec3 direction, double max_distance,
                           const Array<String>& layers, Entity ignore, bool triggers) {
  const JPH::RRayCast ray = checked_ray(origin, direction, max_distance);
  Search search(context, layers, ignore, triggers);
  Array<RayHit> hits;
  for (const Found& found : search.along(ray, false)) hits.push(hit_of(ray, max_distance, found));
  return hits;
}

bool has_line_of_sight(const Context& context, Vec3 from, Vec3 to, const Array<String>& layers,
                       Entity ignore) {
  Search search(context, layers, ignore, false);
  const JPH::Vec3 start = checked_point(from, "from");
  return is_clear(search, start, checked_point(to, "to"));
}

bool can_see(const Context& context, Entity target, Entity viewer, const Array<String>& layers) {
  Search search(context, layers, viewer, false, target);
  const JPH::Vec3 start = middle_of(context.world, viewer, "viewer");
  return is_clear(search, start, middle_of(context.world, target, "target"));
}

Array<Entity> overlap_sphere(const Context& context, Vec3 position, double radius,
                             const Array<String>& layers, Entity ignore, bool triggers) {
  if (!is_size(radius)) throw std::invalid_argument("radius must be from 0.001 to 100000");
  return Search(context, layers, ignore, triggers)
      .within<JPH::SphereShape>(checked_point(position, "position"), JPH::Quat::sIdentity(),
                                static_cast<float>(radius));
}

Array<Entity> overlap_box(const Context& context, Vec3 position, Vec3 size, Quat rotation,
                          const Array<String>& layers, Entity ignore, bool triggers) {
  if (!is_size(size)) throw std::invalid_argument("each part of size must be from 0.001 to 100000");
  if (!maths::is_finite({.rotation = rotation}))
    throw std::invalid_argument("the rotation holds a NaN or an infinity");
  return Search(context, layers, ignore, triggers)
      .within<JPH::BoxShape>(checked_point(position, "position"), to_jolt(rotation),
                             to_jolt(size) / 2, 0.0F);
}

}  // namespace magnetar::physics
