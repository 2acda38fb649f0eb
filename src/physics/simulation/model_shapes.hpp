#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "magnetar/world.hpp"
#include "physics/collider.hpp"

namespace magnetar::physics {

// A model's triangles or hull, at a scale of 1.
struct ModelShape {
  JPH::RefConst<JPH::Shape> jolt;
  std::uint64_t digest = 0;  // of the triangles

  bool operator==(const ModelShape&) const = default;
};

// Whether its shape takes a model, and it has yet to be given one or that has been freed.
bool lacks_model(const World& world, const Collider& collider);

// Makes each once, for all colliders that have it, and again when its model changes.
class ModelShapes {
 public:
  using Found = std::expected<ModelShape, std::string>;

  explicit ModelShapes(World& world);
  ModelShapes(const ModelShapes&) = delete;
  ModelShapes& operator=(const ModelShapes&) = delete;

  // For one that does not lack its model. It waits for that, so that no game depends on how fast
  // files load.
  Found find(const Collider& collider);

 private:
  void forget(AssetId model);

  World& world_;
  std::map<std::pair<AssetId, ColliderShape>, Found> shapes_;
  std::shared_ptr<std::function<void(AssetId)>> watcher_;
};

}  // namespace magnetar::physics
