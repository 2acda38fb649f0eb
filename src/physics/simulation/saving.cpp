// A game can go on from its components, the pairs that touch, and the poses in which bodies were
// joined. To go on exactly, it also needs the cache: ids, sleep timers, and the solver's impulses.

#include <fmt/format.h>

#include "core/sha256.hpp"
#include "physics/jolt/byte_stream.hpp"
#include "physics/simulation/sealed_cache.hpp"
#include "physics/simulation/simulation.hpp"

namespace magnetar::physics {
namespace {

// Raise the first number whenever the cache's bytes come to mean something else.
std::string cache_version() {
  return fmt::format("1, Jolt {}.{}.{}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
}

template <class T>
void write_unless_empty(SubsystemState& state, std::string_view name, const Array<T>& items) {
  if (!items.empty()) state.write(name, items);
}

template <class T>
Array<T> read_or_empty(const SubsystemState& state, std::string_view name) {
  return state.read<Array<T>>(name).value_or(Array<T>());
}

}  // namespace

void Simulation::save(SubsystemState& state) const {
  write_unless_empty(state, "touching", contacts.touching());
  write_unless_empty(state, "parted", contacts.parted());
  write_unless_empty(state, "joined", joints.poses());
  if (!state.is_for_hash() && !bodies.all().empty())
    write_cache(state, cache_version(), make_cache());
}

bool Simulation::is_saved_in(const SubsystemState& state) {
  return state.read<String>("cache_version") || state.read<Array<JoinedPose>>("joined") ||
         state.read<Array<TouchingPair>>("touching") || state.read<Array<TouchingPair>>("parted");
}

// Of all that the cache would overrule, so that it is dropped if a save has been edited.
std::string Simulation::fingerprint() const {
  ByteStream stream;
  // A mirror may hold the other zero than its component does.
  const auto write = [&](Vec3 vector) { stream.Write(to_jolt(vector) + JPH::Vec3::sZero()); };
  for (const Body& body : bodies.all()) {
    stream.Write(body.entity);
    if (body.entity == Entity::none) continue;
    const BodyPlan& plan = body.plan;
    const Quat rotation = body.placed.rotation;
    for (const Vec3 vector : {body.placed.position, Vec3{rotation.x, rotation.y, rotation.z},
                              Vec3{rotation.w, plan.mass}, plan.half_size, plan.centre}) {
      write(vector);
    }
    stream.Write(plan.motion);
    stream.Write(plan.shape);
    if (plan.model.jolt != nullptr) {
      stream.Write(plan.model.digest);
      write(plan.scale);
    }
    stream.Write(plan.freedoms);
    stream.Write(plan.is_character);
    stream.Write(plan.can_sleep);
    stream.Write(body.jolt->GetObjectLayer());
    if (!body.rigid) continue;
    write(body.rigid->velocity);
    write(body.rigid->angular_velocity);
  }
  joints.describe(stream);
  return sha256(stream.bytes());
}

// Jolt would save constraints by their places in its list, which a load does not repeat.
std::string Simulation::make_cache() const {
  using enum JPH::EStateRecorderState;
  ByteStream stream;
  bodies.save_slots(stream);
  stream.Write(fingerprint());
  system.SaveState(stream, Global | Bodies | Contacts);
  for (const Body& body : bodies.all()) {
    stream.Write(body.is_heading);
    stream.Write(body.approach);
  }
  characters.save(stream);
  joints.save(stream);
  return stream.bytes();
}

bool Simulation::restore(ByteStream& cache) {
  if (cache.take<std::string>() != fingerprint() || !system.RestoreState(cache)) return false;
  system.SetGravity(to_jolt(settings_.gravity));
  for (Slot slot = 0; slot < bodies.all().size(); ++slot) {
    cache.Read(bodies[slot].is_heading);
    cache.Read(bodies[slot].approach);
  }
  characters.load(cache);
  joints.load(cache);
  return !cache.IsFailed();
}

bool Simulation::load(const SubsystemState& state, bool with_cache) {
  ByteStream cache(with_cache ? read_cache(state, cache_version()).value_or("") : "");
  if (with_cache) {
    if (!bodies.load_slots(cache)) return false;
    for (const Body& body : bodies.all()) {
      if (body.entity != Entity::none) note(body.entity);
    }
  } else {
    for (const Entity entity : world_.entities_with<Collider>()) note(entity);
    for (const Entity entity : world_.entities_with<RigidBody>()) note(entity);
    for (const Entity entity : world_.entities_with<CharacterController>()) note(entity);
  }
  joints.load(read_or_empty<JoinedPose>(state, "joined"));
  apply_changes();
  contacts.load(read_or_empty<TouchingPair>(state, "touching"),
                read_or_empty<TouchingPair>(state, "parted"));
  return !with_cache || restore(cache);
}

}  // namespace magnetar::physics
