#pragma once

// Jolt's object layer is the project's layer, with flags for the kind of body above it.

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

#include "physics/simulation/layers.hpp"

namespace magnetar::physics {

inline constexpr JPH::ObjectLayer layer_bits = Layers::most - 1;
inline constexpr JPH::ObjectLayer movable_flag = Layers::most;
inline constexpr JPH::ObjectLayer trigger_flag = movable_flag << 1;
inline constexpr JPH::ObjectLayer shapeless_flag = movable_flag << 2;

// Static bodies have a tree of their own, so that it is seldom rebuilt.
inline constexpr JPH::BroadPhaseLayer static_tree{0};
inline constexpr JPH::BroadPhaseLayer movable_tree{1};

class LayerRules final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
 public:
  explicit LayerRules(const Layers& layers) : layers_(layers) {}

  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return (layer & movable_flag) != 0 ? movable_tree : static_tree;
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer) const override {
    return (layer & shapeless_flag) == 0;
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    if ((((a | b) & shapeless_flag) | (a & b & trigger_flag)) != 0) return false;
    return (layers_.met_by(a & layer_bits) >> (b & layer_bits) & 1) != 0;
  }

 private:
  const Layers& layers_;
};

// What a query or a character looks for.
class LayerFilter final : public JPH::ObjectLayerFilter {
 public:
  LayerFilter(Layers::Mask mask, bool with_triggers)
      : mask_(mask), refused_(with_triggers ? shapeless_flag : shapeless_flag | trigger_flag) {}

  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
    return (layer & refused_) == 0 && (mask_ >> (layer & layer_bits) & 1) != 0;
  }

 private:
  Layers::Mask mask_;
  JPH::ObjectLayer refused_;
};

}  // namespace magnetar::physics
