// Which activations a pause holds. The tick count goes on, so their waits are made longer instead.

#include <algorithm>

#include "blueprint/runtime/runtime.hpp"

namespace magnetar::runtime {

// An activation goes by the class in which it began. A library has no say, so its entity decides.
bool Runtime::ignores_pause(const Routine& outermost) const {
  const TypeInfo& type = *outermost.owner->type;
  return type.is_library ? world.ticks_when_paused(outermost.entity) : type.ticks_when_paused;
}

bool Runtime::is_held(const Waiter& waiter) const {
  return !ignores_pause(waiter.outermost().routine());
}

void Runtime::postpone_paused() {
  waiters.postpone([this](const Waiter& waiter) {
    if (!is_held(waiter)) return false;
    // A node from C++ is told its deadline when it wakes, and may wait for it again.
    Frame& frame = *waiter.innermost;
    for (std::size_t i = 0; i < frame.point->kept.size(); ++i) {
      if (frame.point->kept[i].item->type != &world.catalogue.types.wake) continue;
      std::int64_t& deadline = static_cast<detail::Wake*>(frame.value(i))->tick;
      if (deadline != 0 && deadline != INT64_MAX) ++deadline;
    }
    return true;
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
  return std::ranges::any_of(waiters.scheduled(), will_come) || jobs.is_any_wanted() ||
         has_stalled_queues_;
}

}  // namespace magnetar::runtime
