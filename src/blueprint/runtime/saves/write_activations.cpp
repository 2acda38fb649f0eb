#include <ranges>

#include "blueprint/runtime/saves/saved_activations.hpp"

namespace magnetar::runtime {
namespace {

using saves::SaveWriter;

// The engine's events have a key of their own, since a function may have the name of one.
void write_routine(const Routine& routine, SaveWriter& out) {
  const FunctionInfo& function = as_written(routine.info());
  out.key("entity").entity(routine.entity);
  out.key("class").text(routine.owner->type->name);
  out.key(function.engine_event != nullptr ? "event" : "function").text(function.name);
}

void write_frame(Frame& frame, const Point& point, SaveWriter& out) {
  write_routine(frame.routine(), out);
  if (const TypeInfo* author = frame.routine().info().author; author != frame.point->home->type) {
    out.key("author").text(author->name);
  }
  out.key("node").text(frame.point->node);
  if (point.values.empty()) return;
  out.key("values").object([&] {
    for (std::size_t i = 0; i < point.values.size(); ++i) {
      out.key(point.values[i].name).value(*frame.point->kept[i].item->type, frame.value(i));
    }
  });
}

void write_watch(const Runtime& runtime, const Waiter& waiter, const Point& point,
                 const std::set<Signal>& promised, SaveWriter& out) {
  const Topic topic = waiter.watch->first.first;
  if (topic.event == 0) {
    const auto signal = static_cast<Signal>(topic.subject);
    out.key(runtime.jobs->is_wanted(signal) || promised.contains(signal) ? "job" : "signal")
        .integer(std::to_underlying(signal));
    return;
  }
  const LinkedRequest& awaited = *point.awaited;
  out.key("awaits").object([&] {
    out.key("entity").entity(Entity{topic.subject});
    if (awaited.event != nullptr) return out.key("event").text(awaited.event->name);
    out.key("function").text(awaited.owner->functions[awaited.function].name);
  });
}

void write_waiter(const Runtime& runtime, const Waiter& waiter, Points& points,
                  const std::set<Signal>& promised, SaveWriter& out) {
  const Point& point = points.of(*waiter.innermost->point);
  out.key("wait").text(point.kind);
  if (point.kind == "node") out.key("type").text(point.node_type);
  if (waiter.due != 0) out.key("due").integer(waiter.due);
  if (waiter.is_watching) write_watch(runtime, waiter, point, promised, out);
  if (waiter.id != Signal::none) {
    const Runtime::Named& named = runtime.named.at(waiter.id);
    out.key("id").integer(std::to_underlying(waiter.id));
    if (named.period != 0) out.key("period").integer(named.period);
    if (named.paused != 0) out.key("paused").integer(named.paused);
  }
  if (waiter.is_fork) out.key("fork").boolean(true);
  out.key("frames").list([&] {
    for (Frame* frame = waiter.innermost; frame != nullptr; frame = frame->caller) {
      out.object([&] { write_frame(*frame, points.of(*frame->point), out); });
    }
  });
}

void write_queued(const Routine& event, std::span<const Value> arguments, SaveWriter& out) {
  write_routine(event, out);
  out.key("values").object([&] {
    for (const auto& [param, argument] : std::views::zip(event.info().params, arguments)) {
      out.key(param.name).value(argument.type(), argument.data());
    }
  });
}

}  // namespace

void write_activations(const Runtime& runtime, Points& points, const std::set<Signal>& promised,
                       SaveWriter& out) {
  out.key("activations").list([&] {
    for (const Waiter* waiter : runtime.waiters.all()) {
      out.object([&] { write_waiter(runtime, *waiter, points, promised, out); });
    }
  });
  out.key("bindings").list([&] {
    for (const Listeners::Binding& binding : runtime.listeners.all()) {
      out.object([&] {
        out.key("dispatcher").object([&] { write_routine(binding.dispatcher, out); });
        out.key("handler").object([&] { write_routine(binding.handler, out); });
      });
    }
  });
  out.key("queued").list([&] {
    for (const auto& [event, calls] : runtime.queued) {
      for (const auto& arguments : calls) out.object([&] { write_queued(event, arguments, out); });
    }
  });
}

}  // namespace magnetar::runtime
