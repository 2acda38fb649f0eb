#pragma once

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}

namespace magnetar::audio {

struct SoundListener {
  bool enabled = true;

  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<SoundListener>("SoundListener", "Where positional sounds are heard from.")
        .field<&SoundListener::enabled>("enabled", "Of those that are, the newest entity listens.")
        .synced<&SoundListener::push, &SoundListener::withdraw>()
        .follows_transform());

}  // namespace magnetar::audio
