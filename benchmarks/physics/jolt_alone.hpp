#pragma once

#include <cstddef>
#include <memory>

#include "magnetar/vectors.hpp"

namespace magnetar::measure {

// The mixer in Jolt and nothing else: on its own thread pool, and with no contact listener.
class JoltAlone {
 public:
  explicit JoltAlone(std::size_t workers);
  ~JoltAlone();

  void tick();
  [[nodiscard]] Vec3 last_position() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::measure
