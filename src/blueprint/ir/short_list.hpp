#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace magnetar::ir {

// A list of plain values whose first `Few` lie in the list itself. A pass over a large function
// then reads memory in order, where vectors would send it to a block of their own for each
// instruction.
template <class T, std::uint32_t Few>
  requires std::is_trivially_copyable_v<T>
class ShortList {
 public:
  ShortList() = default;
  ShortList(std::initializer_list<T> items) { append(items); }
  ShortList(const std::vector<T>& items) { append(items); }
  ShortList(const ShortList& other) { append(other); }
  ShortList(ShortList&& other) noexcept
      : few_(other.few_), many_(std::move(other.many_)), size_(std::exchange(other.size_, 0)) {}
  ShortList& operator=(ShortList other) noexcept {
    few_ = other.few_;
    many_ = std::move(other.many_);
    size_ = other.size_;
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return many_ ? many_->data() : few_.data(); }
  [[nodiscard]] const T* data() const { return many_ ? many_->data() : few_.data(); }
  [[nodiscard]] auto* begin(this auto& list) { return list.data(); }
  [[nodiscard]] auto* end(this auto& list) { return list.data() + list.size_; }
  [[nodiscard]] auto& back(this auto& list) { return list.data()[list.size_ - 1]; }
  [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] std::vector<T> to_vector() const { return {begin(), end()}; }

  void push_back(T item) {
    if (size_ == Few) many_ = std::make_unique<std::vector<T>>(few_.begin(), few_.end());
    many_ ? many_->push_back(item) : void(few_[size_] = item);
    ++size_;
  }

 private:
  void append(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }

  std::array<T, Few> few_{};
  std::unique_ptr<std::vector<T>> many_;  // all of them, once they are more
  std::uint32_t size_ = 0;
};

}  // namespace magnetar::ir
