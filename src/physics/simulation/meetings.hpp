#pragma once

#include "physics/jolt/jolt.hpp"

#include <cstdint>
#include <span>
#include <vector>

#include "physics/simulation/bodies.hpp"

namespace magnetar::physics {

// Where a step found two bodies touching. Plain floats, so that making room touches no memory.
struct Contact {
  Slot a, b;
  JPH::Float3 point;
  JPH::Float3 normal;  // towards `b`
  float speed;
  bool is_trigger;
  bool is_new;
};

// Pairs of bodies, gathered in any order and given back by their older entity, then the younger.
class Meetings {
 public:
  struct Meeting {
    std::uint64_t older_serial, younger_serial;
    Entity older, younger;
    const Contact* contact;
    bool is_a_older;
  };

  void add(const Body& a, const Body& b, const Contact* contact = nullptr) {
    all_.push_back(a.serial < b.serial
                       ? Meeting{a.serial, b.serial, a.entity, b.entity, contact, true}
                       : Meeting{b.serial, a.serial, b.entity, a.entity, contact, false});
  }
  [[nodiscard]] bool is_empty() const { return all_.empty(); }
  // Each pair once. It leaves this empty, and is good until the next call.
  std::span<const Meeting> take_in_order();

 private:
  void sort_by(std::uint64_t Meeting::* serial);

  std::vector<Meeting> all_, spare_;
};

}  // namespace magnetar::physics
