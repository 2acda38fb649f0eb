#include "differential/body.hpp"

#include <fmt/format.h>

namespace magnetar::testing::differential {
namespace {

Graph& graph_for(Design& design, Routine& routine) {
  const bool is_event = routine.kind == Kind::event || routine.kind == Kind::engine_event;
  return is_event ? design[routine.owner].events : routine.graph.emplace(design.names);
}

}  // namespace

const std::vector<Body::Statement>& Body::statements() {
  // Every program has the first four.
  static const std::vector<Statement> all{{&Body::print, 2, false},
                                          {&Body::assign, 3, true},
                                          {&Body::wait, 2, false},
                                          {&Body::call_function, 2, false},
                                          {&Body::mutate, 4, true},
                                          {&Body::act, 3, false},
                                          {&Body::loop, 4, true},
                                          {&Body::sequence, 2, true},
                                          {&Body::branch, 2, true},
                                          {&Body::choose, 2, true},
                                          {&Body::gate, 2, false},
                                          {&Body::use_macro, 3, false},
                                          {&Body::spawn, 2, false},
                                          {&Body::destroy, 2, false},
                                          {&Body::fork, 3, false},
                                          {&Body::fire_event, 3, false},
                                          {&Body::wait_for_event, 2, false},
                                          {&Body::cancel, 2, false},
                                          {&Body::use_dispatcher, 3, false}};
  return all;
}

Body::Body(Design& design, Routine& routine)
    : design_(design),
      dice_(design.dice),
      routine_(routine),
      graph_(graph_for(design, routine)),
      scope_(design, routine, graph_),
      values_(design, scope_, graph_),
      left_(routine.size) {
  if (!design.repertoire.empty()) return;
  for (std::size_t i = 0; i < statements().size(); ++i) {
    if (i < 4 || dice_.one_in(2))
      design.repertoire.insert(design.repertoire.end(), statements()[i].weight, i);
  }
}

void Body::write() {
  if (routine_.graph) {
    end_ = {routine_.start = graph_.add("entry"), "then"};
    offer_all(routine_.params, routine_.start);
  } else {
    start_event();
  }
  if (routine_.is_macro()) return write_macro();
  if (routine_.kind != Kind::engine_event && dice_.one_in(2)) leave_trail();
  if (routine_.handles != nullptr) {
    // A broadcast starts even a function as an activation of its own.
    if (routine_.kind == Kind::function) limit_passes(6 + dice_.below(20));
    mark("handler");
  }
  Nesting nesting{.is_main = true};
  // Overlap, cancelling and the frames of callers matter only to what waits.
  if (!routine_.is_pure() && routine_.kind != Kind::engine_event && dice_.one_in(2)) {
    wait(nesting);
    --left_;
  }
  if (routine_.is_override && !dice_.one_in(4)) call_parent();
  chain(std::move(nesting));
}

void Body::start_event() {
  const bool is_custom = routine_.kind == Kind::event;
  Members keys;
  if (is_custom) keys.emplace_back("params", design_.declarations(routine_.params));
  if (!routine_.overlap.empty()) keys.emplace_back("overlap", in_quotes(routine_.overlap));
  routine_.start = graph_.add((is_custom ? "event:" : "") + routine_.name, {}, keys);
  end_ = {routine_.start, "then"};
  offer_all(routine_.params, routine_.start);
  tails_ = design_[routine_.owner].tails;
  entries_ = design_[routine_.owner].entries;
  if (is_custom) return limit_passes(6 + dice_.below(20));
  if (routine_.name != "on_tick" || routine_.owner != Owner::base) return;
  // NOLINTNEXTLINE(modernize-loop-convert): firing one may declare more
  for (std::size_t i = 0, known = design_.routines.size(); i < known; ++i) {
    Routine& event = design_.routines[i];
    if (event.is_wanted && event.owner != Owner::heir) watch(2, [&] { fire(event); });
  }
}

void Body::call_parent() {
  const std::string type = "call_parent:" + routine_.name;
  const Graph::Inputs inputs =
      dice_.one_in(2) ? Graph::Inputs() : values_.arguments(routine_.params);
  const std::string id = routine_.is_pure() ? graph_.add(type, inputs) : run(type, inputs);
  offer_all(routine_.results, id);
  if (!routine_.is_pure()) mark("call_parent");
}

void Body::write_macro() {
  macro_return_ = graph_.add("return");
  const std::string second_exit = macro_return_ + "." + routine_.second_exit;
  const Graph::Exit second_entry{routine_.start, routine_.second_entry};
  Nesting nesting{.is_main = true};
  if (routine_.loops) {
    const std::string id = start_loop();
    end_ = {id, "body"};
    if (dice_.one_in(2)) wait(nesting);
    lead_to(second_exit);
    graph_.connect(second_entry, id + ".break");
    end_ = {id, "completed"};
    --left_;
  } else if (!routine_.second_exit.empty()) {
    const std::string id = run("branch", {{"condition", values_.value('b')}});
    graph_.connect({id, "false"}, second_exit);
    end_ = {id, "true"};
  }
  if (!routine_.is_pure()) chain({.is_main = true});
  graph_.add_inputs(macro_return_, results());
  if (routine_.loops || routine_.second_entry.empty()) return;
  end_ = second_entry;
  assign(nesting);
}

std::string Body::run(const std::string& type, const Graph::Inputs& inputs, Members keys) {
  std::string id = graph_.add(type, inputs, std::move(keys));
  lead_to(id);
  end_ = {id, "then"};
  if (first_.empty()) first_ = id;
  return id;
}

void Body::offer(char type, const std::string& id, const std::string& pin) {
  scope_.outputs[type].push_back(graph_.output(id, pin));
}

void Body::offer_all(const Slots& slots, const std::string& id) {
  for (const Slot& slot : slots) offer(slot.type, id, slot.name);
}

void Body::mark(const std::string& what) {
  run("print", {{"value", "=" + in_quotes(std::string(mark_prefix) + what)}});
}

void Body::leave_trail() {
  if (routine_.is_pure()) return;
  const std::string trail = scope_.read(scope_.base_variable("get", trail_variable));
  run(scope_.base_variable("set", trail_variable).type,
      {{"value", fmt::format("{} * 31 + {}", trail, 1 + dice_.below(30))}});
}

// Works out one formula before and after the nodes. An optimiser may reuse the first result only
// if they change nothing in it, and most routines that they might start leave a trail.
void Body::watch(std::size_t one_in, const std::function<void()>& write_nodes) {
  if (routine_.is_pure() || !dice_.one_in(one_in)) return write_nodes();
  const std::string seen = scope_.read(scope_.base_variable("get", seen_variable));
  const std::string trail = scope_.read(scope_.base_variable("get", trail_variable));
  const std::string other = dice_.one_in(2) ? "1" : values_.value('i');
  const Graph::Inputs inputs{
      {"value", graph_.shared(fmt::format("{} * 31 + {} * 7 + {}", seen, trail, other))}};
  const std::string setter = scope_.base_variable("set", seen_variable).type;
  run(setter, inputs);
  write_nodes();
  run(setter, inputs);
}

void Body::statement(Nesting& nesting) {
  if (dice_.one_in(8)) values_.share();
  const std::string outer = std::exchange(first_, "");
  watch(7, [&] {
    for (bool is_written = false; !is_written;) {
      const Statement& chosen = statements()[dice_.pick(design_.repertoire)];
      is_written = (chosen.is_pure || !routine_.is_pure()) && (this->*chosen.write)(nesting);
    }
  });
  nesting.siblings.push_back(first_);
  if (!outer.empty()) first_ = outer;
}

void Body::chain(Nesting nesting) {
  while (left_ > 0) {
    --left_;
    statement(nesting);
  }
  end(nesting);
}

// It takes a part of what is left, and at least shows that it ran.
void Body::side_chain(const Graph::Exit& from, Nesting nesting, const std::string& marked) {
  const std::size_t taken = dice_.below(left_ / 2 + 1);
  const std::size_t kept = std::exchange(left_, taken) - taken;
  end_ = from;
  nesting.is_main = false;
  if (!marked.empty()) mark(marked);
  if (!marked.empty() && dice_.one_in(2)) leave_trail();
  if (left_ == 0) {
    if (routine_.is_pure() || dice_.one_in(3)) {
      assign(nesting);
    } else if (dice_.one_in(2) || !(dice_.one_in(2) ? wait(nesting) : call_function(nesting))) {
      print(nesting);
    }
  }
  chain(std::move(nesting));
  left_ = kept;
}

// One that reads nothing from before it can be shared with other events too.
void Body::shared_tail() {
  Blueprint& owner = design_[routine_.owner];
  const bool is_for_all = !routine_.graph && dice_.one_in(2);
  const auto outputs = scope_.outputs;
  const Strings tails = tails_;
  const Strings entries = entries_;
  if (is_for_all) {
    scope_.outputs.clear();
    tails_ = owner.tails;
    entries_ = owner.entries;
  }
  const std::string head = run("reroute");
  side_chain(end_, {});
  if (is_for_all) {
    scope_.outputs = outputs;
    tails_ = tails;
    entries_ = entries;
    owner.tails.push_back(head);
  }
  tails_.push_back(head);
}

Graph::Inputs Body::results() {
  Graph::Inputs inputs;
  for (const Slot& result : routine_.results) {
    inputs.emplace_back(result.name, values_.value(result.type));
  }
  return inputs;
}

void Body::end(const Nesting& nesting) {
  // What follows a macro must be reached, and must not run within one of its loops unawares.
  if (routine_.is_macro() && nesting.is_main) return lead_to(macro_return_);
  const bool can_return = routine_.graph && !routine_.is_macro();
  const std::size_t choice = dice_.below(16);
  if (can_return && (nesting.is_main && !routine_.results.empty() ? choice > 1 : choice == 15)) {
    run("return", results());
  } else if (choice == 0 && !nesting.siblings.empty()) {
    lead_to(dice_.pick(nesting.siblings));
  } else if (choice < 4 && !nesting.breaks.empty()) {
    lead_to(dice_.pick(nesting.breaks));
  } else if (choice == 4) {
    shared_tail();
  } else if (choice > 4 && choice < 10 && !tails_.empty()) {
    lead_to(dice_.pick(tails_));
  } else if (choice > 7 && !entries_.empty()) {
    lead_to(dice_.pick(entries_));
  }
}

}  // namespace magnetar::testing::differential
