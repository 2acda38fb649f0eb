#pragma once

#include <cstdint>

#include "magnetar/subsystem.hpp"

namespace magnetar::measure {

// The least that a subsystem could do with what is synced, so that the pass itself is measured.
struct Mirror : Subsystem {
  std::int64_t pushes = 0;
};
MAGNETAR_DECLARE(subsystem<Mirror>("mirror", "Counts what is synced."));

struct Mirrored {
  std::int64_t weight = 1;

  void sync(const Sync& sync) const { sync.subsystem<Mirror>()->pushes += weight; }
  void unsync(const Sync&) const {}
};
MAGNETAR_DECLARE(component<Mirrored>("Mirrored", "Is synced, and follows its transform.")
                     .field<&Mirrored::weight>("weight")
                     .synced<&Mirrored::sync, &Mirrored::unsync>()
                     .follows_transform());

}  // namespace magnetar::measure
