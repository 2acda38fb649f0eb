#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <string>
#include <utility>

namespace magnetar::physics {

// Bytes in memory, for Jolt to write or read. Reading past their end fails, and gives zeros.
class ByteStream final : public JPH::StateRecorder {
 public:
  explicit ByteStream(std::string bytes = {}) : bytes_(std::move(bytes)) {}

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  template <class T>
  T take() {
    T value{};
    Read(value);
    return value;
  }

  void WriteBytes(const void* data, std::size_t size) override {
    bytes_.append(static_cast<const char*>(data), size);
  }
  void ReadBytes(void* data, std::size_t size) override {
    has_failed_ = has_failed_ || size > bytes_.size() - next_;
    if (has_failed_) {
      std::memset(data, 0, size);
    } else {
      std::memcpy(data, bytes_.data() + next_, size);
      next_ += size;
    }
  }
  [[nodiscard]] bool IsEOF() const override { return has_failed_; }
  [[nodiscard]] bool IsFailed() const override { return has_failed_; }

 private:
  std::string bytes_;
  std::size_t next_ = 0;
  bool has_failed_ = false;
};

}  // namespace magnetar::physics
