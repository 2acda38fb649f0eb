#include "blueprint/runtime/runtime.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <new>
#include <utility>

#include "blueprint/runtime/workshop.hpp"
#include "engine/call_values.hpp"
#include "magnetar/profile.hpp"
#include "reflect/unshared.hpp"

namespace magnetar::runtime {

Runtime::Runtime(GameWorld& game_world, std::int64_t step_budget, FaultLog::Sink sink)
    : world(game_world),
      faults(game_world, step_budget, std::move(sink)),
      step_budget_(step_budget == 0 ? LLONG_MAX : step_budget),
      workshop_(std::make_unique<Workshop>(*this)) {}

// Frames are laid out by their classes, so they go first.
Runtime::~Runtime() { waiters.clear(); }

Runtime& Runtime::of(const Context& context) {
  return static_cast<Runtime&>(*static_cast<GameWorld&>(context.world).behaviours);
}

InstalledClass& Runtime::install(const TypeInfo& type, const std::string& file,
                                 std::span<const Location> sites,
                                 std::span<const Request> requests) {
  InstalledClass& installed = classes_.emplace_back(&type);
  if (!type.is_library) installed.pool = &world.pool_of(type);
  installed.first_site = faults.add_sites(file, sites);
  const Location whole_file;
  installed.file_site = faults.add_sites(file, {&whole_file, 1});
  for (const Request& request : requests) {
    LinkedRequest& linked = link(request, installed, installed.first_site, installed.requests);
    linked.number = static_cast<std::uint32_t>(installed.requests.size() - 1);
    if (!request.is_point()) continue;
    linked.node = sites[request.site].node;
    Waiters::lay_out(linked);
  }
  classes_by_id_.resize(std::max<std::size_t>(classes_by_id_.size(), type.id + 1));
  return *(classes_by_id_[type.id] = &installed);
}

LinkedRequest& Runtime::link(const Request& request, InstalledClass& home, std::uint32_t first_site,
                             std::deque<LinkedRequest>& into) {
  LinkedRequest& linked = into.emplace_back(request, &home);
  linked.site += first_site;
  if (request.owner != nullptr && request.owner->has_instances()) {
    linked.pool = &world.pool_of(*request.owner);
  }
  return linked;
}

bool Runtime::is_in_use() const { return workshop_->has_calls(); }

Value Runtime::constant(const Value& value) const {
  return is_for_worker ? unshared(value.type(), value.data()) : value;
}

InstalledClass* Runtime::class_of(const TypeInfo& type) const {
  return type.id < classes_by_id_.size() ? classes_by_id_[type.id] : nullptr;
}

Runtime::Running::Running(Runtime& host, const Routine& started, const Allowance& allowance)
    : runtime(host),
      outer(std::exchange(host.running_, this)),
      routine(started),
      root(started),
      activation{{host.world, started.entity}, allowance.steps, allowance.depth},
      outer_call(host.calling) {
  runtime.calling = no_call;
  if (runtime.node_times) outer_site = runtime.node_times->switch_to(NodeTimes::no_site);
}

Runtime::Running::~Running() {
  if (runtime.node_times) runtime.node_times->switch_to(outer_site);
  if (runtime.inspector != nullptr) runtime.inspector->leave(*this);
  runtime.calling = outer_call;
  runtime.running_ = outer;
  if (resuming != nullptr) runtime.waiters.free_frame(resuming);
  runtime.waiters.free_frames(callers);
  runtime.waiters.free_frames(innermost);
  runtime.retire(id);
}

// An activation that C++ starts from within another has its own budget, but adds to the depth:
// they share one stack.
Runtime::Allowance Runtime::fresh_allowance() const {
  return {step_budget_, running_ == nullptr ? 0 : running_->activation.depth + 1};
}

bool Runtime::enter(Activation& activation, const Routine& routine, void* const* values) {
  InstalledClass& owner = *routine.owner;
  if (activation.depth > detail::deepest_call) {
    faults.report(Fault::too_deep, owner.file_site);
    return false;
  }
  activation.context.self = routine.entity;
  try {
    // A library has no instance, and reads none.
    void* instance = owner.pool != nullptr ? owner.pool->get(routine.entity) : &owner;
    return owner.code->run(activation, routine.function, instance, values);
  } catch (const std::bad_alloc&) {
    faults.report(Fault::exception, owner.file_site);
    return false;
  }
}

Runtime::Ending Runtime::start(const Routine& routine, void* const* values, Allowance& allowance) {
  Running running(*this, routine, allowance);
  const bool succeeded = enter(running.activation, routine, values);
  allowance.steps = running.activation.steps;
  return conclude(running, succeeded);
}

Runtime::Ending Runtime::resume(Running& running, Frame* innermost) {
  Activation& activation = running.activation;
  int depth = activation.depth;
  for (const Frame* frame = innermost; frame != nullptr; frame = frame->caller) {
    ++depth;
    running.root = frame->routine();
  }
  bool succeeded = true;
  for (running.callers = innermost;
       running.callers != nullptr && succeeded && !activation.is_suspending;) {
    const Frame& frame = *(running.resuming = running.callers);
    running.callers = frame.caller;
    const Routine routine = frame.routine();
    CallValues values;
    for (const ParameterInfo& param : routine.info().params) values.borrow(param.initial.data());
    for (std::size_t i = 0; const ParameterInfo& result : routine.info().results) {
      frame.caller != nullptr ? values.borrow(frame.caller->value(i++))
                              : values.add(result.initial);
    }
    activation.depth = --depth;
    activation.resume_point = frame.point->number + 1;
    succeeded = enter(activation, routine, values.data());
  }
  return conclude(running, succeeded);
}

void Runtime::resume(Waiter& waiter, Allowance& allowance) {
  if (has_lost_entity(waiter.innermost)) return drop(waiter);
  const Routine event = waiter.is_fork ? Routine() : waiter.outermost().routine();
  {
    Running running(*this, event, allowance);
    running.has_waited = true;
    running.id = waiter.id;
    running.tag = waiter.tag;
    if (waiter.id != Signal::none) named.at(waiter.id).waiter = nullptr;
    resume(running, waiters.remove(waiter));
    allowance.steps = running.activation.steps;
  }
  if (!queued.empty() && event.owner != nullptr) start_queued(event);
}

void Runtime::start_fork(Frame* frame, Allowance& allowance) {
  Running running(*this, {}, allowance);
  resume(running, frame);
  allowance.steps = running.activation.steps;
}

bool Runtime::has_lost_entity(const Frame* innermost) const {
  for (const Frame* frame = innermost; frame != nullptr; frame = frame->caller) {
    const Pool* pool = frame->point->home->pool;
    if (pool != nullptr ? pool->is_leaving(frame->self) : !world.is_alive(frame->self)) return true;
  }
  return false;
}

Runtime::Ending Runtime::conclude(Running& running, bool succeeded) {
  if (!succeeded) return Ending::failed;
  if (!running.activation.is_suspending) return Ending::finished;
  running.outermost->caller = std::exchange(running.callers, nullptr);
  if (running.is_dropped || has_lost_entity(running.innermost)) {
    if (const auto topic = running.until.topic; topic && topic->event == 0) {
      jobs->abandon(static_cast<Signal>(topic->subject));
    }
    return Ending::waiting;
  }
  Waiter& waiter =
      waiters.add(std::exchange(running.innermost, nullptr), running.until,
                  std::exchange(running.id, Signal::none), running.routine.owner == nullptr);
  waiter.tag = running.tag;
  if (waiter.id != Signal::none) named.at(waiter.id).waiter = &waiter;
  return Ending::waiting;
}

void Runtime::retire(Signal id) {
  if (id == Signal::none) return;
  named.erase(id);
  raise(id);
}

void Runtime::drop(Waiter& waiter) {
  // The job may be done, and its signal no longer watched, so the frame is asked.
  each_wake(*waiter.innermost,
            [&](const detail::Wake& wake) { jobs->abandon(Signal(wake.signal)); });
  const Signal id = waiter.id;
  waiters.free_frames(waiters.remove(waiter));
  retire(id);
  has_stalled_queues_ = !queued.empty();
}

Signal Runtime::current_id() {
  if (running_->id == Signal::none) named[running_->id = world.new_signal()];
  return running_->id;
}

void Runtime::cancel(Signal id) {
  const auto found = named.find(id);
  if (found == named.end()) return;
  if (found->second.waiter != nullptr) return drop(*found->second.waiter);
  for (Running* running = running_; running != nullptr; running = running->outer) {
    running->is_dropped = running->is_dropped || running->id == id;
  }
}

void Runtime::wait_for(Wait& wait, std::unique_ptr<Job> job, Jobs::Kind kind) {
  const Signal done = world.new_signal();
  jobs->start(done, std::move(job), kind);
  wait.until(done);
}

void Runtime::raise(Signal signal) { waiters.wake(Topic::of(signal), world.ticks + 1); }

// Each firing is an activation of its own, on a copy of the timer's frame.
void Runtime::fire_timer(Waiter& waiter) {
  if (has_lost_entity(waiter.innermost)) return drop(waiter);
  Frame* copy = waiters.copy_frame(*waiter.innermost);
  const std::int64_t period = named.at(waiter.id).period;
  period != 0 ? waiters.rearm(waiter, world.ticks + period) : drop(waiter);
  Allowance allowance = fresh_allowance();
  start_fork(copy, allowance);
}

void Runtime::resume_due() {
  const ProfileScope scope("waits");
  jobs->collect(finished_jobs_);
  for (const Signal done : finished_jobs_) {
    if (!waiters.wake(Topic::of(done), world.ticks)) jobs->abandon(done);
  }
  finished_jobs_.clear();
  while (Waiter* waiter = waiters.first_due(world.ticks)) {
    Allowance allowance = fresh_allowance();
    waiter->innermost->point->service == Service::start_timer ? fire_timer(*waiter)
                                                              : resume(*waiter, allowance);
  }
  if (!std::exchange(has_stalled_queues_, false)) return;
  for (auto next = queued.begin(); next != queued.end();) {
    const Routine event = next->first;
    start_queued(event);
    next = queued.upper_bound(event);
  }
}

void Runtime::forget(Entity entity, Pool* pool) {
  const InstalledClass* component = pool == nullptr ? nullptr : class_of(pool->type());
  if (pool != nullptr && component == nullptr) return;
  std::pmr::vector<Waiter*> lost(&memory);
  for (const Frame* frame = waiters.frames_of(entity); frame != nullptr; frame = frame->next) {
    if (pool == nullptr || frame->point->home == component) lost.push_back(frame->waiter);
  }
  std::ranges::sort(lost, {}, &Waiter::order);
  lost.erase(std::ranges::unique(lost).begin(), lost.end());
  for (Waiter* waiter : lost) drop(*waiter);

  for (auto next = queued.lower_bound({.entity = entity});
       next != queued.end() && next->first.entity == entity;) {
    next = pool == nullptr || next->first.owner == component ? queued.erase(next) : std::next(next);
  }
  if (listeners.count() != 0) listeners.forget(entity, component);
  if (waiters.is_any_watching()) {
    waiters.wake_watchers_of(entity, pool == nullptr ? nullptr : &pool->type(), world.ticks + 1);
  }
}

std::expected<Called, std::string_view> Runtime::run(Pool& pool, Entity entity,
                                                     std::size_t function, void* const* values) {
  Allowance allowance = fresh_allowance();
  switch (fire({class_of(pool.type()), static_cast<std::uint32_t>(function), entity}, values,
               allowance)) {
    case Ending::finished: return Called::finished;
    case Ending::waiting: return Called::waiting;
    default: return std::unexpected(faults.last_error());
  }
}

void Runtime::tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) {
  const InstalledClass& owner = *class_of(pool.type());
  if (pool.type().functions[function].may_wait || owner.is_debugged) {
    void* const values[] = {&delta_time};
    for (std::size_t i = 0; i < count; ++i) {
      if (pool.leaving[i] == detail::Mark::set) continue;
      std::ignore = run(pool, pool.entities[i], function, values);
    }
    return;
  }
  Running running(*this, {}, fresh_allowance());
  running.ticking = &owner;
  try {
    owner.code->tick(running.activation, function, pool, count, delta_time);
  } catch (const std::bad_alloc&) {
    faults.report(Fault::exception, owner.file_site);
  }
}

std::uint64_t Runtime::hash() const {
  std::uint64_t hash = 0;
  const auto add = [&](auto word) {
    hash = detail::hash_combine(hash, static_cast<std::uint64_t>(word));
  };
  const auto add_routine = [&](const Routine& routine) {
    add(routine.entity);
    add(String(std::string_view(routine.info().name)).hash());
  };
  for (const Waiter* waiter : waiters.all()) {
    add(waiter->due);
    for (Frame* frame = waiter->innermost; frame != nullptr; frame = frame->caller) {
      add_routine(frame->routine());
      add(String(std::string_view(frame->point->node)).hash());
      for (std::size_t i = 0; i < frame->point->kept.size(); ++i) {
        add(frame->point->kept[i].item->type->hash(frame->value(i)));
      }
    }
  }
  for (const Listeners::Binding& binding : listeners.all()) {
    add_routine(binding.dispatcher);
    add_routine(binding.handler);
  }
  for (const auto& [event, calls] : queued) {
    add_routine(event);
    for (const auto& arguments : calls) {
      for (const Value& argument : arguments) add(argument.type().hash(argument.data()));
    }
  }
  return hash;
}

}  // namespace magnetar::runtime
