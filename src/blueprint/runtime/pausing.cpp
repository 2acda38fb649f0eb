// Which activations a pause holds. The tick count goes on, so their waits are made longer instead.

#include <algorithm>

#include "blueprint/runtime/runtime.hpp"

namespace magnetar::runtime {

// An activation goes by the class in which it began. A library has no say, so its entity decides.
bool Runtime::ignores_pause(const Routine& outermost) const {
  const TypeInfo& type = *outermost.owner->type;
  return type.is_library ? world.ticks_when_paused(outermost.entity) : type.ticks_when_paused;
}

// Only time stands still, so one whose signal has come goes on, as after work on the disk.
bool Runtime::is_held(const Waiter& waiter) const {
  if (ignores_pause(waiter.outermost().routine())) return false;
  bool awaited_signal = false;
  each_wake(*waiter.innermost,
            [&](const detail::Wake& wake) { awaited_signal = awaited_signal || wake.signal != 0; });
  return !awaited_signal || waiter.is_watching;
}

void Runtime::postpone_paused() {
  waiters.postpone([this](const Waiter& waiter) {
    if (ignores_pause(waiter.outermost().routine())) return false;
    // A node from C++ is told its deadline when it wakes, and may wait for it again.
    each_wake(*waiter.innermost, [](detail::Wake& wake) {
      if (wake.tick != 0 && wake.tick != INT64_MAX) ++wake.tick;
    });
    return is_held(waiter);
  });
}

std::int64_t Runtime::clock() const {
  const bool goes_on =
      running_ != nullptr && running_->root.owner != nullptr && ignores_pause(running_->root);
  return world.ticks - (goes_on ? 0 : world.paused_ticks);
}

bool Runtime::is_busy() const {
  const auto will_come = [this](const Waiter* waiter) {
    return !world.is_pausing || !is_held(*waiter);
  };
  return std::ranges::any_of(waiters.scheduled(), will_come) || jobs->is_any_wanted() ||
         has_stalled_queues_;
}

}  // namespace magnetar::runtime
