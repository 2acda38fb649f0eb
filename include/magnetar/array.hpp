#pragma once

#include <cstdint>
#include <initializer_list>
#include <new>

#include "magnetar/detail/raw_array.hpp"

namespace magnetar {

// The value type `array<T>`. Copies share their elements until one is changed, so copying is
// cheap; an array and its copies are for one thread at a time. Indices are not checked.
template <class T>
class Array {
 public:
  Array() = default;
  Array(std::initializer_list<T> elements) {
    for (const T& element : elements) push(element);
  }
  Array(const Array& other) : raw_(other.raw_) { raw_.retain(); }
  Array(Array&& other) noexcept : raw_(other.raw_) { other.raw_ = {}; }
  Array& operator=(Array other) noexcept {
    const detail::RawArray old = raw_;
    raw_ = other.raw_;
    other.raw_ = old;
    return *this;
  }
  ~Array() { raw_.release(detail::lifetime_of<T>); }

  [[nodiscard]] std::int64_t size() const { return raw_.size; }
  [[nodiscard]] bool empty() const { return raw_.size == 0; }
  [[nodiscard]] bool has_index(std::int64_t index) const { return raw_.has_index(index); }
  [[nodiscard]] const T* begin() const { return static_cast<const T*>(raw_.data); }
  [[nodiscard]] const T* end() const { return begin() + raw_.size; }
  const T& operator[](std::int64_t index) const { return begin()[index]; }

  // An element to change. Valid until the array is next copied or grown.
  T& change(std::int64_t index) {
    raw_.own(detail::lifetime_of<T>);
    return static_cast<T*>(raw_.data)[index];
  }

  void push(const T& value) {
    if (raw_.has_room(sizeof(T))) [[likely]] {
      new (raw_.at(raw_.size, sizeof(T))) T(value);
      ++raw_.size;
    } else {
      raw_.push(detail::lifetime_of<T>, __builtin_addressof(value));
    }
  }

 private:
  detail::RawArray raw_;
};

}  // namespace magnetar
