#include "host/session/debugger/stack_view.hpp"

#include <algorithm>
#include <ranges>

#include "blueprint/kernels/kernels.hpp"
#include "host/session/live_values.hpp"

namespace magnetar::host {
namespace {

// "a.b." of "a.b.c".
std::string_view prefix_of(std::string_view id) { return id.substr(0, id.rfind('.') + 1); }

// Those of one use of a macro, or of the function itself. A pin has its node between.
std::vector<live::NamedValue> under(std::string_view prefix,
                                    const std::vector<live::NamedValue>& values, bool are_pins) {
  std::vector<live::NamedValue> own;
  for (const live::NamedValue& value : values) {
    const std::string_view name = value.name;
    const bool is_own = prefix_of(are_pins ? name.substr(0, name.rfind('.')) : name) == prefix;
    if (is_own && !std::ranges::contains(own, name, &live::NamedValue::name)) own.push_back(value);
  }
  return own;
}

}  // namespace

void StackView::add(const runtime::Routine& routine, live::StackFrame whole, const Call* call) {
  const FunctionInfo& function = runtime::as_written(routine.info());
  const TypeInfo& type = *routine.owner->type;
  const compiler::Graph& graph = classes_.graph_of(routine.info());
  const void* instance =
      routine.owner->pool != nullptr ? routine.owner->pool->get(routine.entity) : nullptr;
  whole.at.file = subject_.generation.project->class_of(*function.author).asset->file;
  whole.at.graph = graph.name;
  whole.component = type.name;
  whole.entity = routine.entity;
  if (instance != nullptr) whole.variables = show_variables(type, instance);

  for (std::string node = whole.at.node; frames.size() < most_frames;) {
    const std::string prefix(prefix_of(node));
    calls.push_back(call);
    live::StackFrame& frame = frames.emplace_back(whole);
    frame.at.node = node;
    frame.pins = under(prefix, whole.pins, true);
    frame.locals = under(prefix, whole.locals, false);
    const auto use = std::ranges::find(graph.uses, prefix, &graph::MacroUse::prefix);
    if (use == graph.uses.end()) {
      frame.kind = function.kind == FunctionKind::function ? live::StackFrame::Kind::function
                                                           : live::StackFrame::Kind::event;
      frame.name = function.name;
      return;
    }
    frame.kind = live::StackFrame::Kind::macro;
    frame.name = use->macro;
    frame.macro_file = use->file;
    for (const graph::Variable& variable : graph.macro_variables) {
      const FieldInfo* field =
          function.author->find_node_state(compiler::state_key(graph.name, variable.name));
      if (instance != nullptr && field != nullptr && prefix_of(variable.name) == prefix)
        frame.variables.push_back(
            show_value(variable.name, *field->type, field->value_in(instance).data()));
    }
    node = prefix.substr(0, prefix.size() - 1);
  }
}

void StackView::add_call(const Call& call, bool is_unchanged, const Location* error) {
  live::StackFrame whole{.has_waited = call.has_waited};
  if (call.at != nullptr) whole.at = call.at->at;
  if (error != nullptr && !error->node.empty() && error->graph == call.entry->at.graph)
    whole.at.node = error->node;
  for (const auto& [spot, values] : call.pins | std::views::reverse) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_unchanged || !spot->probe->is_fleeting[i])
        whole.pins.push_back(
            show_value(spot->values()[i].name, *spot->values()[i].type, values[i]));
    }
  }
  for (std::size_t i = 0; const Request::Item& item : call.entry->values()) {
    if (call.knows(i))
      (i < call.entry->probe->locals ? whole.locals : whole.pins)
          .push_back(show_value(item.name, *item.type, call.values[i]));
    ++i;
  }
  add(call.routine, std::move(whole), &call);
}

void StackView::add_waiting(runtime::Frame* innermost) {
  for (runtime::Frame* frame = innermost; frame != nullptr && frames.size() < most_frames;
       frame = frame->caller) {
    const runtime::Point& point = subject_.points.of(*frame->point);
    const compiler::Graph& graph = classes_.graph_of(frame->routine().info());
    live::StackFrame whole{.at = {.node = frame->point->node}, .has_waited = true};
    for (std::size_t i = frame->point->received.size(); i < point.values.size(); ++i) {
      std::string name = point.values[i].name;
      if (point.values[i].is_working_of_a_node() || name.starts_with(':')) continue;
      if (name.starts_with('.')) name.erase(0, 1);
      const bool is_local =
          !name.contains('.') || std::ranges::contains(graph.locals, name, &ParameterInfo::name);
      (is_local ? whole.locals : whole.pins)
          .push_back(show_value(name, *frame->point->kept[i].item->type, frame->value(i)));
    }
    add(frame->routine(), std::move(whole), nullptr);
  }
}

// Of an activation's code that has no probes, only the event that it began in is known.
void StackView::add_running(const CallStack& stack, bool is_unchanged, const Location* error) {
  auto call = stack.calls().rbegin();
  for (Running* running = subject_.runtime.running(); running != nullptr;
       running = running->outer) {
    runtime::Routine outermost;
    for (; call != stack.calls().rend() && call->running == running; ++call) {
      const bool is_innermost = frames.empty();
      if (frames.size() < most_frames)
        add_call(*call, is_innermost && is_unchanged, is_innermost ? error : nullptr);
      outermost = call->routine;
    }
    runtime::Routine root = running->root;
    if (const runtime::InstalledClass* ticking = running->ticking) {
      const TypeInfo& type = *ticking->type;
      root = {subject_.runtime.class_of(type),
              static_cast<std::uint32_t>(kernels::find_tick(type).value_or(0)),
              running->activation.context.self};
    }
    if (running->callers != nullptr) {
      add_waiting(running->callers);
    } else if (root.owner != nullptr && root != outermost) {
      add(root, {}, nullptr);
    }
  }
}

}  // namespace magnetar::host
