#include "blueprint/runtime/handover.hpp"

#include <algorithm>
#include <ranges>

namespace magnetar::runtime {
namespace {

// A rename that is undone leaves the former name only in the old class.
const FunctionInfo* successor_in(const TypeInfo& heir, const FunctionInfo& function) {
  if (function.engine_event != nullptr) {
    const std::optional<std::size_t> index = heir.find_engine_event(*function.engine_event);
    return index ? &heir.functions[*index] : nullptr;
  }
  const FunctionInfo* found = heir.find_function(function.name);
  for (const std::string& former : function.was) {
    if (found == nullptr) found = heir.find_function(former);
  }
  return found;
}

template <class Member>
std::optional<std::size_t> find_source(const std::vector<Member>& sources, const Member& heir) {
  auto found = std::ranges::find(sources, heir.name, &Member::name);
  if (found == sources.end())
    found = std::ranges::find_first_of(sources, heir.was, {}, &Member::name);
  return found == sources.end() ? std::nullopt
                                : std::optional<std::size_t>(found - sources.begin());
}

// The handler that the request binds to the dispatcher, if it is one that does.
const FunctionInfo* bound_by(const LinkedRequest& request, const Routine& dispatcher) {
  const bool binds = request.service == Service::bind && request.function == dispatcher.function &&
                     dispatcher.owner->type->is_a(*request.owner);
  return binds ? request.home->type->find_function(request.operands.back().name) : nullptr;
}

}  // namespace

void Handover::run(Side from, Side to, Migration& migration) {
  to.runtime.jobs = std::move(from.runtime.jobs);
  Handover handover(from, to, migration);
  handover.move_waiters();
  handover.move_bindings();
  handover.move_queues();
}

void Handover::note(const LinkedRequest& point, std::string message) {
  Location where = from_.runtime.faults.site(point.site);
  where.pin.clear();
  migration_.note(std::move(where), std::move(message));
}

// The version that the instance would run now.
Fitted<Routine> Handover::successor(const Routine& routine) {
  const TypeInfo& type = *routine.owner->type;
  const TypeInfo* heir = migration_.successor(type);
  InstalledClass* owner = heir != nullptr ? to_.runtime.class_of(*heir) : nullptr;
  if (owner == nullptr || heir->is_library != type.is_library)
    return misfit("the class {} is gone", type.name);
  const FunctionInfo& written = as_written(routine.info());
  const FunctionInfo* function = successor_in(*heir, written);
  if (function == nullptr) return misfit("{} has no '{}' now", heir->name, written.name);
  return Routine{owner, function->place, routine.entity};
}

Fitted<Handover::Move> Handover::plan_move(const Frame& frame, const Frame* callee) {
  const Point& old = from_.points.of(*frame.point);
  const Fitted<const Point*> point =
      successor(frame.routine()).and_then([&](const Routine& routine) {
        return to_.points.fit(routine, migration_.successor(*frame.routine().info().author),
                              frame.point->node, {old.kind, old.node_type},
                              callee != nullptr ? callee->routine() : Routine());
      });
  if (!point) return std::unexpected(point.error());
  Move move{*point};
  if (move.point == nullptr) return move;
  if (const LinkedRequest* awaited = old.awaited) {
    const LinkedRequest& now = *move.point->awaited;
    const FunctionInfo* event =
        awaited->event == nullptr ? &awaited->owner->functions[awaited->function] : nullptr;
    if (now.event != awaited->event ||
        (event != nullptr &&
         successor_in(*now.owner, *event) != &now.owner->functions[now.function])) {
      return misfit("the node now waits for another event");
    }
  }
  for (const Point::Held& held : move.point->values) {
    const bool is_received = move.sources.size() < move.point->request->received.size();
    move.sources.push_back(find_source(old.values, held).value_or(Move::no_source));
    if (move.sources.back() != Move::no_source || is_received) continue;
    if (held.is_working_of_a_node())
      return misfit("the node '{}' has changed around it", held.node());
    note(*frame.point,
         held.name == ":resume"
             ? "its chains have changed, so what waits here goes on as if in no loop or sequence"
             : fmt::format("what waits here did not keep '{}', so it goes on with the default",
                           held.name.substr(held.name.starts_with('.') ? 1 : 0)));
  }
  return move;
}

const Fitted<Handover::Move>& Handover::move_for(const Frame& frame, const Frame* callee) {
  const auto [entry, is_new] =
      moves_.try_emplace({frame.point, callee != nullptr ? callee->point : nullptr,
                          callee != nullptr && callee->self == frame.self});
  if (is_new) entry->second = plan_move(frame, callee);
  return entry->second;
}

Fitted<void> Handover::move_values(Frame& frame, const Move& move, Frame& moved) {
  for (std::size_t i = 0; i < move.sources.size(); ++i) {
    const Point::Held& held = move.point->values[i];
    const TypeInfo& type = *moved.point->kept[i].item->type;
    if (held.initial != nullptr) type.assign(moved.value(i), held.initial->data());
    const std::size_t source = move.sources[i];
    if (source == Move::no_source ||
        migration_.convert(*frame.point->kept[source].item->type, frame.value(source), type,
                           moved.value(i))) {
      continue;
    }
    if (held.is_working_of_a_node())
      return misfit("the node '{}' has changed around it", held.node());
    note(*frame.point,
         fmt::format(
             "what waits here kept a '{}' that does not fit {}, so it goes on with the default",
             held.name, type.name));
  }
  return {};
}

Fitted<Frame*> Handover::move_frames(const Waiter& waiter) {
  Frame* innermost = nullptr;
  Frame* outermost = nullptr;
  for (Frame* frame = waiter.innermost; frame != nullptr; frame = frame->caller) {
    const Fitted<Move>& move = move_for(*frame, outermost);
    Fitted<void> moved;
    if (!move) {
      moved = std::unexpected(move.error());
    } else if (move->point != nullptr) {
      Frame* next = to_.runtime.waiters.new_frame(*move->point->request, frame->self, nullptr);
      (outermost == nullptr ? innermost : outermost->caller) = next;
      outermost = next;
      moved = move_values(*frame, *move, *next);
    }
    if (moved) continue;
    to_.runtime.waiters.free_frames(innermost);
    return std::unexpected(moved.error());
  }
  return innermost;
}

// A wait that nothing could end any more is due at the next tick.
Waiters::Until Handover::until_of(const Waiter& waiter, const Frame& moved) {
  if (!waiter.is_watching) return {waiter.due};
  const Topic topic = waiter.watch->first.first;
  if (topic.event == 0) return {waiter.due, topic};
  const LinkedRequest& awaited = *to_.points.of(*moved.point).awaited;
  const Entity entity{topic.subject};
  const GameWorld& world = to_.runtime.world;
  const auto has_event = [&](const Pool* pool) {
    return awaited.event != nullptr || pool->type().is_a(*awaited.owner);
  };
  if (std::ranges::any_of(world.components_of(entity), has_event))
    return {waiter.due, topic_of(awaited, entity)};
  return {world.ticks + 1};
}

void Handover::move_waiters() {
  Runtime& to = to_.runtime;
  std::vector<Signal> ended;
  std::map<std::pair<std::uint32_t, std::string>, std::size_t> cancelled;  // by site and reason
  for (const Waiter* waiter : from_.runtime.waiters.all()) {
    const Fitted<Frame*> frames = move_frames(*waiter);
    if (!frames) {
      ++cancelled[{waiter->innermost->point->site, frames.error()}];
      to.each_wake(*waiter->innermost,
                   [&](const detail::Wake& wake) { to.jobs->abandon(Signal(wake.signal)); });
      if (waiter->id != Signal::none) ended.push_back(waiter->id);
      continue;
    }
    Waiter& moved =
        to.waiters.add(*frames, until_of(*waiter, **frames), waiter->id, waiter->is_fork);
    moved.tag = waiter->tag;
    if (waiter->id == Signal::none) continue;
    (to.named[waiter->id] = from_.runtime.named.at(waiter->id)).waiter = &moved;
  }
  for (const Signal id : ended) to.raise(id);
  for (const auto& [key, count] : cancelled) {
    migration_.note(
        from_.runtime.faults.site(key.first),
        fmt::format("{} cancelled, since {}",
                    count == 1 ? "a wait is" : fmt::format("{} waits are", count), key.second));
  }
}

// A binding follows the node that made it, and passes to the handler that this names now. If the
// node is gone, a new one that binds the same handler is taken for it. Where the node is not known,
// any that could have made it counts.
Fitted<Listeners::Binding> Handover::rebind(const Listeners::Binding& binding) {
  const Fitted<Routine> dispatcher = successor(binding.dispatcher);
  if (!dispatcher) return std::unexpected(dispatcher.error());
  const TypeInfo* heir = migration_.successor(*binding.handler.owner->type);
  InstalledClass* owner = heir != nullptr ? to_.runtime.class_of(*heir) : nullptr;
  if (owner == nullptr || owner->pool == nullptr) return misfit("its class is gone");

  const FunctionInfo* same = successor_in(*heir, binding.handler.info());
  const auto is_at = [&](const LinkedRequest& request, const LinkedRequest& old) {
    const Location& now = to_.runtime.faults.site(request.site);
    const Location& then = from_.runtime.faults.site(old.site);
    return then.node == now.node && then.graph == now.graph;
  };
  const auto former_of = [&](const LinkedRequest& request) -> const LinkedRequest* {
    for (const LinkedRequest& old : binding.handler.owner->requests) {
      if (bound_by(old, binding.dispatcher) != nullptr && is_at(request, old)) return &old;
    }
    return nullptr;
  };
  // The higher, the better its claim.
  const auto claim_of = [&](const LinkedRequest& request) {
    const FunctionInfo* bound = bound_by(request, *dispatcher);
    if (bound == nullptr) return 0;
    const LinkedRequest* old = former_of(request);
    if (binding.maker != nullptr)
      return is_at(request, *binding.maker) ? 2 : int{bound == same && old == nullptr};
    return bound == same ? 2
                         : int{old != nullptr &&
                               bound_by(*old, binding.dispatcher) == &binding.handler.info()};
  };
  const auto best = std::ranges::max_element(owner->requests, {}, claim_of);
  if (best == owner->requests.end() || claim_of(*best) == 0)
    return misfit("the node that bound it is gone");
  const Routine handler{owner, bound_by(*best, *dispatcher)->place, binding.handler.entity};
  return fit_handler(*dispatcher, handler).transform([&] {
    return Listeners::Binding{*dispatcher, handler, 0, binding.maker != nullptr ? &*best : nullptr};
  });
}

void Handover::move_bindings() {
  using Kind = std::tuple<Routine, Routine, const LinkedRequest*>;  // with no entities
  std::map<Kind, Fitted<Listeners::Binding>> known;
  for (const auto& [dispatcher, handler, order, maker] : from_.runtime.listeners.all()) {
    const Listeners::Binding kind{
        {dispatcher.owner, dispatcher.function}, {handler.owner, handler.function}, 0, maker};
    const auto [entry, is_new] = known.try_emplace({kind.dispatcher, kind.handler, maker});
    if (is_new) entry->second = rebind(kind);
    if (const Fitted<Listeners::Binding>& now = entry->second) {
      to_.runtime.listeners.bind(
          {now->dispatcher.owner, now->dispatcher.function, dispatcher.entity},
          {now->handler.owner, now->handler.function, handler.entity}, now->maker);
    } else if (is_new) {
      migration_.note({from_.runtime.faults.site(handler.owner->file_site).file},
                      fmt::format("'{}' is unbound from '{}', since {}", handler.info().name,
                                  dispatcher.info().name, now.error()));
    }
  }
}

void Handover::move_queues() {
  Runtime& to = to_.runtime;
  for (const auto& [old, calls] : from_.runtime.queued) {
    Fitted<Routine> event = successor(old);
    if (event && event->info().kind != old.info().kind) event = misfit("it is no event now");
    if (!event) {
      migration_.note({from_.runtime.faults.site(old.owner->file_site).file},
                      fmt::format("what was queued for '{}' is dropped, since {}", old.info().name,
                                  event.error()));
      continue;
    }
    for (const std::pmr::vector<Value>& arguments : calls) {
      std::pmr::vector<Value>& moved = to.queued[*event].emplace_back();
      for (const ParameterInfo& param : event->info().params) {
        Value& argument = moved.emplace_back(param.initial);
        if (const std::optional<std::size_t> i = find_source(old.info().params, param))
          migration_.convert(arguments[*i].type(), arguments[*i].data(), *param.type,
                             argument.data());
      }
    }
  }
  to.has_stalled_queues_ =
      from_.runtime.has_stalled_queues_ ||
      !std::ranges::all_of(to.queued | std::views::keys,
                           [&](const Routine& event) { return to.is_waiting(event); });
}

}  // namespace magnetar::runtime
