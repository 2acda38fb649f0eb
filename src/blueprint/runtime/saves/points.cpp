#include "blueprint/runtime/saves/points.hpp"

#include <algorithm>
#include <ranges>

#include "core/diagnostics.hpp"
#include "reflect/pattern.hpp"

namespace magnetar::runtime {
namespace {

// A frame holds a parameter as it was passed under ".name", and as it was changed under "name".
Point::Held held_as(const std::string& name, const FunctionInfo& function,
                    const GraphNotes& notes) {
  Point::Held held{name};
  const bool is_passed = name.starts_with('.');
  const auto param =
      std::ranges::find(function.params, name.substr(is_passed ? 1 : 0), &ParameterInfo::name);
  const auto noted = std::ranges::find(notes.values, name, &ParameterInfo::name);
  if (param != function.params.end() && (is_passed || noted == notes.values.end())) {
    for (const char* mark : {is_passed ? "." : "", is_passed ? "" : "."}) {
      held.was.push_back(mark + param->name);
      for (const std::string& former : param->was) held.was.push_back(mark + former);
    }
    held.initial = &param->initial;
  } else if (noted != notes.values.end()) {
    held.was = noted->was;
    if (noted->initial) held.initial = &noted->initial;
  }
  return held;
}

// A wait asks for what it waits for, and straight after that to be suspended.
std::string_view kind_of_wait(Service before) {
  switch (before) {
    case Service::poll: return "condition";
    case Service::await_event: return "event";
    case Service::wait: return "node";
    case Service::delay:
    case Service::retrigger: return "delay";
    default: return "call";
  }
}

}  // namespace

Topic topic_of(const LinkedRequest& awaited, Entity entity) {
  return awaited.event != nullptr ? Topic::of(entity, *awaited.event)
                                  : Topic::of(entity, *awaited.owner, awaited.function);
}

bool Point::reaches(Entity self, const Routine& callee) const {
  if (call == nullptr) return false;
  const FunctionInfo& function = callee.info();
  const TypeInfo& type = *callee.owner->type;
  if (!std::ranges::equal(request->received, function.results,
                          [](const Request::Item& received, const ParameterInfo& result) {
                            return interchangeable(*received.type, *result.type);
                          })) {
    return false;
  }
  if (call->subject == nullptr) {
    return callee.owner == request->home && callee.entity == self && function.place == call->place;
  }
  if (!type.is_a(*call->subject)) return false;
  if (!call->subject->is_interface) return function.place == call->place;
  const Implementation::Function& given =
      type.implementation_of(*call->subject)->functions[call->place];
  return given.method == nullptr && given.index == function.place;
}

Point Points::describe(const LinkedRequest& request) const {
  static const GraphNotes none;
  const FunctionInfo& function = as_written(request.home->type->functions[request.function]);
  const auto noted = notes_.find(
      {function.author, function.kind == FunctionKind::function ? function.name : event_graph});
  const GraphNotes& notes = noted == notes_.end() ? none : noted->second;

  Point point{&request, "call"};
  if (request.service == Service::start_timer) {
    point.kind = "timer";
  } else if (const auto call = notes.calls.find(request.node); call != notes.calls.end()) {
    point.call = &call->second;
  } else if (request.number != 0) {
    const LinkedRequest& before = request.home->requests[request.number - 1];
    point.kind = kind_of_wait(before.service);
    if (const auto waits = notes.waits.find(request.node); waits != notes.waits.end())
      point.node_type = waits->second;
    if (before.service == Service::await_event) point.awaited = &before;
  }
  for (const LinkedRequest::Kept& kept : request.kept) {
    std::string name = kept.item->name;
    // They become the keys of one object.
    while (std::ranges::contains(point.values, name, &Point::Held::name)) name += '\'';
    Point::Held& held = point.values.emplace_back(held_as(name, function, notes));
    if (held.initial != nullptr && !interchangeable(held.initial->type(), *kept.item->type)) {
      held.initial = nullptr;
    }
  }
  return point;
}

const Points::ByNode& Points::within(const InstalledClass& owner) {
  const auto [entry, is_new] = by_class_.try_emplace(&owner);
  if (!is_new) return entry->second;
  for (const LinkedRequest& request : owner.requests) {
    // A fork's frame is resumed at once, so it never waits.
    if (!request.is_point() || request.service == Service::fork) continue;
    entry->second.try_emplace({request.function, request.node}, describe(request));
  }
  return entry->second;
}

const Point& Points::of(const LinkedRequest& request) {
  return within(*request.home).at({request.function, request.node});
}

const Point* Points::find(const InstalledClass& owner, std::uint32_t function,
                          std::string_view node) {
  const ByNode& points = within(owner);
  const auto found = points.find({function, node});
  return found == points.end() ? nullptr : &found->second;
}

Fitted<const Point*> Points::fit(const Routine& routine, const TypeInfo* author,
                                 std::string_view node, const Way& wait, const Routine& callee) {
  const std::vector<FunctionInfo>& functions = routine.owner->type->functions;
  const Point* point = nullptr;
  bool has_version = false;
  // If its author no longer has it, it may have moved to an heir or an ancestor.
  for (std::uint32_t i = routine.function; i < functions.size() && !has_version; ++i) {
    if (functions[i].place != routine.function) continue;
    has_version = functions[i].author == author;
    if (has_version || point == nullptr) point = find(*routine.owner, i, node);
  }
  // An override that is gone leaves its parent's version, which it had called, in its place.
  if (!has_version && callee.owner == routine.owner && callee.entity == routine.entity &&
      callee.info().place == routine.function) {
    return nullptr;
  }
  if (point == nullptr) return misfit("the node '{}' is gone, or no longer waits", node);
  if (callee.owner == nullptr && (point->kind == "call" || point->kind != wait.kind ||
                                  point->node_type != wait.type.value_or(point->node_type))) {
    return misfit("the node now waits in another way");
  }
  if (callee.owner != nullptr && !point->reaches(routine.entity, callee)) {
    return misfit("the node '{}' no longer calls {}", node, as_written(callee.info()).name);
  }
  return point;
}

Fitted<void> fit_handler(const Routine& dispatcher, const Routine& handler) {
  const FunctionInfo& given = dispatcher.info();
  const FunctionInfo& taken = handler.info();
  if (given.kind != FunctionKind::dispatcher) return misfit("'{}' is no dispatcher", given.name);
  if (taken.kind == FunctionKind::dispatcher || !taken.results.empty() ||
      !std::ranges::equal(taken.params, given.params | std::views::take(taken.params.size()),
                          [](const ParameterInfo& a, const ParameterInfo& b) {
                            return interchangeable(*a.type, *b.type);
                          })) {
    return misfit("it does not fit the dispatcher '{}'", given.name);
  }
  return {};
}

}  // namespace magnetar::runtime
