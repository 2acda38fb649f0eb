// The state is in the world's `shared` values, where nothing is kept for what is empty or 0. Those
// may come from a saved game, so none is trusted to have the type that it was given here.

#include "blueprint/nodes/waits/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "blueprint/runtime/runtime.hpp"
#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::nodes {
namespace {

using runtime::Runtime;
using Ids = Array<std::int64_t>;

// One of the world's shared values.
class Shared {
 public:
  Shared(const Context& context, const char* kind, const String& name)
      : world_(Runtime::of(context).world), types_(world_.catalogue.types) {
    if (!key_.join(kind, name)) throw std::length_error("the name is too long");
  }

  [[nodiscard]] Value* find(TypeKind kind) const {
    const auto found = world_.shared.find(key_.view());
    return found != world_.shared.end() && found->second.type().kind == kind ? &found->second
                                                                             : nullptr;
  }
  Value& put(Value value) {
    return world_.shared.insert_or_assign(std::string(key_.view()), std::move(value)).first->second;
  }
  void erase() {
    if (const auto found = world_.shared.find(key_.view()); found != world_.shared.end())
      world_.shared.erase(found);
  }

  [[nodiscard]] std::int64_t number() const {
    const Value* value = find(TypeKind::integer);
    return value == nullptr ? 0 : value->as<std::int64_t>();
  }
  void set(std::int64_t number) {
    if (number == 0) return erase();
    Value* value = find(TypeKind::integer);
    *static_cast<std::int64_t*>((value != nullptr ? *value : put(Value(types_.integer))).data()) =
        number;
  }

  [[nodiscard]] Ids ids() const {
    const Value* value = find(TypeKind::array);
    return value != nullptr && value->type().element == &types_.integer ? value->as<Ids>() : Ids();
  }
  void set(const Ids& ids) {
    if (ids.empty()) return erase();
    put(Value(types_.array_of(types_.integer), &ids));
  }

  // Far above the signals that the world hands out. Two names that share one only wake in vain.
  [[nodiscard]] Signal signal() const {
    return Signal(static_cast<std::int64_t>(key_.hash() >> 2 | 1ULL << 62));
  }

 private:
  GameWorld& world_;
  Types& types_;
  String key_;
};

// An array, and how many of its first values have been taken.
struct Channel {
  Channel(const Context& context, const String& channel)
      : name(channel),
        values(context, "channel ", channel),
        taken(context, "taken from ", channel) {}

  [[nodiscard]] std::int64_t length() const {
    const Value* array = values.find(TypeKind::array);
    const std::int64_t whole = array == nullptr ? 0 : array->type().length(array->data());
    return whole - std::clamp<std::int64_t>(taken.number(), 0, whole);
  }
  // Null if it is empty, and then it may take any type.
  [[nodiscard]] Value* holding(const TypeInfo& type) const {
    Value* array = length() == 0 ? nullptr : values.find(TypeKind::array);
    if (array == nullptr || array->type().element == &type ||
        (type.kind == TypeKind::entity && array->type().element->kind == TypeKind::entity)) {
      return array;
    }
    throw std::invalid_argument(fmt::format("the channel '{}' holds {}, not {}", name.view(),
                                            array->type().element->name, type.name));
  }
  void clear() {
    values.erase();
    taken.erase();
  }

  const String& name;
  Shared values;
  Shared taken;
};

// Waits for the signal, or gives false if the time is out.
bool wait_on(const Context& context, Wait& wait, Signal signal, double timeout) {
  const std::int64_t now = context.world.tick_count();
  const std::int64_t deadline = wait.is_over() ? wait.deadline()
                                : timeout > 0  ? now + context.world.ticks_in(timeout)
                                               : 0;
  if (deadline != 0 && deadline <= now) return false;
  wait.until(signal, deadline);
  return true;
}

// A lock is a queue of activations, of which the first holds it. Those that have ended are not in
// it.
Ids queue_for(const Context& context, const Shared& lock, Signal without = Signal::none) {
  Ids queue;
  for (const std::int64_t id : lock.ids()) {
    if (Signal{id} != without && Runtime::of(context).named.contains(Signal{id})) queue.push(id);
  }
  return queue;
}

void leave_queue(const Context& context, Shared& lock, Signal own) {
  lock.set(queue_for(context, lock, own));
  context.world.raise(own);
}

}  // namespace

void channel_send(const Context& context, const String& channel, Any<"T"> value) {
  Channel state(context, channel);
  Value* array = state.holding(info(value.type));
  if (array == nullptr) {
    state.clear();
    array = &state.values.put(
        Value(Runtime::of(context).world.catalogue.types.array_of(info(value.type))));
  }
  array->type().push(array->data(), value.value);
  context.world.raise(state.values.signal());
}

Patience channel_receive(const Context& context, Wait wait, const String& channel, double timeout,
                         AnyOut<"T"> value) {
  Channel state(context, channel);
  Value* array = state.holding(info(value.type));
  if (array == nullptr)
    return wait_on(context, wait, state.values.signal(), timeout) ? Patience::then
                                                                  : Patience::timed_out;
  const TypeInfo& type = array->type();
  const std::int64_t whole = type.length(array->data());
  const std::int64_t next = whole - state.length() + 1;
  value.type.assign(value.value, type.element_at(array->data(), next - 1));
  if (2 * next < whole) {
    state.taken.set(next);
    return Patience::then;
  }
  Value rest(type);
  for (std::int64_t i = next; i < whole; ++i)
    type.push(rest.data(), type.element_at(array->data(), i));
  state.clear();
  if (next < whole) state.values.put(std::move(rest));
  return Patience::then;
}

std::int64_t channel_length(const Context& context, const String& channel) {
  return Channel(context, channel).length();
}

void channel_clear(const Context& context, const String& channel) {
  Channel(context, channel).clear();
}

// Each waits on the one before it, whose id is raised when that leaves the queue or ends.
Patience lock(const Context& context, Wait wait, const String& name, double timeout) {
  Shared state(context, "lock ", name);
  const Signal own = Runtime::of(context).current_id();
  Ids queue = queue_for(context, state);
  const std::int64_t place = std::ranges::find(queue, std::to_underlying(own)) - queue.begin();
  if (place == queue.size()) {
    queue.push(std::to_underlying(own));
  } else if (!wait.is_over()) {
    throw std::logic_error(fmt::format(
        "this activation holds the lock '{}' already, so it would wait for ever", name.view()));
  }
  state.set(queue);
  if (place == 0 || wait_on(context, wait, Signal{queue[place - 1]}, timeout))
    return Patience::then;
  leave_queue(context, state, own);
  return Patience::timed_out;
}

void unlock(const Context& context, const String& name) {
  Shared state(context, "lock ", name);
  const Signal own = Runtime::of(context).current_id();
  if (const Ids queue = queue_for(context, state); queue.empty() || Signal{queue[0]} != own) {
    throw std::logic_error(fmt::format("this activation does not hold the lock '{}'", name.view()));
  }
  leave_queue(context, state, own);
}

bool is_locked(const Context& context, const String& name) {
  return !queue_for(context, Shared(context, "lock ", name)).empty();
}

std::int64_t counter_get(const Context& context, const String& counter) {
  return Shared(context, "counter ", counter).number();
}

std::int64_t counter_set(const Context& context, const String& counter, std::int64_t value) {
  Shared state(context, "counter ", counter);
  const std::int64_t previous = state.number();
  state.set(value);
  return previous;
}

std::int64_t counter_add(const Context& context, const String& counter, std::int64_t amount) {
  Shared state(context, "counter ", counter);
  const std::int64_t sum = maths::add(state.number(), amount);
  state.set(sum);
  return sum;
}

}  // namespace magnetar::nodes
