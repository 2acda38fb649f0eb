#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

#include "reflect/value.hpp"

namespace magnetar {

// The arguments and results of one call, which are on the stack for all but the widest.
class CallValues {
 public:
  // Adds a copy.
  void add(const Value& value) { borrow(owned_.emplace_back(value).data()); }
  // Adds a value that lies elsewhere. An argument is only read.
  void borrow(const void* value) { pointers_.push_back(const_cast<void*>(value)); }
  [[nodiscard]] void* const* data() const { return pointers_.data(); }

 private:
  std::array<std::byte, 1024> buffer_;
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size()};
  std::pmr::vector<Value> owned_{&memory_};
  std::pmr::vector<void*> pointers_{std::pmr::polymorphic_allocator<>(&memory_)};
};

}  // namespace magnetar
