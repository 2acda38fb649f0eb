#include "physics/simulation/contacts.hpp"

#include <algorithm>

#include "magnetar/profile.hpp"
#include "physics/collision_events.hpp"

namespace magnetar::physics {
namespace {

Vec3 vector_of(const JPH::Float3& parts) { return {parts.x, parts.y, parts.z}; }

// Adding to zero never gives a negative zero.
Vec3 normal_for(const Contact& contact, bool is_a) {
  const float sign = is_a ? -1 : 1;
  return {0 + sign * contact.normal.x, 0 + sign * contact.normal.y, 0 + sign * contact.normal.z};
}

}  // namespace

Contacts::Contacts(const Bodies& bodies, World& world, std::size_t capacity)
    : bodies_(bodies),
      world_(world),
      capacity_(capacity),
      found_(std::make_unique_for_overwrite<Contact[]>(capacity)) {}

void Contacts::begin_step() { is_stay_heard_ = world_.is_heard(on_collision_stay); }

// A pair that goes on touching, with nobody to tell, leaves no work for after the step.
void Contacts::record(const JPH::Body& a, const JPH::Body& b,
                      const JPH::ContactManifold& manifold) {
  Contact contact{.a = a.GetID().GetIndex(),
                  .b = b.GetID().GetIndex(),
                  .is_trigger = a.IsSensor() || b.IsSensor()};
  contact.is_new =
      !(contact.is_trigger ? overlaps_ : collisions_).renew(contact.a, contact.b, tick_);
  if (!contact.is_new && (contact.is_trigger || !is_stay_heard_)) return;

  JPH::Vec3 sum = JPH::Vec3::sZero();
  const JPH::uint count = manifold.mRelativeContactPointsOn1.size();
  for (JPH::uint i = 0; i < count; ++i) {
    sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
  }
  const JPH::Vec3 point = manifold.mBaseOffset + sum / static_cast<float>(2 * count);
  point.StoreFloat3(&contact.point);
  manifold.mWorldSpaceNormal.StoreFloat3(&contact.normal);
  if (contact.is_new) {
    const JPH::Vec3 closing = velocity_of(a, point) - velocity_of(b, point);
    contact.speed = std::max(0.0F, closing.Dot(manifold.mWorldSpaceNormal));
  }
  const std::size_t index = found_count_.fetch_add(1, std::memory_order_relaxed);
  if (index < capacity_) found_[index] = contact;
}

JPH::Vec3 Contacts::velocity_of(const JPH::Body& jolt, JPH::Vec3Arg point) const {
  const Body& body = bodies_[jolt.GetID().GetIndex()];
  return body.plan.is_character ? to_jolt(body.approach) : jolt.GetPointVelocity(point);
}

bool Contacts::end_step(std::span<const Slot> were_awake) {
  const ProfileScope scope("contacts", "physics");
  const std::size_t count = found_count_.exchange(0);
  for (const Contact& contact : std::span(found_.get(), std::min(count, capacity_))) {
    if (contact.is_new)
      (contact.is_trigger ? overlaps_ : collisions_).meet(contact.a, contact.b, tick_);
    (contact.is_new ? entered_ : stayed_).add(bodies_[contact.a], bodies_[contact.b], &contact);
  }
  last_awake_.resize(bodies_.all().size());
  for (const Slot slot : were_awake) last_awake_[slot] = tick_;
  part_missed(collisions_, were_awake);
  part_missed(overlaps_, were_awake);
  return count <= capacity_;
}

// Going through all pairs is much faster than following lists, unless most of them are asleep.
void Contacts::part_missed(Touches& touches, std::span<const Slot> were_awake) {
  const auto part_if_missed = [&](Touches::Pair pair, Slot a, Slot b) {
    if (touches.steps_of(pair).last == tick_) return;
    if (last_awake_[a] != tick_ && last_awake_[b] != tick_) return;
    others_.add(bodies_[a], bodies_[b]);
    touches.remove(pair);
  };
  if (touches.room() <= 8 * were_awake.size()) {
    touches.each(part_if_missed);
  } else {
    for (const Slot a : were_awake) {
      touches.each_of(a, [&](Touches::Pair pair, Slot b) { part_if_missed(pair, a, b); });
    }
  }
  owe_exits(touches);
}

void Contacts::part(const Body& body, bool only_from_static) {
  for (Touches* touches : {&collisions_, &overlaps_}) {
    touches->each_of(body.slot, [&](Touches::Pair pair, Slot other) {
      if (only_from_static && !bodies_[other].jolt->IsStatic()) return;
      others_.add(body, bodies_[other]);
      touches->remove(pair);
    });
    owe_exits(*touches);
  }
}

void Contacts::owe_exits(const Touches& touches) {
  for (const auto& pair : others_.take_in_order()) {
    parted_.push_back({pair.older, pair.younger, &touches == &overlaps_});
  }
}

void Contacts::send_events() {
  const ProfileScope scope("collision events", "physics");
  if (!parted_.empty()) send_exits();
  if (!entered_.is_empty()) send_enters();
  send_stays();
  ++tick_;
}

void Contacts::send_exits() {
  const bool is_collision_heard = world_.is_heard(on_collision_exit);
  const bool is_trigger_heard = world_.is_heard(on_trigger_exit);
  for (const auto& [first, second, is_trigger] : parted_) {
    if (!(is_trigger ? is_trigger_heard : is_collision_heard)) continue;
    world_.send(first, is_trigger ? on_trigger_exit : on_collision_exit, second);
    world_.send(second, is_trigger ? on_trigger_exit : on_collision_exit, first);
  }
  parted_.clear();
}

void Contacts::send_enters() {
  const bool is_collision_heard = world_.is_heard(on_collision_enter);
  const bool is_trigger_heard = world_.is_heard(on_trigger_enter);
  for (const auto& pair : entered_.take_in_order()) {
    const Contact& contact = *pair.contact;
    if (contact.is_trigger && is_trigger_heard) {
      world_.send(pair.older, on_trigger_enter, pair.younger);
      world_.send(pair.younger, on_trigger_enter, pair.older);
    } else if (!contact.is_trigger && is_collision_heard) {
      const Vec3 point = vector_of(contact.point);
      world_.send(pair.older, on_collision_enter, pair.younger, point,
                  normal_for(contact, pair.is_a_older), contact.speed);
      world_.send(pair.younger, on_collision_enter, pair.older, point,
                  normal_for(contact, !pair.is_a_older), contact.speed);
    }
  }
}

void Contacts::send_stays() {
  for (const auto& pair : stayed_.take_in_order()) {
    const Contact& contact = *pair.contact;
    const Vec3 point = vector_of(contact.point);
    world_.send(pair.older, on_collision_stay, pair.younger, point,
                normal_for(contact, pair.is_a_older));
    world_.send(pair.younger, on_collision_stay, pair.older, point,
                normal_for(contact, !pair.is_a_older));
  }
  if (overlaps_.is_empty() || !world_.is_heard(on_trigger_stay)) return;
  overlaps_.each([&](Touches::Pair pair, Slot a, Slot b) {
    if (overlaps_.steps_of(pair).first != tick_) others_.add(bodies_[a], bodies_[b]);
  });
  for (const auto& pair : others_.take_in_order()) {
    world_.send(pair.older, on_trigger_stay, pair.younger);
    world_.send(pair.younger, on_trigger_stay, pair.older);
  }
}

Array<TouchingPair> Contacts::touching() const {
  Array<TouchingPair> pairs;
  Meetings meetings;
  for (const Touches* touches : {&collisions_, &overlaps_}) {
    touches->each([&](Touches::Pair, Slot a, Slot b) { meetings.add(bodies_[a], bodies_[b]); });
    for (const auto& pair : meetings.take_in_order()) {
      pairs.push({pair.older, pair.younger, touches == &overlaps_});
    }
  }
  return pairs;
}

Array<TouchingPair> Contacts::parted() const {
  Array<TouchingPair> pairs;
  for (const TouchingPair& pair : parted_) pairs.push(pair);
  return pairs;
}

// A pair that can no longer touch, since the save or the project has changed, gets its exit.
void Contacts::load(const Array<TouchingPair>& touching, const Array<TouchingPair>& parted) {
  parted_.assign(parted.begin(), parted.end());
  for (const TouchingPair& pair : touching) {
    const Body* a = bodies_.find(pair.first);
    const Body* b = bodies_.find(pair.second);
    if (a == nullptr || b == nullptr || a == b || (a->jolt->IsStatic() && b->jolt->IsStatic())) {
      parted_.push_back(pair);
    } else {
      (pair.is_trigger ? overlaps_ : collisions_).meet(a->slot, b->slot, 0);
    }
  }
}

}  // namespace magnetar::physics
