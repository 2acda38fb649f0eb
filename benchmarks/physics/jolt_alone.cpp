#include "jolt_alone.hpp"

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <stdexcept>

#include "mixer.hpp"
#include "physics/jolt/filters.hpp"
#include "physics/simulation/body_plan.hpp"

namespace magnetar::measure {

using namespace physics;

struct JoltAlone::Parts {
  explicit Parts(int workers) : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, workers) {}

  PhysicsSettings settings;
  Layers layers = Layers::from(settings).value();
  LayerRules rules{layers};
  JPH::TempAllocatorImpl memory{64 << 20};
  JPH::JobSystemThreadPool jobs;
  JPH::PhysicsSystem system;
  JPH::BodyID last;
};

JoltAlone::JoltAlone(std::size_t workers) {
  start_jolt();
  parts_ = std::make_unique<Parts>(static_cast<int>(workers));
  auto& [settings, layers, rules, memory, jobs, system, last] = *parts_;
  system.Init(static_cast<JPH::uint>(settings.max_bodies), 0,
              static_cast<JPH::uint>(settings.max_body_pairs),
              static_cast<JPH::uint>(settings.max_contacts), rules, rules, rules);
  JPH::BodyInterface& bodies = system.GetBodyInterface();
  for (JPH::uint32 index = 0; const Piece& piece : mixer()) {
    const BodyParts parts{.collider = &piece.collider,
                          .rigid = piece.rigid ? &*piece.rigid : nullptr,
                          .placed = {piece.position}};
    JPH::BodyCreationSettings made =
        BodyPlan::from(parts, layers, nullptr).value().settings(parts.placed);
    made.mFriction = static_cast<float>(piece.collider.friction);
    made.mRestitution = static_cast<float>(piece.collider.bounciness);
    if (piece.rigid) made.mAngularVelocity = to_jolt(piece.rigid->angular_velocity);
    last = bodies.CreateBodyWithID(JPH::BodyID(index++), made)->GetID();
    bodies.AddBody(last, JPH::EActivation::Activate);
  }
  system.OptimizeBroadPhase();
}

JoltAlone::~JoltAlone() = default;

void JoltAlone::tick() {
  if (parts_->system.Update(1.0F / 60, 1, &parts_->memory, &parts_->jobs) !=
      JPH::EPhysicsUpdateError::None) {
    throw std::runtime_error("Jolt ran out of room");
  }
}

Vec3 JoltAlone::last_position() const {
  return from_jolt(parts_->system.GetBodyInterface().GetPosition(parts_->last));
}

}  // namespace magnetar::measure
