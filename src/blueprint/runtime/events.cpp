// What happens when an event fires: its overlap policy, its listeners, and those who wait for it.

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/runtime/runtime.hpp"
#include "engine/call_values.hpp"

namespace magnetar::runtime {
namespace {

constexpr std::size_t longest_queue = 1'000'000;

}  // namespace

Runtime::Ending Runtime::fire(const Routine& event, void* const* values, Allowance& allowance) {
  const FunctionInfo& info = event.info();
  const bool is_custom =
      info.kind == FunctionKind::custom_event || info.kind == FunctionKind::dispatcher;
  if (is_custom && traces_events) {
    world.log(fmt::format("tick {}: event {}.{} on {}", world.ticks, event.owner->type->name,
                          info.name, world.catalogue.types.entity.to_string(&event.entity).view()));
  }
  // Those who begin to wait while it is handled are waiting for the next time.
  const std::uint64_t fired_at = waiters.next_order();
  Ending ending = Ending::finished;
  if (info.kind == FunctionKind::dispatcher) {
    listeners.each(event, [&](const Routine& handler) {
      if (handler.owner->pool->is_leaving(handler.entity)) return true;
      Allowance own{allowance.steps - 1, allowance.depth + 1};
      fire(handler, values, own);
      allowance.steps = own.steps;
      return own.steps >= 0;
    });
  } else if (!info.may_wait || admits(event, values)) {
    ending = start(event, values, allowance);
  } else {
    ending = Ending::waiting;
  }
  if (is_custom && waiters.is_any_watching()) {
    notify(Topic::of(event.entity, *event.owner->type, event.function), fired_at, values,
           allowance);
  }
  return ending;
}

void Runtime::announce(Entity entity, const NodeInfo& event, void* const* values) {
  announce(entity, event, values, waiters.next_order(), false);
}

void Runtime::announce(Entity entity, const NodeInfo& event, void* const* values,
                       std::uint64_t fired_at, bool heeds_pause) {
  for (Pool* pool : world.components_of(entity)) {
    if (!pool->type().hears(event) || pool->is_leaving(entity)) continue;
    if (!heeds_pause || pool->type().ticks_when_paused)
      world.deliver({entity, pool}, event, values);
  }
  if (!waiters.is_any_watching() || !world.is_alive(entity)) return;
  Allowance allowance = fresh_allowance();
  notify(Topic::of(entity, event), fired_at, values, allowance, heeds_pause);
}

void Runtime::broadcast(const NodeInfo& event, void* const* values) {
  const GameWorld::Audience& audience = world.audience_of(event);
  std::pmr::vector<Entity> entities(&memory);
  for (const Pool* pool : audience.pools)
    entities.append_range(std::span(pool->entities, pool->count));
  if (audience.is_awaited) waiters.find_subjects(event, entities);
  std::erase_if(entities, [&](Entity entity) { return !world.is_alive(entity); });
  world.sort_by_birth(entities);
  const std::uint64_t fired_at = waiters.next_order();
  for (const Entity entity : entities)
    announce(entity, event, values, fired_at, world.is_tick_paused);
}

bool Runtime::is_awaited(const NodeInfo& event) const {
  return std::ranges::any_of(classes_, [&](const InstalledClass& installed) {
    return std::ranges::contains(installed.requests, &event, &Request::event);
  });
}

void Runtime::notify(Topic topic, std::uint64_t fired_at, void* const* values, Allowance& allowance,
                     bool heeds_pause) {
  for (std::uint64_t from = 0; Waiter* waiter = waiters.first_watching(topic, fired_at, from);) {
    from = waiter->order + 1;
    if (heeds_pause && is_held(*waiter)) continue;
    Frame& frame = *waiter->innermost;
    const std::vector<Request::Item>& received = frame.point->received;
    *static_cast<bool*>(frame.value(0)) = true;
    for (std::size_t i = 1; i < received.size(); ++i) {
      received[i].type->assign(frame.value(i), values[i - 1]);
    }
    // A budget of its own would let two activations that wake each other run for ever.
    Allowance own{allowance.steps, allowance.depth + 1};
    resume(*waiter, own);
    allowance.steps = own.steps;
  }
}

bool Runtime::is_waiting(const Routine& event) const {
  for (const Frame* frame = waiters.frames_of(event.entity);
       frame != nullptr && Waiters::is_guarded(*frame); frame = frame->next) {
    if (frame->routine() == event) return true;
  }
  return false;
}

bool Runtime::is_under_way(const Routine& event) const {
  for (const Running* running = running_; running != nullptr; running = running->outer) {
    if (running->routine == event && running->has_waited) return true;
  }
  return is_waiting(event);
}

bool Runtime::admits(const Routine& event, void* const* values) {
  switch (event.info().overlap) {
    case Overlap::parallel: return true;
    case Overlap::ignore: return !is_waiting(event);
    case Overlap::restart: end_activations_of(event); return true;
    default: break;
  }
  if (!is_under_way(event) && !queued.contains(event)) return true;
  auto& calls = queued[event];
  if (calls.size() >= longest_queue) {
    faults.report(
        {Severity::error, faults.site(event.owner->file_site),
         fmt::format("the queue of event '{}' is at its limit of {} calls, so this one is dropped",
                     event.info().name, longest_queue),
         R"(call it less often, or choose another "overlap")"});
    return false;
  }
  std::pmr::vector<Value>& arguments = calls.emplace_back();
  for (const ParameterInfo& param : event.info().params)
    arguments.emplace_back(*param.type, *values++);
  return false;
}

void Runtime::end_activations_of(const Routine& event) {
  queued.erase(event);
  for (Running* running = running_; running != nullptr; running = running->outer) {
    running->is_dropped = running->is_dropped || running->routine == event;
  }
  const bool are_guarded = event.info().overlap != Overlap::parallel;
  std::pmr::vector<Waiter*> ended(&memory);
  for (const Frame* frame = waiters.frames_of(event.entity);
       frame != nullptr && (!are_guarded || Waiters::is_guarded(*frame)); frame = frame->next) {
    if (frame->caller == nullptr && !frame->waiter->is_fork && frame->routine() == event) {
      ended.push_back(frame->waiter);
    }
  }
  for (Waiter* waiter : ended) drop(*waiter);
}

// Those that follow one another without a wait share a budget, since each could queue another.
void Runtime::start_queued(const Routine& event) {
  Allowance allowance = fresh_allowance();
  for (auto calls = queued.find(event); calls != queued.end() && !is_under_way(event);
       calls = queued.find(event)) {
    const bool is_spent = --allowance.steps < 0;
    if (is_spent) faults.report(Fault::out_of_steps, event.owner->file_site);
    if (is_spent || event.owner->pool->is_leaving(event.entity)) {
      queued.erase(calls);
      return;
    }
    CallValues values;
    for (const Value& argument : calls->second.front()) values.add(argument);
    calls->second.pop_front();
    if (calls->second.empty()) queued.erase(calls);
    start(event, values.data(), allowance);
  }
}

}  // namespace magnetar::runtime
