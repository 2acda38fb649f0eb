#include "physics/simulation/bodies.hpp"

#include <algorithm>

#include "physics/jolt/byte_stream.hpp"
#include "physics/jolt/filters.hpp"

namespace magnetar::physics {

Bodies::Bodies(JPH::PhysicsSystem& system, const World& world, std::size_t capacity)
    : system_(system),
      interface_(system.GetBodyInterfaceNoLock()),
      world_(world),
      capacity_(capacity) {
  SetEmbedded();
}

// Jolt's bodies outlive this, which is their filter.
Bodies::~Bodies() {
  for (const Body& body : all_) {
    if (body.jolt != nullptr) body.jolt->GetCollisionGroup().SetGroupFilter(nullptr);
  }
}

std::span<const JPH::BodyID> Bodies::awake() const {
  return {system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
          system_.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
}

Body* Bodies::claim(Entity entity) {
  if (empty_.empty()) {
    if (all_.size() == capacity_) return nullptr;
    const auto slot = static_cast<Slot>(all_.size());
    all_.push_back({.slot = slot});
    empty_.push(slot);
  }
  Body& body = all_[empty_.top()];
  empty_.pop();
  assign(body, entity);
  return &body;
}

void Bodies::assign(Body& body, Entity entity) {
  const auto number = static_cast<std::uint32_t>(entity);
  if (number >= slots_.size()) slots_.resize(number + 1);
  slots_[number] = body.slot;
  body.entity = entity;
  body.serial = world_.serial_of(entity);
}

void Bodies::build(Body& body) {
  destroy(body);
  const JPH::BodyID id(body.slot, body.sequence);
  body.jolt = interface_.CreateBodyWithID(id, body.plan.settings(body.placed));
  body.is_heading = false;
  choose_filter(body);
  arriving_.push_back(id);
}

void Bodies::destroy(Body& body) {
  if (body.jolt == nullptr) return;
  const JPH::BodyID id = std::exchange(body.jolt, nullptr)->GetID();
  interface_.RemoveBody(id);
  interface_.DestroyBody(id);
  ++body.sequence;
  has_removed_ = true;
}

void Bodies::remove(Body& body) {
  destroy(body);
  body = {.slot = body.slot, .sequence = body.sequence};
  empty_.push(body.slot);
}

void Bodies::teleport(Body& body) {
  interface_.SetPositionAndRotation(
      body.jolt->GetID(), to_jolt(body.placed.position),
      body.plan.is_character ? JPH::Quat::sIdentity() : to_jolt(body.placed.rotation),
      JPH::EActivation::Activate);
  body.is_heading = false;
  ++churn_;
}

// Jolt frees its broad phase's nodes only in a step, and aborts if it runs out. There is no step
// while the game is paused or all is asleep.
bool Bodies::finish_changes() {
  const auto count = static_cast<int>(arriving_.size());
  if (count != 0) {
    interface_.AddBodiesFinalize(arriving_.data(), count,
                                 interface_.AddBodiesPrepare(arriving_.data(), count),
                                 JPH::EActivation::Activate);
    churn_ += arriving_.size();
    arriving_.clear();
  }
  if (churn_ > 256 + all_.size() / 4) {
    system_.OptimizeBroadPhase();
    churn_ = 0;
  }
  return std::exchange(has_removed_, false) || count != 0;
}

void Bodies::wake(const Body& body) {
  if (body.jolt != nullptr && !body.jolt->IsStatic() && body.jolt->IsInBroadPhase())
    interface_.ActivateBody(body.jolt->GetID());
}

// The broad phase's bounds are loose, by an amount that depends on its past.
void Bodies::wake_around(const Body& body) {
  struct Waker final : JPH::CollideShapeBodyCollector {
    Waker(Bodies& table, const Body& around) : bodies(table), middle(around) {
      bounds.ExpandBy(JPH::Vec3::sReplicate(0.05F));
    }
    void AddHit(const JPH::BodyID& id) override {
      const Body& other = bodies[id.GetIndex()];
      if (bounds.Overlaps(other.jolt->GetWorldSpaceBounds()) && !bodies.are_exempt(middle, other))
        bodies.wake(other);
    }
    Bodies& bodies;
    const Body& middle;
    JPH::AABox bounds = middle.jolt->GetWorldSpaceBounds();
  } waker(*this, body);
  system_.GetBroadPhaseQuery().CollideAABox(
      waker.bounds, waker, JPH::SpecifiedBroadPhaseLayerFilter(movable_tree),
      system_.GetDefaultLayerFilter(body.jolt->GetObjectLayer()));
}

void Bodies::put_to_sleep(const Body& body) { interface_.DeactivateBody(body.jolt->GetID()); }

void Bodies::tie(Body& body, Body::Partner partner) {
  body.partners.push_back(partner);
  choose_filter(body);
}

void Bodies::untie(Body& body, Body::Partner partner) {
  const auto found = std::ranges::find(body.partners, partner);
  if (found != body.partners.end()) body.partners.erase(found);
  choose_filter(body);
}

// Two plain dynamic bodies always meet, so Jolt need not ask about them.
void Bodies::choose_filter(const Body& body) const {
  const bool may_be_exempt = !body.plan.is_dynamic() || !body.partners.empty();
  body.jolt->SetCollisionGroup(JPH::CollisionGroup(may_be_exempt ? this : nullptr, body.slot, 0));
}

// On workers too. Nothing changes the world during a step.
bool Bodies::CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const {
  return !are_exempt(all_[a.GetGroupID()], all_[b.GetGroupID()]);
}

bool Bodies::are_exempt(const Body& a, const Body& b) const {
  const bool is_a_freer = a.partners.size() <= b.partners.size();
  return std::ranges::contains((is_a_freer ? a : b).partners,
                               Body::Partner{(is_a_freer ? b : a).entity, false}) ||
         carries(a, b) || carries(b, a);
}

bool Bodies::carries(const Body& carrier, const Body& carried) const {
  if (carrier.plan.motion == BodyMotion::static_ || carried.plan.is_free()) return false;
  Entity above = world_.parent_of(carried.entity);
  while (above != Entity::none && above != carrier.entity) above = world_.parent_of(above);
  return above != Entity::none;
}

void Bodies::save_slots(ByteStream& stream) const {
  stream.Write(static_cast<Slot>(all_.size()));
  for (const Body& body : all_) {
    stream.Write(body.entity);
    stream.Write(body.sequence);
  }
}

bool Bodies::load_slots(ByteStream& stream) {
  const auto count = stream.take<Slot>();
  if (count > capacity_) return false;
  for (Slot slot = 0; slot < count; ++slot) {
    const auto entity = stream.take<Entity>();
    Body& body = all_.emplace_back(Body{.slot = slot, .sequence = stream.take<std::uint8_t>()});
    if (entity == Entity::none) {
      empty_.push(slot);
    } else if (world_.serial_of(entity) == 0 || find(entity) != nullptr) {
      return false;
    } else {
      assign(body, entity);
    }
  }
  return !stream.IsFailed();
}

}  // namespace magnetar::physics
