#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "physics/simulation/body_plan.hpp"
#include "physics/simulation/touches.hpp"

namespace magnetar::physics {

class ByteStream;

// An entity's body, and what it was last told or has last written. Whatever differs from that in a
// sync pass is the game's doing.
struct Body {
  // One that a constraint ties this to.
  struct Partner {
    Entity entity;
    bool collides;
    bool operator==(const Partner&) const = default;
  };

  Entity entity = Entity::none;
  std::uint64_t serial = 0;
  JPH::Body* jolt = nullptr;
  Slot slot = 0;
  // Goes up whenever a body is made in this slot, so that Jolt's cached contacts no longer fit.
  std::uint8_t sequence = 0;
  // It is kinematic, and goes to `placed` in the next step.
  bool is_heading = false;
  Transform placed;
  std::optional<RigidBody> rigid;
  BodyPlan plan;
  // A character's velocity before it was stopped, which is a step before Jolt finds the contact.
  Vec3 approach;
  std::vector<Partner> partners;
};

// Jolt's bodies, by entity and by slot. Results depend on their ids, so those are given out here,
// in a way that a saved game can repeat.
class Bodies final : private JPH::GroupFilter {
 public:
  Bodies(JPH::PhysicsSystem& system, const World& world, std::size_t capacity);
  ~Bodies() override;

  [[nodiscard]] const Body* find(Entity entity) const {
    const auto number = static_cast<std::uint32_t>(entity);
    if (number >= slots_.size() || entity == Entity::none) return nullptr;
    const Body& body = all_[slots_[number]];
    return body.entity == entity ? &body : nullptr;
  }
  Body* find(Entity entity) { return const_cast<Body*>(std::as_const(*this).find(entity)); }
  Body& operator[](Slot slot) { return all_[slot]; }
  const Body& operator[](Slot slot) const { return all_[slot]; }
  // With the empty slots, which have no entity.
  [[nodiscard]] std::span<const Body> all() const { return all_; }
  // In no repeatable order, and good until one wakes or falls asleep.
  [[nodiscard]] std::span<const JPH::BodyID> awake() const;

  // Gives the entity the lowest empty slot, or null if there is none. Others may move in memory.
  Body* claim(Entity entity);
  // Makes Jolt's body, in place of any before it. It is not in the world until `finish_changes`.
  void build(Body& body);
  void remove(Body& body);
  void teleport(Body& body);
  // Gives whether any was built or removed.
  bool finish_changes();
  void note_step() { churn_ = 0; }

  void wake(const Body& body);
  void wake_around(const Body& body);
  void put_to_sleep(const Body& body);

  void tie(Body& body, Body::Partner partner);
  void untie(Body& body, Body::Partner partner);
  // Whether a constraint or the hierarchy keeps them from meeting.
  [[nodiscard]] bool are_exempt(const Body& a, const Body& b) const;

  void save_slots(ByteStream& stream) const;
  // Claims the saved slots, or gives false if they do not fit.
  bool load_slots(ByteStream& stream);

 private:
  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a,
                                const JPH::CollisionGroup& b) const override;
  [[nodiscard]] bool carries(const Body& carrier, const Body& carried) const;
  void choose_filter(const Body& body) const;
  void assign(Body& body, Entity entity);
  void destroy(Body& body);

  JPH::PhysicsSystem& system_;
  JPH::BodyInterface& interface_;
  const World& world_;
  std::size_t capacity_;
  std::vector<Body> all_;
  std::vector<Slot> slots_;  // by the entity's number
  std::priority_queue<Slot, std::vector<Slot>, std::greater<>> empty_;
  std::vector<JPH::BodyID> arriving_;
  bool has_removed_ = false;
  std::size_t churn_ = 0;  // changes to the broad phase since a step last tidied it
};

}  // namespace magnetar::physics
