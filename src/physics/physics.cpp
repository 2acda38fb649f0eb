// The subsystem, and the way from each component to it.

#include "physics/physics.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/named_values.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/profile.hpp"
#include "physics/jolt/jobs.hpp"
#include "physics/simulation/simulation.hpp"

namespace magnetar::physics {
namespace {

// What a step wrote comes back here, so the usual case is that nothing differs from the mirror.
template <class IsKnown>
void note_unless_known(const Sync& sync, IsKnown is_known) {
  auto* physics = sync.subsystem<Physics>();
  if (physics == nullptr) return;
  Simulation& simulation = physics->simulate();
  const Body* body = simulation.bodies.find(sync.entity);
  if (body == nullptr || body->placed != sync.transform ||
      !(sync.only_moved || is_known(simulation, *body))) {
    simulation.note(sync.entity);
  }
}

void note_body(const Sync& sync) {
  if (auto* physics = sync.subsystem<Physics>()) physics->simulate().note(sync.entity);
}

void note_joint(const Sync& sync) {
  if (auto* physics = sync.subsystem<Physics>()) physics->simulate().joints.note(sync.entity);
}

}  // namespace

Physics::Physics() = default;
Physics::~Physics() = default;

void Physics::init(EngineContext& context, World& world) {
  context_ = &context;
  world_ = &world;
  layers_ = std::make_unique<Layers>(Layers::from(context.settings<PhysicsSettings>()).value());
}

Simulation& Physics::begin_simulation() {
  const ProfileScope scope("start Jolt", "physics");
  start_jolt();
  if (jobs_ == nullptr) jobs_ = std::make_unique<Jobs>(*context_);
  simulation_.reset();
  simulation_ = std::make_unique<Simulation>(*world_, context_->settings<PhysicsSettings>(),
                                             *layers_, *jobs_);
  return *simulation_;
}

void Physics::tick(World&) {
  if (simulation_ != nullptr) simulation_->tick();
}

void Physics::after_sync(World&) {
  if (simulation_ != nullptr) simulation_->apply_changes();
}

bool Physics::is_busy() const { return simulation_ != nullptr && simulation_->is_busy(); }

void Physics::save(SubsystemState& state) const {
  if (simulation_ != nullptr) simulation_->save(state);
}

// With nothing saved, the sync pass that follows brings in whatever bodies there are.
void Physics::load(World& world, const SubsystemState& state) {
  simulation_.reset();
  postponed_.reset();
  if (!Simulation::is_saved_in(state)) return;
  const auto has_model = [&](Entity entity) {
    return world.get<Collider>(entity)->has_model_shape();
  };
  if (std::ranges::none_of(world.entities_with<Collider>(), has_model)) return resume(state);
  // The meshes that the game had made may be loaded after this.
  const auto& saved = static_cast<const NamedValues&>(state);
  postponed_ = std::make_unique<NamedValues>(saved.types);
  postponed_->values = saved.values;
}

Simulation& Physics::begin_or_resume() {
  if (postponed_ == nullptr) return begin_simulation();
  resume(*std::exchange(postponed_, nullptr));
  return *simulation_;
}

void Physics::resume(const SubsystemState& state) {
  if (!begin_simulation().load(state, true)) std::ignore = begin_simulation().load(state, false);
}

void Collider::push(const Sync& sync) const {
  note_unless_known(sync, [](const Simulation&, const Body&) { return false; });
}

void RigidBody::push(const Sync& sync) const {
  note_unless_known(sync, [&](const Simulation&, const Body& body) { return body.rigid == *this; });
}

void CharacterController::push(const Sync& sync) const {
  note_unless_known(sync, [&](const Simulation& simulation, const Body& body) {
    return simulation.characters.knows(body, *this);
  });
}

void Collider::withdraw(const Sync& sync) const { note_body(sync); }
void RigidBody::withdraw(const Sync& sync) const { note_body(sync); }
void CharacterController::withdraw(const Sync& sync) const { note_body(sync); }
void FixedConstraint::note(const Sync& sync) const { note_joint(sync); }
void HingeConstraint::note(const Sync& sync) const { note_joint(sync); }
void DistanceConstraint::note(const Sync& sync) const { note_joint(sync); }

bool is_body_awake(const Context& context, Entity target) {
  const Simulation* simulation = context.world.require<Physics>().simulation();
  const Body* body = simulation == nullptr ? nullptr : simulation->bodies.find(target);
  return body != nullptr && body->jolt->IsActive();
}

double hinge_angle(const Context& context, Entity target) {
  if (context.world.get<HingeConstraint>(target) == nullptr)
    throw std::invalid_argument("the target has no HingeConstraint");
  const Simulation* simulation = context.world.require<Physics>().simulation();
  return simulation == nullptr ? 0 : simulation->joints.hinge_angle(target);
}

}  // namespace magnetar::physics
