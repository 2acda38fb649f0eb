#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <string>

namespace magnetar {

// A range of addresses that takes memory only as its pages are touched.
class ReservedMemory {
 public:
  static std::expected<ReservedMemory, std::string> reserve(std::size_t size);

  [[nodiscard]] std::byte* data() const { return memory_.get(); }

 private:
  struct Release {
    std::size_t size;
    void operator()(std::byte* memory) const;
  };

  std::unique_ptr<std::byte, Release> memory_{nullptr, Release{0}};
};

}  // namespace magnetar
