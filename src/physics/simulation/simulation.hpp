#pragma once

// Mirrors the world's bodies in Jolt. The components are the truth: a sync pass only notes which
// entities differ from their mirrors, and `apply_changes` then reads each whole, oldest first.

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <string>
#include <vector>

#include "magnetar/subsystem.hpp"
#include "physics/jolt/filters.hpp"
#include "physics/simulation/bodies.hpp"
#include "physics/simulation/characters.hpp"
#include "physics/simulation/contacts.hpp"
#include "physics/simulation/joints.hpp"

namespace magnetar::physics {

class Simulation {
 public:
  Simulation(World& world, const PhysicsSettings& settings, const Layers& layers,
             JPH::JobSystem& jobs);

  // In changes.cpp.
  void note(Entity entity) { noted_.emplace_back(0, entity); }
  void apply_changes();

  // In simulation.cpp.
  void tick();
  [[nodiscard]] bool is_busy() const;

  // In saving.cpp. Loading is for a new simulation, which after false must be thrown away.
  void save(SubsystemState& state) const;
  static bool is_saved_in(const SubsystemState& state);
  [[nodiscard]] bool load(const SubsystemState& state, bool with_cache);

  ModelShapes& models() { return models_; }

  JPH::PhysicsSystem system;
  Bodies bodies;
  Contacts contacts;
  Characters characters;
  Joints joints;

 private:
  void refresh(Entity entity);
  void rebuild(Body& body, const BodyPlan& plan);
  void remove(Body& body);
  void move(Body& body, const Transform& placed);
  void tune(Body& body, const BodyParts& parts, bool is_new);
  void wake_neighbours(const Body& body);

  void step();
  void drive(Body& body, float seconds);
  void settle(Body& body);
  void report(JPH::EPhysicsUpdateError errors);

  // In write_back.cpp.
  void write_back();
  void keep_descendants_in_place(Entity top);
  void write_place(Body& body, Entity parent);

  [[nodiscard]] std::string fingerprint() const;
  [[nodiscard]] std::string make_cache() const;
  bool restore(ByteStream& cache);

  World& world_;
  const PhysicsSettings& settings_;
  const Layers& layers_;
  JPH::JobSystem& jobs_;
  LayerRules rules_;
  ModelShapes models_{world_};
  JPH::TempAllocatorImplWithMallocFallback memory_;
  std::vector<std::pair<std::uint64_t, Entity>> noted_;  // with room for the serial to sort by
  std::vector<Slot> were_awake_, stepped_, moved_;
  std::vector<std::pair<std::size_t, Slot>> nested_;  // with the depth to sort by
};

}  // namespace magnetar::physics
