#pragma once

namespace magnetar {
struct Sync;
}

namespace magnetar::visuals {

// Frames are made straight from the components, so there is nothing to sync. Taking part in the
// sync pass has a bad value reported when it is written, whether or not anyone watches.
struct CheckedWhenWritten {
  void ignore(const Sync&) const {}
};

}  // namespace magnetar::visuals
