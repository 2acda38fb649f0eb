#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/ContactListener.h>

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "physics/saved_state.hpp"
#include "physics/simulation/bodies.hpp"
#include "physics/simulation/meetings.hpp"
#include "physics/simulation/touches.hpp"

namespace magnetar::physics {

// Turns the contacts that Jolt finds, on any thread and in any order, into events.
//
// Jolt calls a contact removed once its bodies sleep, so that call is no use. Here a pair has
// parted when it was not found although one of its bodies was awake.
class Contacts final : public JPH::ContactListener {
 public:
  Contacts(const Bodies& bodies, World& world, std::size_t capacity);

  void begin_step();
  // Takes in what the step found. Gives false if that was more than there is room for.
  bool end_step(std::span<const Slot> were_awake);
  // Once a tick, step or no step. Handlers may do anything, since only a sync pass changes bodies.
  void send_events();

  // Ends the body's touches, or only those with other bodies that are never awake.
  void part(const Body& body, bool only_from_static = false);
  [[nodiscard]] bool owes_events() const { return !parted_.empty(); }

  template <class Visit>
  void each_collision_of(const Body& body, Visit visit) const {
    collisions_.each_of(body.slot, [&](Touches::Pair, Slot other) { visit(bodies_[other]); });
  }
  template <class Visit>
  void each_overlap_of(const Body& body, Visit visit) const {
    overlaps_.each_of(body.slot, [&](Touches::Pair, Slot other) { visit(bodies_[other]); });
  }

  [[nodiscard]] Array<TouchingPair> touching() const;
  [[nodiscard]] Array<TouchingPair> parted() const;
  void load(const Array<TouchingPair>& touching, const Array<TouchingPair>& parted);

 private:
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings&) override {
    record(a, b, manifold);
  }
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                          const JPH::ContactManifold& manifold, JPH::ContactSettings&) override {
    record(a, b, manifold);
  }
  void record(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold);
  [[nodiscard]] JPH::Vec3 velocity_of(const JPH::Body& jolt, JPH::Vec3Arg point) const;

  void part_missed(Touches& touches, std::span<const Slot> were_awake);
  void owe_exits(const Touches& touches);
  void send_exits();
  void send_enters();
  void send_stays();

  const Bodies& bodies_;
  World& world_;
  std::size_t capacity_;
  std::unique_ptr<Contact[]> found_;
  Touches collisions_;
  Touches overlaps_;
  std::uint64_t tick_ = 1;
  bool is_stay_heard_ = false;
  std::vector<std::uint64_t> last_awake_;  // the tick, by slot
  Meetings entered_, stayed_, others_;
  std::vector<TouchingPair> parted_;
  // Apart, since all threads write it.
  alignas(JPH_CACHE_LINE_SIZE) std::atomic<std::size_t> found_count_ = 0;
};

}  // namespace magnetar::physics
