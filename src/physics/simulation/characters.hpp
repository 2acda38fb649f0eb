#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

#include <map>

#include "physics/simulation/bodies.hpp"
#include "physics/simulation/contacts.hpp"

namespace magnetar::physics {

// Each character finds its way with Jolt's virtual character, which nothing else can see. Its
// kinematic body follows, and is what other bodies, triggers and rays meet.
class Characters final : private JPH::CharacterContactListener {
 public:
  Characters(JPH::PhysicsSystem& system, Bodies& bodies, const Contacts& contacts,
             const Layers& layers);

  [[nodiscard]] bool knows(const Body& body, const CharacterController& controller) const;
  void build(const Body& body);
  void tune(const Body& body, const CharacterController& controller);
  void teleport(const Body& body);
  void remove(const Body& body) { all_.erase(body.serial); }

  // Oldest first. Writes their controllers, and adds those that have moved to `moved`.
  void step(World& world, float seconds, JPH::TempAllocator& memory, std::vector<Slot>& moved);
  [[nodiscard]] Vec3 position_of(const Body& body) const;
  [[nodiscard]] bool is_busy() const;

  void save(ByteStream& stream) const;
  void load(ByteStream& stream);

 private:
  struct Character {
    Slot slot = 0;
    JPH::Ref<JPH::CharacterVirtual> jolt;
    CharacterController controller;
    bool has_stale_contacts = true;
    Vec3 last_wanted;
  };

  void OnContactAdded(const JPH::CharacterVirtual* character, const JPH::BodyID& other,
                      const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                      JPH::CharacterContactSettings& settings) override;
  void OnContactPersisted(const JPH::CharacterVirtual* character, const JPH::BodyID& other,
                          const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                          JPH::CharacterContactSettings& settings) override;

  [[nodiscard]] float gravity_on(const Character& character) const;
  [[nodiscard]] bool is_restless(const Character& character) const;
  [[nodiscard]] bool is_disturbed(const Body& body) const;
  // Only for one that stands.
  [[nodiscard]] const Body& ground_of(const Character& character) const;
  void weigh_on_ground(const Character& character) const;
  JPH::Vec3 choose_velocity(Character& character, float seconds) const;
  void move(Character& character, float seconds, JPH::TempAllocator& memory);

  JPH::PhysicsSystem& system_;
  Bodies& bodies_;
  const Contacts& contacts_;
  const Layers& layers_;
  std::map<std::uint64_t, Character> all_;  // by serial
};

}  // namespace magnetar::physics
