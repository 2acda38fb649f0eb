#include "physics/simulation/contacts.hpp"

#include <algorithm>
#include <tuple>

#include "magnetar/profile.hpp"
#include "physics/collision_events.hpp"

namespace magnetar::physics {
namespace {

Vec3 vector_of(const JPH::Float3& parts) { return {parts.x, parts.y, parts.z}; }
// Taking from zero never gives a negative zero.
Vec3 opposite(Vec3 vector) { return {0 - vector.x, 0 - vector.y, 0 - vector.z}; }

}  // namespace

Contacts::Contacts(const Bodies& bodies, World& world, std::size_t capacity)
    : bodies_(bodies),
      world_(world),
      capacity_(capacity),
      found_(std::make_unique_for_overwrite<Contact[]>(capacity)) {}

Contacts::Contact* Contacts::record(const JPH::Body& a, const JPH::Body& b,
                                    const JPH::ContactManifold& manifold) {
  const std::size_t index = found_count_.fetch_add(1, std::memory_order_relaxed);
  if (index >= capacity_) return nullptr;
  Contact& contact = found_[index];
  contact.a = a.GetID().GetIndex();
  contact.b = b.GetID().GetIndex();
  contact.speed = 0;
  contact.is_trigger = a.IsSensor() || b.IsSensor();
  JPH::Vec3 sum = JPH::Vec3::sZero();
  const JPH::uint count = manifold.mRelativeContactPointsOn1.size();
  for (JPH::uint i = 0; i < count; ++i) {
    sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
  }
  (manifold.mBaseOffset + sum / static_cast<float>(2 * count)).StoreFloat3(&contact.point);
  (manifold.mWorldSpaceNormal + JPH::Vec3::sZero()).StoreFloat3(&contact.normal);
  return &contact;
}

void Contacts::OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                              const JPH::ContactManifold& manifold, JPH::ContactSettings&) {
  Contact* contact = record(a, b, manifold);
  if (contact == nullptr) return;
  const auto velocity_of = [&](const JPH::Body& jolt) {
    if (jolt.IsKinematic()) {
      const Body& body = bodies_[jolt.GetID().GetIndex()];
      if (body.plan.is_character) return to_jolt(body.approach);
    }
    return jolt.GetPointVelocity(JPH::Vec3(contact->point));
  };
  contact->speed =
      std::max(0.0F, (velocity_of(a) - velocity_of(b)).Dot(manifold.mWorldSpaceNormal));
}

void Contacts::OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                                  const JPH::ContactManifold& manifold, JPH::ContactSettings&) {
  record(a, b, manifold);
}

Contacts::Meeting Contacts::meeting_of(Slot a, Slot b, const Contact* contact) const {
  const std::uint64_t serial_a = bodies_[a].serial;
  const std::uint64_t serial_b = bodies_[b].serial;
  return serial_a < serial_b ? Meeting{serial_a, serial_b, a, b, contact}
                             : Meeting{serial_b, serial_a, b, a, contact};
}

// Continuous collision can find a pair twice, and then the harder hit counts.
void Contacts::put_in_order(std::vector<Meeting>& meetings) {
  std::ranges::sort(meetings, [](const Meeting& x, const Meeting& y) {
    if (x.older_serial != y.older_serial) return x.older_serial < y.older_serial;
    if (x.younger_serial != y.younger_serial || x.contact == y.contact)
      return x.younger_serial < y.younger_serial;
    const auto rank = [](const Contact& of) {
      return std::tie(of.speed, of.point.x, of.point.y, of.point.z, of.a);
    };
    return rank(*x.contact) > rank(*y.contact);
  });
  const auto pair_of = [](const Meeting& of) { return std::pair(of.older, of.younger); };
  meetings.erase(std::ranges::unique(meetings, {}, pair_of).begin(), meetings.end());
}

template <class HasParted>
void Contacts::part_where(std::span<const Slot> bodies, HasParted has_parted) {
  for (Touches* touches : {&collisions_, &overlaps_}) {
    if (touches->is_empty()) continue;
    sorted_.clear();
    for (const Slot body : bodies) {
      touches->each_of(body, [&](Touches::Pair pair, Slot other) {
        if (!has_parted(touches->steps_of(pair), other)) return;
        sorted_.push_back(meeting_of(body, other));
        touches->remove(pair);
      });
    }
    put_in_order(sorted_);
    for (const Meeting& pair : sorted_) {
      parted_.push_back(
          {bodies_[pair.older].entity, bodies_[pair.younger].entity, touches == &overlaps_});
    }
  }
}

void Contacts::part(const Body& body, bool only_from_static) {
  part_where({&body.slot, 1}, [&](const Touches::Steps&, Slot other) {
    return !only_from_static || bodies_[other].jolt->IsStatic();
  });
}

bool Contacts::take_step(std::span<const Slot> were_awake) {
  const ProfileScope scope("contacts", "physics");
  const std::size_t count = found_count_.exchange(0);
  const bool is_stay_heard = world_.is_heard(on_collision_stay);
  for (const Contact& contact : std::span(found_.get(), std::min(count, capacity_))) {
    Touches& touches = contact.is_trigger ? overlaps_ : collisions_;
    if (touches.meet(contact.a, contact.b, tick_).first == tick_) {
      entered_.push_back(meeting_of(contact.a, contact.b, &contact));
    } else if (is_stay_heard && !contact.is_trigger) {
      stayed_.push_back(meeting_of(contact.a, contact.b, &contact));
    }
  }
  part_where(were_awake, [&](const Touches::Steps& steps, Slot) { return steps.last != tick_; });
  return count <= capacity_;
}

void Contacts::send_events() {
  const ProfileScope scope("collision events", "physics");
  if (!parted_.empty()) {
    const bool is_heard[] = {world_.is_heard(on_collision_exit), world_.is_heard(on_trigger_exit)};
    for (const auto& [first, second, is_trigger] : parted_) {
      if (!is_heard[is_trigger ? 1 : 0]) continue;
      world_.send(first, is_trigger ? on_trigger_exit : on_collision_exit, second);
      world_.send(second, is_trigger ? on_trigger_exit : on_collision_exit, first);
    }
    parted_.clear();
  }
  if (!entered_.empty()) send_enters();
  send_stays();
  ++tick_;
}

void Contacts::send_enters() {
  const bool is_heard[] = {world_.is_heard(on_collision_enter), world_.is_heard(on_trigger_enter)};
  std::erase_if(entered_,
                [&](const Meeting& pair) { return !is_heard[pair.contact->is_trigger ? 1 : 0]; });
  put_in_order(entered_);
  for (const Meeting& pair : entered_) {
    const Entity older = bodies_[pair.older].entity;
    const Entity younger = bodies_[pair.younger].entity;
    const Contact& contact = *pair.contact;
    if (contact.is_trigger) {
      world_.send(older, on_trigger_enter, younger);
      world_.send(younger, on_trigger_enter, older);
      continue;
    }
    const Vec3 point = vector_of(contact.point);
    const Vec3 normal = contact.normal_towards(pair.older);
    world_.send(older, on_collision_enter, younger, point, normal, contact.speed);
    world_.send(younger, on_collision_enter, older, point, opposite(normal), contact.speed);
  }
  entered_.clear();
}

void Contacts::send_stays() {
  put_in_order(stayed_);
  for (const Meeting& pair : stayed_) {
    const Entity older = bodies_[pair.older].entity;
    const Entity younger = bodies_[pair.younger].entity;
    const Vec3 point = vector_of(pair.contact->point);
    const Vec3 normal = pair.contact->normal_towards(pair.older);
    world_.send(older, on_collision_stay, younger, point, normal);
    world_.send(younger, on_collision_stay, older, point, opposite(normal));
  }
  stayed_.clear();

  if (overlaps_.is_empty() || !world_.is_heard(on_trigger_stay)) return;
  sorted_.clear();
  overlaps_.each([&](Touches::Pair pair, Slot a, Slot b) {
    if (overlaps_.steps_of(pair).first != tick_) sorted_.push_back(meeting_of(a, b));
  });
  put_in_order(sorted_);
  for (const Meeting& pair : sorted_) {
    world_.send(bodies_[pair.older].entity, on_trigger_stay, bodies_[pair.younger].entity);
    world_.send(bodies_[pair.younger].entity, on_trigger_stay, bodies_[pair.older].entity);
  }
}

Vec3 Contacts::Contact::normal_towards(Slot body) const {
  return body == b ? vector_of(normal) : opposite(vector_of(normal));
}

Array<TouchingPair> Contacts::touching() const {
  Array<TouchingPair> pairs;
  for (const Touches* touches : {&collisions_, &overlaps_}) {
    std::vector<Meeting> meetings;
    touches->each([&](Touches::Pair, Slot a, Slot b) { meetings.push_back(meeting_of(a, b)); });
    put_in_order(meetings);
    for (const Meeting& pair : meetings) {
      pairs.push({bodies_[pair.older].entity, bodies_[pair.younger].entity, touches == &overlaps_});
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
