#pragma once

#include <cstddef>
#include <cstdint>

#include "magnetar/entity.hpp"

namespace magnetar::detail {

// Not a char, so that the compiler knows that setting one changes nothing else. Each reader of a
// pool's changes clears a bit of its own.
enum class Mark : std::uint8_t { clear = 0, set = 0xff };

// One instance of a component. It stays put until the end of the tick.
struct Instance {
  void* data;
  std::size_t index;
};

// What running code sees of a pool of components. The pool keeps it current, at a fixed address.
struct PoolView {
  static constexpr std::size_t page_length = 256;

  const Entity* entities = nullptr;
  std::byte* const* pages = nullptr;
  Mark* changed = nullptr;        // of a watched component
  const Mark* leaving = nullptr;  // destroyed or removed, but still there
  std::size_t count = 0;
  std::size_t stride = 0;
  // Rises whenever an instance comes, is marked as leaving, or goes.
  std::uint64_t version = 0;
  // Where the next search looks first. Ticks meet entities in much the same order in every pool.
  std::size_t cursor = 0;
  // The entity's index, or `count` if it has none.
  std::size_t (*search)(const PoolView& pool, Entity entity) = nullptr;

  // The pools of the classes that inherit from this one, however remotely.
  PoolView* const* descendants = nullptr;
  std::size_t descendant_count = 0;

  [[nodiscard]] void* at(std::size_t index) const {
    return pages[index / page_length] + index % page_length * stride;
  }

  // Pages have marks too, backwards from `changed`, so that a reader can pass over unchanged ones.
  [[nodiscard]] Mark& page_mark(std::size_t page) const {
    return changed[~static_cast<std::ptrdiff_t>(page)];
  }
  void mark_changed(std::size_t index) const {
    changed[index] = Mark::set;
    page_mark(index / page_length) = Mark::set;
  }

  // Looks only where the cursor is.
  bool find_next(Entity entity, Instance& instance) {
    const std::size_t index = cursor;
    if (index >= count || entities[index] != entity) [[unlikely]] {
      return false;
    }
    cursor = index + 1;
    instance = {at(index), index};
    return true;
  }

  // Gives false if the entity has no such component.
  bool find(Entity entity, Instance& instance) {
    if (find_next(entity, instance)) return true;
    cursor = search(*this, entity);
    return find_next(entity, instance);
  }

  // Likewise, but a class that inherits from this one will do. Gives the pool that has it, or null.
  PoolView* find_any(Entity entity, Instance& instance) {
    if (find(entity, instance)) [[likely]] {
      return this;
    }
    for (std::size_t i = 0; i < descendant_count; ++i) {
      if (descendants[i]->find(entity, instance)) return descendants[i];
    }
    return nullptr;
  }

  // How many instances from this one on, up to `most`, lie one after the other.
  [[nodiscard]] std::size_t row_length(std::size_t index, std::size_t most) const {
    const std::size_t in_page = page_length - index % page_length;
    const std::size_t length = in_page < count - index ? in_page : count - index;
    return length < most ? length : most;
  }

  // Finds the first of `wanted`, and gives how many of them lie in a row from there. If the first
  // has no instance, it gives 1 and leaves `first` alone.
  std::size_t find_row(const Entity* wanted, std::size_t most, Instance& first) {
    if (!find(wanted[0], first)) return 1;
    most = row_length(first.index, most);
    std::size_t length = 1;
    if (most > 1 && entities[first.index + 1] == wanted[1] &&
        __builtin_memcmp(entities + first.index, wanted, most * sizeof(Entity)) == 0) {
      length = most;
    }
    while (length < most && entities[first.index + length] == wanted[length]) ++length;
    cursor = first.index + length;
    return length;
  }
};

}  // namespace magnetar::detail
