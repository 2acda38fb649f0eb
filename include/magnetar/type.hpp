#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>

#include "magnetar/detail/block.hpp"

namespace magnetar {

class String;

namespace detail {

// How to make and end the values of one type. `copy` and `move` construct at `to`.
struct Lifetime {
  std::size_t size = 0;
  std::size_t alignment = 1;
  bool plain = false;  // copied as bytes, and needs no ending
  void (*construct)(const Lifetime&, void* at) = nullptr;
  void (*copy)(const Lifetime&, void* to, const void* from) = nullptr;
  void (*move)(const Lifetime&, void* to, void* from) = nullptr;
  void (*destroy)(const Lifetime&, void* at) = nullptr;
};

template <class T>
  requires(alignof(T) <= largest_alignment)
inline constexpr Lifetime lifetime_of{
    sizeof(T),
    alignof(T),
    std::is_trivially_copyable_v<T>,
    [](const Lifetime&, void* at) { new (at) T(); },
    [](const Lifetime&, void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); },
    [](const Lifetime&, void* to, void* from) {
      new (to) T(static_cast<T&&>(*static_cast<T*>(from)));
    },
    [](const Lifetime&, void* at) { static_cast<T*>(at)->~T(); }};

}  // namespace detail

// A type descriptor: what a generic node needs to handle a value whose type it does not know.
class Type {
 public:
  Type(const Type&) = delete;
  Type& operator=(const Type&) = delete;

  [[nodiscard]] std::string_view type_name() const;
  [[nodiscard]] std::size_t size() const { return lifetime_.size; }
  [[nodiscard]] std::size_t alignment() const { return lifetime_.alignment; }

  // These three take raw memory at `at` or `to`.
  void construct(void* at) const { lifetime_.construct(lifetime_, at); }
  void copy(void* to, const void* from) const { lifetime_.copy(lifetime_, to, from); }
  void move(void* to, void* from) const { lifetime_.move(lifetime_, to, from); }

  void destroy(void* value) const { lifetime_.destroy(lifetime_, value); }
  // Overwrites a live value. `from` may be a part of it.
  void assign(void* to, const void* from) const;
  void reset(void* value) const;
  [[nodiscard]] bool equal(const void* a, const void* b) const;
  [[nodiscard]] std::uint64_t hash(const void* value) const;
  // As the `to_string` node gives it.
  [[nodiscard]] String to_string(const void* value) const;

  // For an array: its elements' type, its length, and one element.
  [[nodiscard]] const Type& element_type() const;
  [[nodiscard]] std::int64_t length(const void* array) const;
  [[nodiscard]] const void* element_at(const void* array, std::int64_t index) const;
  void push(void* array, const void* element) const;

 protected:
  Type() = default;
  ~Type() = default;

  detail::Lifetime lifetime_;
};

}  // namespace magnetar
