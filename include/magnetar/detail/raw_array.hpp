#pragma once

#include <cstddef>
#include <cstdint>

#include "magnetar/detail/block.hpp"
#include "magnetar/type.hpp"

namespace magnetar::detail {

// What every `Array<T>` is underneath, so that the VM and C++ share arrays. All zeros is empty.
// It does not know its elements' type, so its holder must `release` it.
struct RawArray {
  void* data = nullptr;
  std::int64_t size = 0;

  [[nodiscard]] bool has_index(std::int64_t index) const {
    return static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(size);
  }
  [[nodiscard]] void* at(std::int64_t index, std::size_t element_size) const {
    return static_cast<std::byte*>(data) + static_cast<std::size_t>(index) * element_size;
  }
  // Only for an array with elements.
  [[nodiscard]] bool is_shared() const { return header_of(data).owners != 1; }
  // Whether one more element can be constructed in place.
  [[nodiscard]] bool has_room(std::size_t element_size) const {
    return data != nullptr && !is_shared() &&
           static_cast<std::size_t>(size + 1) * element_size <= header_of(data).capacity;
  }
  void retain() const {
    if (data != nullptr) ++header_of(data).owners;
  }
  void release(const Lifetime& element) const {
    if (data != nullptr && --header_of(data).owners == 0) free_elements(*this, element);
  }
  // Makes the elements of an array that has some safe to change.
  void own(const Lifetime& element) {
    if (is_shared()) [[unlikely]] {
      *this = unshared(*this, element);
    }
  }
  // `value` may be one of the elements.
  void push(const Lifetime& element, const void* value) { *this = pushed(*this, element, value); }
  // Makes the elements safe to change, with room for `count` of them in all.
  void reserve(const Lifetime& element, std::int64_t count);

 private:
  // By value, so that an array in a local variable can stay in registers.
  static void free_elements(RawArray array, const Lifetime& element) noexcept;
  [[gnu::cold]] static RawArray unshared(RawArray array, const Lifetime& element);
  static RawArray pushed(RawArray array, const Lifetime& element, const void* value);
};

}  // namespace magnetar::detail
