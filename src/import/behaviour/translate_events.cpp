// A class has one node for each event, which then runs the graph's handlers in their order.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/ascii.hpp"
#include "import/behaviour/translator.hpp"

namespace magnetar::import::behaviour {

void Translator::declare_events() {
  for (const Event& event : graph_.events) {
    CustomEvent made{callable_names_.claim(
        event.id.empty() ? fmt::format("event_{}", events_.size()) : cleaned(event.id, ".:"))};
    Names names{"", "target", "then"};
    for (const Slot& value : event.values)
      made.params.push_back(names.claim(cleaned(value.id, ".:")));
    events_.push_back(std::move(made));
  }
  for (const Node& node : graph_.nodes) {
    stops_events_ =
        stops_events_ || ascii::lower_case(node.declaration->op) == "event/stoppropagation";
    reads_events_ =
        reads_events_ || std::ranges::contains(node.arguments, "event", &Argument::socket);
  }
}

void Translator::attend(const Node& node, Audience& audience, bool needs_reference) {
  if (audience.raise.empty() && (reads_events_ || needs_reference))
    audience.raise = sketch_.add("macro:raise");
  audience.handlers.push_back(node.index);
  made_[node.index].is_data = false;
  made_[node.index].outputs.try_emplace("event", type_named("Ref"),
                                        Feed{audience.raise + ".event"});
}

void Translator::on_start(const Node& node) { attend(node, start_); }

void Translator::on_tick(const Node& node) {
  emit(node, toolkit_.find("event/onTick"));
  attend(node, tick_);
}

void Translator::receive(const Node& node) {
  const std::size_t index = node.index_setting("event", events_.size());
  CustomEvent& event = events_[index];
  const std::vector<Slot>& values = graph_.events[index].values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (event.kept_in.size() == i) {
      event.kept_in.push_back(variable_names_.claim(event.name + " " + event.params[i]));
      class_.variables.push_back(
          {event.kept_in[i], std::string(values[i].type->name), values[i].initial});
    }
    made_[node.index].outputs[values[i].id] = {values[i].type,
                                               {add(node, "get:" + event.kept_in[i])}};
  }
  attend(node, event.audience);
}

void Translator::send(const Node& node) {
  const std::size_t index = node.index_setting("event", events_.size());
  CustomEvent& event = events_[index];
  const bool echoes = cycles_.echoes(node);
  if (echoes && event.later.empty()) event.later = callable_names_.claim(event.name + " later");
  const std::string id = add(node, "call:" + (echoes ? event.later : event.name), true);
  for (const auto& [value, pin] : std::views::zip(graph_.events[index].values, event.params))
    connect(id, pin, input(node, value.id, value.type));
  made_[node.index].exits["out"] = {id};
}

void Translator::extension(const Node& node) {
  const auto& [op, name, inputs, outputs] = *node.declaration;
  for (const Slot& slot : inputs) input(node, slot.id, slot.type);
  const std::span<const Operation> known = toolkit_.find(fmt::format("{} {}", op, name));
  const auto is_given = [&](const Slot& slot) {
    return std::ranges::any_of(known[0].outputs, [&](const Operation::Socket& socket) {
      return socket.id == slot.id && socket.type == slot.type;
    });
  };
  Made& made = made_[node.index];
  if (!name.starts_with("KHR_") || known.empty() || !inputs.empty() ||
      !std::ranges::all_of(outputs, is_given)) {
    leave_out(node, fmt::format("operation {} of {} is not supported, and does nothing", op, name));
    for (const Slot& slot : outputs)
      made.outputs[slot.id] = {slot.type, {.literal = slot.type->unset()}};
    return;
  }
  const std::string event = ascii::lower_case(op);
  Audience& audience =
      event == "event/onselect" ? select_ : (event == "event/onhoverin" ? hover_in_ : hover_out_);
  attend(node, audience, true);
  const Value occurrence = made.outputs.at("event");
  listeners_[node.index] =
      emit(node, known,
           {{"stops", constant(node.bool_setting("stopPropagation").value_or(false))},
            {"occurrence", occurrence}});
  made.entries.clear();
}

// An output for each of so many handlers.
std::vector<Outlet> Translator::fan_out(const Chain& from, std::size_t count,
                                        const Audience& audience) {
  if (count <= 1) return std::vector<Outlet>(count, from.outlet);
  const Chain steps = from.run("sequence", {}, "handlers");
  std::vector<Outlet> outlets;
  for (std::size_t i = 0; i < count; ++i) {
    Chain step = steps.by(std::to_string(i));
    if (i > 0 && stops_events_ && !audience.raise.empty()) {
      sketch_.bind("event", {audience.raise + ".event"});
      step = step.when("not is_silenced(event)");
    }
    outlets.push_back(step.outlet);
  }
  return outlets;
}

void Translator::deliver(const Chain& from, const Audience& audience) {
  if (!audience.raise.empty()) sketch_.lead(from.outlet, audience.raise);
  const Chain raised = audience.raise.empty() ? from : Chain{&sketch_, {audience.raise}};
  const std::vector<Outlet> outlets = fan_out(raised, audience.handlers.size(), audience);
  for (const auto& [handler, outlet] : std::views::zip(audience.handlers, outlets))
    made_[handler].exits["out"] = outlet;
}

// Runs the handlers of a node, and then those of each above it.
Chain Translator::bubble(const Chain& from, const Audience& audience, Inputs inputs) {
  if (audience.handlers.empty()) return from;
  sketch_.lead(from.outlet, audience.raise);
  const Chain visit = Chain{&sketch_, {audience.raise}}.run("macro:bubble", inputs, "bubble");
  sketch_.connect(visit.outlet.node, "event", {audience.raise + ".event"});
  const Chain choice = visit.by("visit").run("switch", {}, "by_node");
  sketch_.connect(choice.outlet.node, "value", {visit.outlet.node + ".node"});
  std::map<std::int32_t, std::vector<std::size_t>> by_node;
  for (const std::size_t handler : audience.handlers) {
    const std::int32_t index = graph_.nodes[handler].int_setting("nodeIndex").value_or(-1);
    if (index >= 0 && std::cmp_less(index, document_["nodes"].size())) {
      by_node[index].push_back(handler);
    } else {
      document_.sources.warning(fmt::format(
          "its graph's node {} listens to no node of the file, and never runs", handler));
    }
  }
  for (const auto& [index, handlers] : by_node) {
    const auto outlets = fan_out(choice.by(std::to_string(index)), handlers.size(), audience);
    for (const auto& [handler, outlet] : std::views::zip(handlers, outlets))
      sketch_.lead(outlet, listeners_.at(handler));
  }
  return visit.by("completed");
}

void Translator::start_custom_event(const CustomEvent& event, std::span<const Slot> values) {
  std::vector<Declared> params;
  for (const auto& [value, pin] : std::views::zip(values, event.params))
    params.push_back({pin, std::string(value.type->name), value.initial});
  const auto start = [&](const std::string& name) {
    const std::string id = sketch_.add("event:" + name, name);
    if (!params.empty()) sketch_.annotate(id, "params", declarations(params));
    return Chain{&sketch_, {id}};
  };
  const Chain first = start(event.name);
  Chain chain = first;
  for (const auto& [variable, pin] : std::views::zip(event.kept_in, event.params)) {
    chain = chain.run("set:" + variable, {}, "keep");
    sketch_.connect(chain.outlet.node, "value", {first.outlet.node + "." + pin});
  }
  deliver(chain, event.audience);
  if (event.later.empty()) return;
  const Chain later = start(event.later);
  const Chain call = later.run("wait_ticks").run("call:" + event.name, {}, "send");
  for (const std::string& pin : event.params)
    sketch_.connect(call.outlet.node, pin, {later.outlet.node + "." + pin});
}

void Translator::start_flows() {
  const auto on = [&](std::string_view event) { return Chain{&sketch_, {sketch_.add(event)}}; };
  const bool ticks = std::ranges::any_of(tick_.handlers, [&](std::size_t handler) {
    return !graph_.nodes[handler].flows.empty() || reads_events_;
  });
  const bool hovers = !hover_in_.handlers.empty() || !hover_out_.handlers.empty();
  std::vector<Outlet> in_tick;
  if (ticks || hovers) in_tick = fan_out(on("on_tick"), ticks && hovers ? 2 : 1, {});
  if (ticks) {
    const Chain first = Chain{&sketch_, in_tick.front()}.run("macro:start_then_tick", {}, "first");
    deliver(first.by("start"), start_);
    deliver(first.by("tick"), tick_);
  } else if (!tick_.handlers.empty()) {
    deliver(on("begin_play").set("start_time", "game_time()"), start_);
  } else if (!start_.handlers.empty()) {
    deliver(on("begin_play"), start_);
  }
  if (hovers) {
    const Chain moved = Chain{&sketch_, in_tick.back()}
                            .run("macro:track_pointer", {}, "pointer")
                            .gives("left", "left")
                            .gives("entered", "entered");
    bubble(bubble(moved, hover_out_, {{"from", "left"}, {"other", "entered"}}), hover_in_,
           {{"from", "entered"}, {"other", "left"}});
  }
  if (!select_.handlers.empty()) {
    const Chain click =
        on("on_input_mouse")
            .gives("button", "button")
            .gives("pressed", "pressed")
            .gives("position", "position")
            .run("macro:click",
                 {{"button", "button"}, {"pressed", "pressed"}, {"position", "position"}}, "click");
    bubble(click.gives("clicked", "node"), select_, {{"from", "clicked"}});
  }
  for (const auto& [event, described] : std::views::zip(events_, graph_.events))
    start_custom_event(event, described.values);
}

}  // namespace magnetar::import::behaviour
