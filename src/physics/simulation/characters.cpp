#include "physics/simulation/characters.hpp"

#include <algorithm>
#include <ranges>

#include "magnetar/profile.hpp"
#include "physics/jolt/byte_stream.hpp"
#include "physics/jolt/filters.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

class Obstacles final : public JPH::BodyFilter {
 public:
  Obstacles(const Bodies& bodies, const Body& walker) : bodies_(bodies), walker_(walker) {}

  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override {
    return id.GetIndex() != walker_.slot && !bodies_.are_exempt(walker_, bodies_[id.GetIndex()]);
  }

 private:
  const Bodies& bodies_;
  const Body& walker_;
};

bool is_standing(const JPH::CharacterVirtual& character) {
  return character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

}  // namespace

Characters::Characters(JPH::PhysicsSystem& system, Bodies& bodies, const Contacts& contacts,
                       const Layers& layers)
    : system_(system), bodies_(bodies), contacts_(contacts), layers_(layers) {}

bool Characters::knows(const Body& body, const CharacterController& controller) const {
  return body.plan.is_character && all_.at(body.serial).controller == controller;
}

// Jolt keeps a character's padding clear all round its shape, and lifts the shape by as much. So
// the shape is made that much smaller and lower, and the padded one is as big as the body.
void Characters::build(const Body& body) {
  const float radius = body.plan.half_size.x;
  JPH::CharacterVirtualSettings settings;
  settings.mID = JPH::CharacterID(body.slot);
  settings.mCharacterPadding = std::min(settings.mCharacterPadding, radius / 4);
  settings.mShape = body.plan.make_shape(settings.mCharacterPadding);
  settings.mShapeOffset = {0, -settings.mCharacterPadding, 0};
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  Character& character = all_[body.serial] = {.slot = body.slot};
  character.jolt = new JPH::CharacterVirtual(&settings, to_jolt(body.placed.position),
                                             JPH::Quat::sIdentity(), &system_);
  character.jolt->SetListener(this);
}

void Characters::tune(const Body& body, const CharacterController& controller) {
  Character& character = all_.at(body.serial);
  if (character.controller != controller) bodies_.wake(body);
  character.controller = controller;
  // To Jolt, a limit near 0 means none.
  character.jolt->SetMaxSlopeAngle(std::max(static_cast<float>(controller.max_slope), 0.02F));
  character.jolt->SetMass(static_cast<float>(controller.mass));
  character.jolt->SetMaxStrength(static_cast<float>(controller.strength));
}

void Characters::teleport(const Body& body) {
  Character& character = all_.at(body.serial);
  character.jolt->SetPosition(to_jolt(body.placed.position));
  character.has_stale_contacts = true;
}

Vec3 Characters::position_of(const Body& body) const {
  return from_jolt(all_.at(body.serial).jolt->GetPosition());
}

// Jolt would have the lightest ball shove a character along.
void Characters::OnContactAdded(const JPH::CharacterVirtual*, const JPH::BodyID& other,
                                const JPH::SubShapeID&, JPH::RVec3Arg, JPH::Vec3Arg,
                                JPH::CharacterContactSettings& settings) {
  settings.mCanPushCharacter = !bodies_[other.GetIndex()].plan.is_dynamic();
}

void Characters::OnContactPersisted(const JPH::CharacterVirtual* character,
                                    const JPH::BodyID& other, const JPH::SubShapeID& part,
                                    JPH::RVec3Arg point, JPH::Vec3Arg normal,
                                    JPH::CharacterContactSettings& settings) {
  OnContactAdded(character, other, part, point, normal, settings);
}

float Characters::gravity_on(const Character& character) const {
  return system_.GetGravity().GetY() * static_cast<float>(character.controller.gravity_scale);
}

bool Characters::is_restless(const Character& character) const {
  const CharacterController& controller = character.controller;
  return controller.walk_velocity != Vec3() || controller.vertical_speed != 0 ||
         (!controller.is_on_ground && gravity_on(character) != 0);
}

bool Characters::is_disturbed(const Body& body) const {
  bool is_any_awake = body.jolt->IsActive();
  contacts_.each_collision_of(body,
                              [&](const Body& other) { is_any_awake |= other.jolt->IsActive(); });
  return is_any_awake;
}

bool Characters::is_busy() const {
  return std::ranges::any_of(all_ | std::views::values,
                             [&](const Character& character) { return is_restless(character); });
}

const Body& Characters::ground_of(const Character& character) const {
  return bodies_[character.jolt->GetGroundBodyID().GetIndex()];
}

// Jolt would do this if it were told of gravity, but in a way that never lets the ground sleep.
void Characters::weigh_on_ground(const Character& character) const {
  const Body& ground = ground_of(character);
  if (!ground.plan.is_dynamic() || !ground.jolt->IsActive()) return;
  ground.jolt->AddForce({0, character.jolt->GetMass() * gravity_on(character), 0},
                        character.jolt->GetGroundPosition());
}

// On the ground it feels no gravity, which would have it creep down slopes.
JPH::Vec3 Characters::choose_velocity(Character& character, float seconds) const {
  CharacterController& controller = character.controller;
  JPH::Vec3 velocity(controller.walk_velocity.x, 0, controller.walk_velocity.z);
  if (velocity.Length() > top_speed) velocity *= top_speed / velocity.Length();
  auto upwards = static_cast<float>(controller.vertical_speed);
  if (is_standing(*character.jolt)) {
    character.jolt->UpdateGroundVelocity();
    JPH::Vec3 ground = character.jolt->GetGroundVelocity();
    // Following its tremors would keep a crate from ever sleeping.
    if (ground.Length() < 0.01F && ground_of(character).plan.is_dynamic())
      ground = JPH::Vec3::sZero();
    if (upwards <= 0 && gravity_on(character) <= 0) {
      controller.vertical_speed = 0;
      return velocity + ground;
    }
    upwards += std::max(ground.GetY(), 0.0F);
  }
  upwards = std::clamp(upwards + gravity_on(character) * seconds, -top_speed, top_speed);
  controller.vertical_speed = upwards;
  return velocity + JPH::Vec3(0, upwards, 0);
}

void Characters::move(Character& character, float seconds, JPH::TempAllocator& memory) {
  Body& body = bodies_[character.slot];
  JPH::CharacterVirtual& jolt = *character.jolt;
  CharacterController& controller = character.controller;
  const LayerFilter layers(layers_.met_by(body.plan.layer), false);
  const Obstacles obstacles(bodies_, body);
  if (std::exchange(character.has_stale_contacts, false))
    jolt.RefreshContacts({}, layers, obstacles, {}, memory);

  const JPH::Vec3 start = jolt.GetPosition();
  const JPH::Vec3 wanted = choose_velocity(character, seconds);
  body.approach = std::exchange(character.last_wanted, from_jolt(wanted));
  const JPH::Vec3 step(0, static_cast<float>(controller.step_height), 0);
  const bool is_rising = controller.vertical_speed > 0;
  jolt.SetLinearVelocity(wanted);
  jolt.ExtendedUpdate(
      seconds, JPH::Vec3::sZero(),
      {.mStickToFloorStepDown = is_rising ? JPH::Vec3::sZero() : -step, .mWalkStairsStepUp = step},
      {}, layers, obstacles, {}, memory);
  // Rounding must not keep one that stands still awake.
  if (wanted == JPH::Vec3::sZero() && jolt.GetPosition().IsClose(start, 1e-8F))
    jolt.SetPosition(start);

  controller.velocity = from_jolt((jolt.GetPosition() - start) / seconds);
  controller.is_on_ground = is_standing(jolt) && !is_rising;
  controller.ground = Entity::none;
  controller.ground_normal = {};
  if (controller.is_on_ground) {
    controller.vertical_speed = 0;
    controller.ground = ground_of(character).entity;
    controller.ground_normal = from_jolt(jolt.GetGroundNormal());
    weigh_on_ground(character);
  }
  const auto is_ceiling = [](const JPH::CharacterVirtual::Contact& contact) {
    return contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F;
  };
  if (is_rising && std::ranges::any_of(jolt.GetActiveContacts(), is_ceiling))
    controller.vertical_speed = 0;
}

void Characters::step(World& world, float seconds, JPH::TempAllocator& memory,
                      std::vector<Slot>& moved) {
  if (all_.empty()) return;
  const ProfileScope scope("characters", "physics");
  for (Character& character : all_ | std::views::values) {
    const Body& body = bodies_[character.slot];
    if (!is_restless(character) && !is_disturbed(body)) continue;
    move(character, seconds, memory);
    *world.change<CharacterController>(body.entity) = character.controller;
    if (character.controller.velocity == Vec3()) continue;
    bodies_.wake(body);
    body.jolt->GetMotionProperties()->SetLinearVelocityClamped(
        (character.jolt->GetPosition() - body.jolt->GetPosition()) / seconds);
    moved.push_back(body.slot);
  }
}

void Characters::save(ByteStream& stream) const {
  for (const Character& character : all_ | std::views::values) {
    character.jolt->SaveState(stream);
    stream.Write(character.has_stale_contacts);
    stream.Write(character.last_wanted);
  }
}

void Characters::load(ByteStream& stream) {
  for (Character& character : all_ | std::views::values) {
    character.jolt->RestoreState(stream);
    stream.Read(character.has_stale_contacts);
    stream.Read(character.last_wanted);
  }
}

}  // namespace magnetar::physics
