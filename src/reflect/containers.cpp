// The parts of arrays, sets and maps that are the same for every type of element.

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "abi/raw_map.hpp"
#include "core/past_limit.hpp"
#include "core/stack_room.hpp"
#include "reflect/container_limits.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

void check_array_length(std::uint64_t length, std::size_t element_size) {
  if (static_cast<__uint128_t>(length) * element_size <= largest_array) return;
  throw PastLimit(
      fmt::format("{} elements would be larger than the limit of {} GiB for a container", length,
                  largest_array >> 30),
      "remove what is no longer needed, or keep it in parts");
}

}  // namespace magnetar

namespace magnetar::detail {
namespace {

// Fills `to` with the elements, and gives up the array's share of their old block.
void transfer(RawArray from, RawArray to, const Lifetime& element) {
  if (from.data == nullptr) return;
  if (element.plain) {
    std::memcpy(to.data, from.data, static_cast<std::size_t>(from.size) * element.size);
  } else {
    for (std::int64_t i = 0; i < from.size; ++i) {
      if (from.is_shared()) {
        element.copy(element, to.at(i, element.size), from.at(i, element.size));
      } else {
        element.move(element, to.at(i, element.size), from.at(i, element.size));
      }
    }
  }
  from.release(element);
}

RawArray allocate(std::int64_t size, const Lifetime& element) {
  check_array_length(static_cast<std::uint64_t>(size), element.size);
  void* data = allocate_block(static_cast<std::size_t>(size) * element.size, element.alignment);
  // So a push that finds room needs no check of its own.
  header_of(data).capacity = std::min(header_of(data).capacity, largest_array);
  return {data, size};
}

// All that can refuse a new key does so before anything is changed.
std::int64_t add_key(const Type& type, void* set, const void* key, std::size_t value_size) {
  if (const std::int64_t position = position_in_set(type, set, key); position >= 0) return position;
  const TypeInfo& key_type = *info(type).key;
  auto& raw = *static_cast<RawSet*>(set);
  check_array_length(static_cast<std::uint64_t>(raw.keys.size) + 1,
                     std::max(key_type.size(), value_size));
  raw.index.add(key_type.hash(key), raw.keys.size);
  raw.keys.push(key_type.lifetime(), key);
  return raw.keys.size - 1;
}

std::uint64_t slot_for(std::uint64_t hash, std::int64_t position) {
  return hash << 32 | static_cast<std::uint64_t>(position + 1);
}

void place(Array<std::uint64_t>& slots, std::uint64_t slot) {
  const std::int64_t mask = slots.size() - 1;
  auto at = static_cast<std::int64_t>(slot >> 32) & mask;
  while (slots[at] != 0) at = (at + 1) & mask;
  slots.change(at) = slot;
}

}  // namespace

void RawArray::free_elements(RawArray array, const Lifetime& element) noexcept {
  if (!element.plain) {
    with_stack_room([&] {
      for (std::int64_t i = 0; i < array.size; ++i) {
        element.destroy(element, array.at(i, element.size));
      }
    });
  }
  free_block(array.data);
}

RawArray RawArray::unshared(RawArray array, const Lifetime& element) {
  const RawArray own = allocate(array.size, element);
  transfer(array, own, element);
  return own;
}

RawArray RawArray::pushed(RawArray array, const Lifetime& element, const void* value) {
  // Blocks come in powers of two, so asking for one more element doubles the room.
  const bool in_place = array.has_room(element.size);
  const RawArray grown =
      in_place ? RawArray{array.data, array.size + 1} : allocate(array.size + 1, element);
  element.copy(element, grown.at(array.size, element.size), value);
  if (!in_place) transfer(array, grown, element);
  return grown;
}

void RawArray::reserve(const Lifetime& element, std::int64_t count) {
  check_array_length(static_cast<std::uint64_t>(count), element.size);
  const std::size_t bytes = static_cast<std::size_t>(count) * element.size;
  if (data != nullptr && !is_shared() && bytes <= header_of(data).capacity) return;
  const RawArray roomy{allocate(std::max(count, size), element).data, size};
  transfer(*this, roomy, element);
  *this = roomy;
}

void KeyIndex::add(std::uint64_t hash, std::int64_t position) {
  if (2 * (position + 1) > slots_.size()) {
    if (position >= most_keys) {
      throw PastLimit(
          fmt::format("a set or map would have more than the limit of {} keys", most_keys),
          "remove those that are no longer needed, or keep them in parts");
    }
    Array<std::uint64_t> larger;
    while (larger.size() < std::max<std::int64_t>(8, 2 * slots_.size())) larger.push(0);
    for (const std::uint64_t slot : slots_) {
      if (slot != 0) place(larger, slot);
    }
    slots_ = std::move(larger);
  }
  place(slots_, slot_for(hash, position));
}

void KeyIndex::remove(std::uint64_t hash, std::int64_t position, std::int64_t count) {
  const std::span slots(&slots_.change(0), static_cast<std::size_t>(slots_.size()));
  const std::size_t mask = slots.size() - 1;
  const std::uint64_t removed = slot_for(hash, position);
  std::size_t at = removed >> 32 & mask;
  while (slots[at] != removed) at = (at + 1) & mask;
  slots[at] = 0;
  // A search stops at a gap, so the slots that follow this one find their places again.
  for (at = (at + 1) & mask; slots[at] != 0; at = (at + 1) & mask) {
    place(slots_, std::exchange(slots[at], 0));
  }
  if (position == count - 1) return;
  for (std::uint64_t& slot : slots) {
    slot -= static_cast<std::uint32_t>(slot) > static_cast<std::uint32_t>(removed) ? 1 : 0;
  }
}

std::int64_t position_in_set(const Type& type, const void* set, const void* key) {
  const TypeInfo& key_type = *info(type).key;
  const auto& raw = *static_cast<const RawSet*>(set);
  return raw.index.find(key_type.hash(key), [&](std::int64_t position) {
    return key_type.equal(raw.keys.at(position, key_type.size()), key);
  });
}

std::int64_t add_to_set(const Type& type, void* set, const void* key) {
  return add_key(type, set, key, 0);
}

const void* find_in_map(const Type& type, const void* map, const void* key, const void* fallback) {
  const std::int64_t position = position_in_set(type, map, key);
  if (position < 0) return fallback;
  return static_cast<const RawMap*>(map)->values.at(position, info(type).element->size());
}

void* change_in_map(const Type& type, void* map, const void* key, const void* fallback) {
  const Lifetime& element = info(type).element->lifetime();
  RawArray& values = static_cast<RawMap*>(map)->values;
  const std::int64_t position = add_key(type, map, key, element.size);
  if (position == values.size) values.push(element, fallback);
  values.own(element);
  return values.at(position, element.size);
}

void set_in_map(const Type& type, void* map, const void* key, const void* value) {
  const TypeInfo& element = *info(type).element;
  RawArray& values = static_cast<RawMap*>(map)->values;
  const std::int64_t position = add_key(type, map, key, element.size());
  if (position == values.size) {
    values.push(element.lifetime(), value);
  } else {
    values.own(element.lifetime());
    element.assign(values.at(position, element.size()), value);
  }
}

}  // namespace magnetar::detail
