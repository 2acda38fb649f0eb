#pragma once

// The functions that a tick's kernel calls for one instance at a time. Each is plain data, so that
// a plan can be written down and made again.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "blueprint/kernels/tick_plan.hpp"

namespace magnetar::kernels {

struct NodeCall {
  static constexpr std::size_t most_slots = 16;

  // In the record, unless it is a constant.
  struct Slot {
    std::uint32_t offset = 0;
    const std::byte* constant = nullptr;
  };

  bool operator()(std::byte* record) const;

  const NodeInfo* node = nullptr;
  const Surroundings* surroundings = nullptr;
  std::vector<Slot> slots;
  std::vector<const Type*> types;
};

// The record of the two calls below.
struct Exchange {
  std::uint64_t given;
  std::uint64_t found;
};

// From an entity to the address of its instance.
struct InstanceSearch {
  bool operator()(std::byte* record) const;

  const Lookup* lookup = nullptr;
};

// From that address to the bits of one number.
struct FieldRead {
  bool operator()(std::byte* record) const;

  std::uint32_t offset = 0;
  std::size_t size = 0;
};

}  // namespace magnetar::kernels
