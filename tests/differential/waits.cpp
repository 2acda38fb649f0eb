// Statements that wait, or that start or end other activations.

#include <fmt/format.h>

#include "differential/body.hpp"

namespace magnetar::testing::differential {

std::string Body::seconds() {
  if (dice_.one_in(6)) return values_.input(dice_.one_in(5) ? "$f" : "($i % 4) / 60.0");
  return dice_.pick({"=0", "=0.01", "=0.02", "=0.05"});
}

// Each activation gets a new budget when it has waited, so the budget alone does not keep them
// from multiplying. Nothing resets this count.
void Body::limit_passes(std::size_t most) {
  if (!routine_.is_stateless) {
    run("do_n", {{"n", fmt::format("={}", most)}});
    return;
  }
  const std::string fuel = scope_.read(scope_.base_variable("get", fuel_variable));
  end_ = {run("branch", {{"condition", fuel + " > 0"}}), "true"};
  run(scope_.base_variable("set", fuel_variable).type, {{"value", fuel + " - 1"}});
}

bool Body::wait(Nesting&) {
  const std::size_t choice = dice_.below(6);
  std::string type = choice == 0 && !routine_.is_stateless ? "retriggerable_delay" : "delay";
  if (choice == 1) {
    type = "wait_until";
    const char* pattern = dice_.pick({"$b", "tick_count() % 3 == 2", "tick_count() > $i % 5"});
    const std::string id =
        run(type, {{"condition", values_.input(pattern)}, {"timeout", seconds()}});
    end_ = {id, "timed_out"};
    mark("timed_out");
    const Graph::Exit late = std::exchange(end_, {id, "then"});
    mark(type);
    if (dice_.one_in(2)) graph_.connect(late, end_.node);
    return true;
  }
  run(type, {{"seconds", seconds()}});
  const char* where = routine_.is_macro() ? "macro" : routine_.graph ? "function" : "event";
  const std::string overlap = routine_.overlap.empty() ? "" : routine_.overlap + " ";
  if (dice_.one_in(2)) mark(type == "delay" ? "delay in " + overlap + where : type);
  return true;
}

bool Body::wait_for_event(Nesting& nesting) {
  Routine* event = scope_.routine(dice_.one_in(2) ? Kind::event : Kind::dispatcher);
  if (event == nullptr) return false;
  event->is_wanted = true;
  Scope::Reference node = scope_.member("wait", *event);
  if (!dice_.one_in(3)) node.inputs.emplace_back("timeout", seconds());
  const std::string id = run(node.type, node.inputs);
  offer_all(event->params, id);
  if (!dice_.one_in(4)) side_chain({id, "missed"}, nesting, "missed");
  end_ = {id, "then"};
  mark(event->kind == Kind::event ? "wait for event" : "wait for dispatcher");
  return true;
}

bool Body::fork(Nesting&) {
  limit_passes(2 + dice_.below(6));
  std::string id;
  if (dice_.one_in(2)) {
    id = run("fork");
    side_chain({id, "started"}, {}, "fork");
  } else {
    id = run("set_timer", {{"seconds", seconds()}, {"repeats", values_.value_or_literal('b')}});
    offer('i', id, "timer");
    side_chain({id, "fired"}, {}, "timer");
  }
  end_ = {id, "then"};
  return true;
}

void Body::fire(Routine& event) {
  if (event.kind == Kind::dispatcher) return run_call("broadcast", event);
  if (!dice_.one_in(3)) return run_call("call", event);
  event.is_public = true;
  // By name, arguments can be missing, or be of the wrong type.
  Slots params;
  for (const Slot& param : event.params) {
    if (dice_.one_in(5)) continue;
    params.push_back(dice_.one_in(10) ? Slot{param.name, design_.some_type()} : param);
  }
  Graph::Inputs inputs = values_.arguments(params);
  const std::string name = "=" + in_quotes(event.name);
  inputs.emplace_back("name", dice_.one_in(4) ? graph_.output(graph_.add(
                                                    "select", {{"condition", values_.value('b')},
                                                               {"if_true", name},
                                                               {"if_false", R"(="unknown")"}}))
                                              : name);
  const bool is_for_all = dice_.one_in(2);
  if (!is_for_all) inputs.emplace_back("target", scope_.target());
  run(is_for_all ? "send_event_to_all" : "send_event", inputs,
      {{"params", design_.declarations(params)}});
}

bool Body::fire_event(Nesting&) {
  Routine* event = scope_.routine(Kind::event);
  if (event != nullptr) fire(*event);
  return event != nullptr;
}

bool Body::cancel(Nesting&) {
  Routine* event = scope_.routine(Kind::event);
  if (event == nullptr) return false;
  if (&routine_ != event && dice_.one_in(2)) fire(*event);
  const Scope::Reference node = scope_.member("cancel", *event);
  run(node.type, node.inputs);
  return true;
}

bool Body::use_dispatcher(Nesting&) {
  Routine* dispatcher = scope_.routine(Kind::dispatcher);
  if (dispatcher == nullptr) return false;
  dispatcher->is_wanted = true;
  Routine* handler = nullptr;
  for (Routine& known : design_.routines) {
    if (known.handles == dispatcher && known.owner == routine_.owner) handler = &known;
  }
  const char* verb = handler == nullptr && routine_.owner != Owner::library
                         ? "bind"
                         : dice_.pick({"broadcast", "broadcast", "unbind_all", "unbind", "bind"});
  const bool needs_handler = std::string_view(verb).ends_with("bind");
  if (verb == std::string_view("broadcast") ||
      (needs_handler && routine_.owner == Owner::library)) {
    fire(*dispatcher);
    return true;
  }
  if (needs_handler && handler == nullptr) {
    handler = &design_.declare(dice_.one_in(2) ? Kind::event : Kind::function, routine_.owner);
    handler->handles = dispatcher;
    handler->is_wanted = false;
    handler->is_public = true;
    handler->results.clear();
    handler->params = dispatcher->params;
    if (!handler->params.empty() && dice_.one_in(3)) handler->params.pop_back();
  }
  const Scope::Reference node = scope_.member(verb, *dispatcher);
  run(node.type, node.inputs,
      needs_handler ? Members{{"handler", in_quotes(handler->name)}} : Members());
  return true;
}

}  // namespace magnetar::testing::differential
