#include "blueprint/nodes/waits/timers.hpp"

#include <algorithm>

#include "blueprint/runtime/runtime.hpp"

namespace magnetar::nodes {
namespace {

using runtime::Runtime;

Runtime::Named* find_timer(const Context& context, std::int64_t timer) {
  auto& named = Runtime::of(context).named;
  const auto found = named.find(Signal{timer});
  return found != named.end() && found->second.is_timer ? &found->second : nullptr;
}

}  // namespace

void cancel_timer(const Context& context, std::int64_t timer) {
  if (find_timer(context, timer) != nullptr) Runtime::of(context).cancel(Signal{timer});
}

void pause_timer(const Context& context, std::int64_t timer, bool paused) {
  Runtime::Named* found = find_timer(context, timer);
  if (found == nullptr || paused == (found->paused != 0)) return;
  const std::int64_t now = context.world.tick_count();
  const std::int64_t due = paused ? 0 : now + found->paused;
  found->paused = paused ? std::max<std::int64_t>(1, found->waiter->due - now) : 0;
  Runtime::of(context).waiters.schedule(*found->waiter, due);
}

bool is_timer_active(const Context& context, std::int64_t timer) {
  return find_timer(context, timer) != nullptr;
}

double timer_remaining(const Context& context, std::int64_t timer) {
  const Runtime::Named* found = find_timer(context, timer);
  if (found == nullptr) return 0;
  const std::int64_t ticks =
      found->paused != 0 ? found->paused : found->waiter->due - context.world.tick_count();
  return static_cast<double>(ticks) / Runtime::of(context).world.tick_rate;
}

void wait_ticks(const Context& context, Wait wait, std::int64_t ticks) {
  constexpr std::int64_t longest = std::int64_t{1} << 62;
  if (!wait.is_over())
    wait.until(context.world.tick_count() + std::clamp<std::int64_t>(ticks, 1, longest));
}

}  // namespace magnetar::nodes
