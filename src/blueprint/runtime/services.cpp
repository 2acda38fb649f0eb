// Answers the requests of compiled code. reflect/request.hpp lists their operands.

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "blueprint/runtime/batch_node.hpp"
#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/workshop.hpp"
#include "core/past_limit.hpp"
#include "engine/call_values.hpp"
#include "reflect/pattern.hpp"

namespace magnetar::runtime {

namespace {

// Each activation has a budget of its own, so nothing else would stop those that multiply.
constexpr std::size_t most_waiting = 4'000'000;
constexpr std::size_t most_bindings = 4'000'000;

// How far a call through an interface has got among an entity's components. One may be removed
// while it waits, so this has the class as well as the position, which does for a renamed class.
constexpr int position_bits = 20;

std::int64_t bookmark_of(const Pool& called, std::size_t position) {
  const std::string& name = called.type().name;
  const std::uint64_t hash = detail::hash_bytes(name.data(), name.size());
  return static_cast<std::int64_t>(hash >> (position_bits + 1) << position_bits | (position + 1));
}

std::size_t position_after(std::int64_t bookmark, std::span<Pool* const> pools) {
  for (std::size_t i = 0; bookmark != 0 && i < pools.size(); ++i) {
    if (bookmark_of(*pools[i], i) >> position_bits == bookmark >> position_bits) return i + 1;
  }
  return static_cast<std::size_t>(bookmark & ((1 << position_bits) - 1));
}

}  // namespace

// Each service gives false if the activation has failed.
class Services {
 public:
  Services(Runtime& runtime, Activation& activation, LinkedRequest& request, void* const* operands)
      : runtime_(runtime),
        world_(runtime.world),
        running_(*runtime.running_),
        activation_(activation),
        request_(request),
        operands_(operands) {}

  bool suspend() {
    Frame* frame = new_frame();
    (running_.innermost == nullptr ? running_.innermost : running_.outermost->caller) = frame;
    running_.outermost = frame;
    return true;
  }

  bool restore() {
    Frame* frame = std::exchange(running_.resuming, nullptr);
    for (std::size_t i = 0; i < request_.operands.size(); ++i) {
      request_.operands[i].type->assign(operands_[i], frame->value(i));
    }
    runtime_.waiters.free_frame(frame);
    return true;
  }

  bool fork() {
    return call(
        [&](Runtime::Allowance& allowance) { runtime_.start_fork(new_frame(), allowance); });
  }

  bool new_timer() {
    at<Signal>(0) = world_.new_signal();
    return true;
  }

  bool start_timer() {
    check_room_to_wait();
    const std::int64_t ticks = world_.ticks_in(at<double>(1));
    Waiter& waiter = runtime_.waiters.add(new_frame(), {world_.ticks + ticks}, at<Signal>(0), true);
    runtime_.named[waiter.id] = {&waiter, true, at<bool>(2) ? ticks : 0};
    return true;
  }

  bool delay() { return wait_until({world_.ticks + world_.ticks_in(at<double>(0))}); }

  bool retrigger() {
    const Signal own = runtime_.current_id();
    if (const Signal last = std::exchange(at<Signal>(0), own); last != own) runtime_.cancel(last);
    return true;
  }

  bool poll() {
    const bool is_out = at<double>(1) > 0 && at<std::int64_t>(0) >= world_.ticks_in(at<double>(1));
    if (at<double>(1) > 0 && !is_out) ++at<std::int64_t>(0);
    return is_out || wait_until({world_.ticks + 1});
  }

  bool wait() {
    const auto [tick, signal] = at<detail::Wake>(0);
    if (tick == 0 && signal == 0) return true;
    return wait_until({tick == 0 ? 0 : std::max(tick, world_.ticks + 1),
                       signal == 0 ? std::nullopt : std::optional(Topic::of(Signal(signal)))});
  }

  bool await_event() {
    const Entity entity = at<Entity>(0);
    if (request_.event != nullptr ? !require_entity(entity) : !member_of(entity)) return false;
    return wait_until({at<double>(1) > 0 ? world_.ticks + world_.ticks_in(at<double>(1)) : 0,
                       request_.event != nullptr
                           ? Topic::of(entity, *request_.event)
                           : Topic::of(entity, *request_.owner, request_.function)});
  }

  bool background() {
    Wait wait(at<detail::Wake>(0));
    const Routine routine{runtime_.class_of(*request_.owner), request_.function, self()};
    return runtime_.workshop_->run(wait, routine, operands_ + 1);
  }

  bool start_event() {
    const std::optional<Routine> event = member_of(at<Entity>(0));
    return event && (!receives(*event) || fire(*event, operands_ + 1));
  }

  bool call_override() {
    const std::optional<Routine> function = member_of(at<Entity>(0));
    return function && call_function(*function, operands_ + 1);
  }

  bool call_interface() {
    const Entity entity = at<Entity>(0);
    const std::int64_t last = std::exchange(at<std::int64_t>(1), -1);
    // One that was removed during a wait has no more components to call.
    if (last == 0 && !require_entity(entity)) return false;
    const std::span<Pool* const> pools = world_.components_of(entity);
    for (std::size_t i = position_after(last, pools); i < pools.size(); ++i) {
      const Implementation* found = pools[i]->type().implementation_of(*request_.owner);
      if (found == nullptr) continue;
      at<std::int64_t>(1) = bookmark_of(*pools[i], i);
      const auto [function, method] = found->functions[request_.function];
      if (method != nullptr) return call_method(*method, *pools[i], entity);
      const Routine routine{runtime_.class_of(pools[i]->type()), function, entity};
      if (routine.info().kind == FunctionKind::function)
        return call_function(routine, operands_ + 2);
      return !receives(routine) || fire(routine, operands_ + 2);
    }
    const FunctionInfo& declared = request_.owner->functions[request_.function];
    for (std::size_t i = 2 + declared.params.size();
         const ParameterInfo& result : declared.results) {
      result.type->assign(operands_[i++], result.initial.data());
    }
    return true;
  }

  bool has_component() {
    const Entity entity = at<Entity>(0);
    at<bool>(1) = std::ranges::any_of(world_.components_of(entity), [&](const Pool* pool) {
      return pool->type().is_a(*request_.owner) && !pool->is_leaving(entity);
    });
    return true;
  }

  bool add_component() {
    const Entity entity = at<Entity>(0);
    if (!require_entity(entity)) return false;
    if (!world_.is_alive(entity)) return true;
    const Pool* holder = request_.pool->holder_of(entity);
    if (holder == nullptr) world_.attach(entity, *request_.pool, nullptr);
    if (holder == nullptr || !holder->is_leaving(entity)) return true;
    throw std::invalid_argument(fmt::format(
        "its {} is being removed, so another can be added on the next tick", holder->type().name));
  }

  bool remove_component() {
    const Entity entity = at<Entity>(0);
    if (Pool* holder = request_.pool->holder_of(entity)) world_.doom(entity, *holder);
    return true;
  }

  bool find_component() {
    Entity& oldest = at<Entity>(0) = Entity::none;
    each_holder([&](Entity entity) {
      if (oldest == Entity::none || world_.birth_of(entity) < world_.birth_of(oldest))
        oldest = entity;
    });
    return true;
  }

  bool find_components() {
    std::pmr::vector<Entity> entities(&runtime_.memory);
    each_holder([&](Entity entity) { entities.push_back(entity); });
    world_.sort_by_birth(entities);
    Array<Entity>& found = at<Array<Entity>>(0) = {};
    for (const Entity entity : entities) found.push(entity);
    return true;
  }

  bool time_node() {
    if (runtime_.node_times) runtime_.node_times->switch_to(request_);
    return true;
  }

  bool probe() {
    if (runtime_.inspector != nullptr) runtime_.inspector->probe(running_, request_, operands_);
    return true;
  }

  bool cancel() {
    const std::optional<Routine> event = member_of(at<Entity>(0));
    if (event) runtime_.end_activations_of(*event);
    return event.has_value();
  }

  bool bind() {
    const std::optional<Routine> dispatcher = member_of(at<Entity>(0));
    if (!dispatcher) return false;
    const std::size_t before = runtime_.listeners.count();
    runtime_.listeners.bind(*dispatcher, handler(), &request_);
    if (runtime_.listeners.count() <= std::max(before, most_bindings)) return true;
    runtime_.listeners.unbind(*dispatcher, handler());
    throw PastLimit(fmt::format("the limit of {} bound handlers is reached", most_bindings),
                    "unbind those that are no longer needed");
  }

  // What has been removed is unbound already, so unbinding from it is no error.
  bool unbind() {
    if (!world_.exists(at<Entity>(0))) return true;
    const std::optional<Routine> dispatcher = member_of(at<Entity>(0));
    if (dispatcher) runtime_.listeners.unbind(*dispatcher, handler());
    return dispatcher.has_value();
  }

  bool unbind_all() {
    const std::optional<Routine> dispatcher = member_of(at<Entity>(0));
    if (dispatcher) runtime_.listeners.unbind_all(*dispatcher);
    return dispatcher.has_value();
  }

  bool batch() {
    if (!request_.batch) request_.batch = std::make_shared<BatchNode>(world_, request_, operands_);
    request_.batch->run(self(), operands_);
    return true;
  }

  bool send() {
    const Entity entity = at<Entity>(1);
    return require_entity(entity) &&
           std::ranges::all_of(world_.components_of(entity), [&](const Pool* pool) {
             InstalledClass* owner = runtime_.class_of(pool->type());
             return owner == nullptr || send_to(*owner, entity, 2);
           });
  }

  // In the order of the entities' birth. Those that are spawned meanwhile do not get it.
  bool send_to_all() {
    std::pmr::vector<Entity> entities(&runtime_.memory);
    for (InstalledClass& owner : runtime_.classes_) {
      if (owner.pool == nullptr || !route_to(owner, 1).function) continue;
      entities.append_range(std::span(owner.pool->entities, owner.pool->count));
    }
    world_.sort_by_birth(entities);
    for (const Entity entity : entities) {
      for (const Pool* pool : world_.components_of(entity)) {
        InstalledClass* owner = runtime_.class_of(pool->type());
        if (owner != nullptr && !send_to(*owner, entity, 1)) return false;
      }
    }
    return true;
  }

 private:
  template <class T>
  [[nodiscard]] T& at(std::size_t operand) const {
    return *static_cast<T*>(operands_[operand]);
  }
  [[nodiscard]] Entity self() const { return activation_.context.self; }
  [[nodiscard]] Routine handler() const {
    return {request_.home, static_cast<std::uint32_t>(at<std::int64_t>(1)), self()};
  }
  Frame* new_frame() {
    return runtime_.waiters.new_frame(request_, self(), operands_ + request_.first_kept());
  }

  template <class Visit>
  void each_holder(Visit visit) {
    const auto visit_class = [&](const TypeInfo* type) {
      if (!type->has_instances()) return;
      const Pool& pool = world_.pool_of(*type);
      for (std::size_t i = 0; i < pool.count; ++i) {
        if (pool.leaving[i] != detail::Mark::set) visit(pool.entities[i]);
      }
    };
    visit_class(request_.owner);
    std::ranges::for_each(request_.owner->heirs, visit_class);
  }

  bool fail(Fault fault, std::int64_t a = 0, std::int64_t b = 0) {
    runtime_.faults.report(fault, request_.site, a, b);
    return false;
  }
  bool fail_to_find(Entity entity, const detail::PoolView& pool) {
    return fail(Fault::no_component, static_cast<std::int64_t>(entity),
                reinterpret_cast<std::int64_t>(&pool));
  }
  bool require_entity(Entity entity) {
    return world_.exists(entity) ||
           fail_to_find(entity, world_.pool_of(world_.catalogue.types.transform_component));
  }

  // The requested function, in whichever class descended from its own the entity has.
  std::optional<Routine> member_of(Entity entity) {
    const Pool* pool = request_.pool->holder_of(entity);
    if (pool != nullptr) return Routine{runtime_.class_of(pool->type()), request_.function, entity};
    fail_to_find(entity, *request_.pool);
    return std::nullopt;
  }

  // What is destroyed gets no more events, but for those that it sends itself.
  [[nodiscard]] bool receives(const Routine& event) const {
    return event.entity == self() || !event.owner->pool->is_leaving(event.entity);
  }

  void check_room_to_wait() const {
    if (runtime_.waiters.count() < most_waiting) return;
    throw PastLimit(fmt::format("the limit of {} waiting activations is reached", most_waiting),
                    R"(look for a fork or timer that multiplies, or set the event's "overlap")");
  }

  bool wait_until(const Waiters::Until& until) {
    check_room_to_wait();
    running_.until = until;
    activation_.is_suspending = true;
    return true;
  }

  // Takes the step of a call, and lends the rest of the budget to `callee`.
  template <class Callee>
  bool call(Callee callee) {
    if (--activation_.steps < 0) return fail(Fault::out_of_steps);
    if (activation_.depth >= detail::deepest_call) return fail(Fault::too_deep);
    Runtime::Allowance allowance{activation_.steps, activation_.depth + 1};
    callee(allowance);
    activation_.steps = allowance.steps;
    return true;
  }

  bool fire(const Routine& event, void* const* values) {
    return call([&](Runtime::Allowance& allowance) { runtime_.fire(event, values, allowance); });
  }

  // Within this activation, so its errors and waits are the caller's too.
  bool call_function(const Routine& function, void* const* values) {
    bool succeeded = false;
    const Entity caller = self();
    const int depth = activation_.depth;
    call([&](Runtime::Allowance& allowance) {
      activation_.depth = allowance.depth;
      succeeded = runtime_.enter(activation_, function, values);
      allowance.steps = activation_.steps;
    });
    activation_.context.self = caller;
    activation_.depth = depth;
    return succeeded;
  }

  bool call_method(const NodeInfo& method, Pool& pool, Entity entity) {
    const FunctionInfo& declared = request_.owner->functions[request_.function];
    CallValues values;
    std::pmr::vector<const Type*> types(&runtime_.memory);
    std::size_t input = 2;
    std::size_t output = input + declared.params.size();
    for (const Slot& slot : method.slots) {
      types.push_back(slot.type);
      values.borrow(slot.role != Role::target  ? operands_[slot.is_input() ? input++ : output++]
                    : method.changes_component ? pool.change(entity)
                                               : pool.get(entity));
    }
    method.thunk(activation_.context, values.data(), types.data());
    return true;
  }

  // The name is looked up once for each class, and again only if it changes.
  const LinkedRequest::Route& route_to(const InstalledClass& owner, std::size_t first_argument) {
    const TypeInfo& type = *owner.type;
    if (request_.routes.size() <= type.id) request_.routes.resize(type.id + 1);
    std::optional<LinkedRequest::Route>& route = request_.routes[type.id];
    if (route && route->name == at<String>(0)) return *route;
    route = {at<String>(0)};
    const FunctionInfo* event = type.find_function(route->name.view());
    if (event == nullptr || event->kind != FunctionKind::custom_event || event->is_private) {
      return *route;
    }
    route->function = static_cast<std::uint32_t>(event - type.functions.data());
    const std::span arguments = std::span(request_.operands).subspan(first_argument);
    for (const ParameterInfo& param : event->params) {
      const auto given = std::ranges::find_if(arguments, [&](const Request::Item& argument) {
        return argument.name == param.name || std::ranges::contains(param.was, argument.name);
      });
      route->sources.push_back(first_argument + (given - arguments.begin()));
      if (given == arguments.end() || interchangeable(*given->type, *param.type)) continue;
      route->mismatch = fmt::format("{}.{} takes '{}' as {}, not as {}", type.name, event->name,
                                    param.name, param.type->name, given->type->name);
    }
    return *route;
  }

  bool send_to(InstalledClass& owner, Entity entity, std::size_t first_argument) {
    const LinkedRequest::Route& route = route_to(owner, first_argument);
    if (!route.function) return true;
    if (!route.mismatch.empty()) throw std::invalid_argument(route.mismatch);
    const Routine event{&owner, *route.function, entity};
    CallValues values;
    for (std::size_t i = 0; const std::size_t source : route.sources) {
      const Value& otherwise = event.info().params[i++].initial;
      values.borrow(source < request_.operands.size() ? operands_[source] : otherwise.data());
    }
    return !receives(event) || fire(event, values.data());
  }

  Runtime& runtime_;
  GameWorld& world_;
  Runtime::Running& running_;
  Activation& activation_;
  LinkedRequest& request_;
  void* const* operands_;
};

bool Runtime::serve(Activation& activation, LinkedRequest& request, void* const* operands) {
  Services services(*this, activation, request, operands);
  try {
    switch (request.service) {
#define MAGNETAR_SERVICE(name) \
  case Service::name: return services.name();
      MAGNETAR_SERVICES(MAGNETAR_SERVICE)
#undef MAGNETAR_SERVICE
    }
  } catch (...) {
    faults.report(Fault::exception, request.site);
  }
  return false;
}

}  // namespace magnetar::runtime
