#pragma once

#include <string_view>
#include <utility>

namespace magnetar {

// Owns a file descriptor, or none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  // Leaves `errno` as it was.
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  // Gives false with the reason in `errno`.
  [[nodiscard]] bool write_all(std::string_view bytes) const;

 private:
  int number_;
};

}  // namespace magnetar
