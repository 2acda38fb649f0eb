#include "physics/simulation/model_shapes.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <fmt/format.h>

#include <algorithm>

#include "assets/assets.hpp"
#include "frame/pose.hpp"
#include "magnetar/profile.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

JPH::Vec3 posed(Vec3 point, const frame::Influence& influence,
                std::span<const frame::Affine> joints) {
  JPH::Vec3 sum = JPH::Vec3::sZero();
  for (std::size_t i = 0; i < influence.joints.size(); ++i) {
    const auto along = [&](Vec4 row) {
      return row.x * point.x + row.y * point.y + row.z * point.z + row.w;
    };
    const auto& [x, y, z] = joints[influence.joints[i]].rows;
    sum += JPH::Vec3(along(x), along(y), along(z)) * influence.weights[i];
  }
  return sum;
}

// Three for each triangle. A rest pose takes nothing but sums and products, so it is repeatable.
JPH::Array<JPH::Float3> corners_at_rest(const frame::Model& model) {
  frame::Poser poser;
  const std::span<const frame::Affine> joints = poser.joints(model, {});
  JPH::Array<JPH::Float3> corners;
  for (const frame::Model::Part& part : model.parts) {
    const frame::Mesh& mesh = *part.mesh;
    for (const std::uint32_t index : mesh.indices) {
      const Vec3 point = mesh.vertices[index].position;
      (mesh.influences.empty() ? to_jolt(point) : posed(point, mesh.influences[index], joints))
          .StoreFloat3(&corners.emplace_back());
    }
  }
  return corners;
}

JPH::Shape::ShapeResult triangles_of(const JPH::Array<JPH::Float3>& corners) {
  JPH::TriangleList triangles;
  triangles.reserve(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    triangles.emplace_back(corners[i], corners[i + 1], corners[i + 2]);
  }
  return JPH::MeshShapeSettings(triangles).Create();
}

JPH::Shape::ShapeResult hull_of(JPH::Array<JPH::Float3> corners) {
  std::ranges::sort(corners, {}, [](JPH::Float3 at) { return std::tuple(at.x, at.y, at.z); });
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  JPH::ConvexHullShapeSettings settings;
  JPH::AABox bounds;
  for (const JPH::Float3& corner : corners)
    bounds.Encapsulate(settings.mPoints.emplace_back(corner));
  // Jolt's own margins are in metres, but a model may be of any size until it is scaled.
  settings.mMaxConvexRadius =
      std::min(JPH::cDefaultConvexRadius, bounds.GetSize().ReduceMin() / 50);
  settings.mHullTolerance = bounds.GetSize().ReduceMax() / 1000;
  return settings.Create();
}

ModelShapes::Found shape_of(const frame::Model& model, ColliderShape kind) {
  const ProfileScope scope("model shape", "physics");
  const JPH::Array<JPH::Float3> corners = corners_at_rest(model);
  const auto is_near = [](JPH::Float3 at) { return is_within({at.x, at.y, at.z}, largest_size); };
  if (!std::ranges::all_of(corners, is_near)) {
    return std::unexpected("reaches more than 100000 metres from its origin");
  }
  const auto made = kind == ColliderShape::mesh ? triangles_of(corners) : hull_of(corners);
  if (made.HasError()) {
    return std::unexpected(fmt::format("is too small or too thin for a shape ({})",
                                       std::string_view(made.GetError())));
  }
  return ModelShape{made.Get().GetPtr(),
                    detail::hash_bytes(reinterpret_cast<const char*>(corners.data()),
                                       corners.size() * sizeof(JPH::Float3))};
}

}  // namespace

bool lacks_model(const World& world, const Collider& collider) {
  if (!collider.has_model_shape()) return false;
  auto* assets = world.subsystem<assets::Assets>();
  return assets == nullptr ? collider.model.id == AssetId::none
                           : assets->await_model(collider.model) == nullptr;
}

ModelShapes::ModelShapes(World& world)
    : world_(world),
      watcher_(std::make_shared<std::function<void(AssetId)>>(
          std::bind_front(&ModelShapes::forget, this))) {}

ModelShapes::Found ModelShapes::find(const Collider& collider) {
  const std::pair key{collider.model.id, collider.shape};
  if (const auto known = shapes_.find(key); known != shapes_.end()) return known->second;
  auto* assets = world_.subsystem<assets::Assets>();
  if (assets == nullptr) {
    return std::unexpected(
        "a Mesh or ConvexHull needs the subsystem 'assets', which is not running");
  }
  assets->watch_meshes(watcher_);
  const std::shared_ptr<const frame::Model> model = assets->await_model(collider.model);
  return shapes_[key] = shape_of(*model, collider.shape).transform_error([&](const auto& fault) {
    return fmt::format("its Collider's model '{}' {}", asset_name(collider.model.id), fault);
  });
}

// The next sync pass builds their bodies again.
void ModelShapes::forget(AssetId model) {
  if (shapes_.erase({model, ColliderShape::mesh}) +
          shapes_.erase({model, ColliderShape::convex_hull}) ==
      0) {
    return;
  }
  for (const Entity entity : world_.entities_with<Collider>()) {
    if (world_.get<Collider>(entity)->model.id == model) world_.change<Collider>(entity);
  }
}

}  // namespace magnetar::physics
