#pragma once

#include <cstddef>

namespace magnetar::batch {

// Memory that its thread lends, and takes back for the next, so that a steady tick allocates none.
// It is aligned for a frame, and holds whatever was last left in it.
class Scratch {
 public:
  explicit Scratch(std::size_t size);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  std::byte* data_;
};

}  // namespace magnetar::batch
