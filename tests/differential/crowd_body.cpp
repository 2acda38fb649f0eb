#include "differential/crowd_body.hpp"

#include <fmt/format.h>

#include <utility>

namespace magnetar::testing::differential {

using Exits = CrowdBody::Exits;

CrowdBody::CrowdBody(CrowdPlan& plan, Graph& graph, Licence licence)
    : values(plan, graph, licence.has_variables),
      plan_(plan),
      dice_(plan.dice),
      graph_(graph),
      licence_(licence) {
  if (!licence.has_locals) return;
  for (const char type : std::string_view("fibv")) values.known[type].push_back({'l', type});
}

void CrowdBody::write(const Graph::Exit& start, std::size_t statements) {
  Exits exits = block({start}, statements, licence_.result == 0 ? 2 : 1);
  if (licence_.result == 0 && plan_.has_effects) exits = block(seldom(exits, 1), 1, 0);
  end(exits);
}

void CrowdBody::end(const Exits& from) {
  if (licence_.result == 0) return;
  then(from, graph_.add("return", {{"result", values.value(licence_.result)}}));
}

Exits CrowdBody::then(const Exits& from, const std::string& id) {
  for (const Graph::Exit& exit : from) graph_.connect(exit, id);
  return {{id, "then"}};
}

Exits CrowdBody::block(Exits from, std::size_t statements, int depth) {
  while (statements-- > 0) from = statement(from, depth);
  return from;
}

Exits CrowdBody::arms(const Exits& from, const std::string& id, const Strings& exits, int depth) {
  then(from, id);
  Exits joined;
  for (const std::string& exit : exits) {
    const Exits ends = block({{id, exit}}, dice_.below(2) + (joined.empty() ? 1 : 0), depth - 1);
    if (joined.empty() || !dice_.one_in(6)) {
      joined.append_range(ends);
    } else if (!loops_.empty() && dice_.one_in(2)) {
      then(ends, dice_.pick(loops_) + ".break");
    } else {
      end(ends);
    }
  }
  return joined;
}

Exits CrowdBody::statement(const Exits& from, int depth) {
  const bool may_act = licence_.has_variables && !licence_.is_pure;
  switch (depth <= 0 ? 9 + dice_.below(7) : dice_.below(16)) {
    case 0:
    case 1:
    case 2: return choice(from, depth);
    case 3: return may_act ? with_memory(from, depth) : choice(from, depth);
    case 4:
    case 5: return loop(from, depth);
    case 6: return may_act && plan_.has_effects ? seldom(from, depth) : assignment(from);
    case 7: return may_act && plan_.is_unruly ? own_effect(from) : assignment(from);
    case 8:
    case 9: return call(from);
    default: return assignment(from);
  }
}

Exits CrowdBody::assignment(const Exits& from) {
  if (licence_.is_pure || !licence_.has_variables || (licence_.has_locals && dice_.one_in(3))) {
    const char type = dice_.pick(std::string_view("fibv"));
    return then(from, graph_.add(fmt::format("set:l{}", type), {{"value", values.value(type)}}));
  }
  const char type = plan_.type();
  const std::string value = values.value(type);
  if (std::string_view("fibvk").contains(type) && dice_.one_in(8)) {
    const std::string place = graph_.output(graph_.add("get:" + plan_.variable('s')));
    return then(from, graph_.add(fmt::format("set_member:{}.{}", plan_.spelling('s'), type),
                                 {{"struct", place}, {"value", value}}));
  }
  const std::string field = dice_.one_in(2) ? values.own_field(type) : "";
  return then(from, graph_.add("set:" + (field.empty() ? plan_.variable(type) : field),
                               {{"value", value}}));
}

Exits CrowdBody::choice(const Exits& from, int depth) {
  const auto on = [&](const char* type, const char* pattern) {
    return graph_.add(type, {{"value", values.expand(pattern)}});
  };
  switch (dice_.below(10)) {
    case 0: return arms(from, on("switch", "$i % 3"), {"0", "-1", "default"}, depth);
    case 1: return arms(from, on("switch", "$k"), {"A", "C", "default"}, depth);
    case 2: return arms(from, on("switch_range", "$f"), {"..0", "0..5", "default"}, depth);
    case 3: {
      const std::string id = graph_.add("sequence");
      then(from, id);
      block({{id, "0"}}, 1, depth - 1);
      return statement({{id, "1"}}, depth - 1);
    }
    default:
      return arms(from, graph_.add("branch", {{"condition", values.value('b')}}), {"true", "false"},
                  depth);
  }
}

Exits CrowdBody::with_memory(const Exits& from, int depth) {
  if (dice_.one_in(3)) return arms(from, graph_.add("flip_flop"), {"a", "b"}, depth);
  const std::string type = dice_.pick({"do_once", "do_once", "do_n", "gate"});
  const std::string id =
      graph_.add(type, type == "do_n" ? Graph::Inputs{{"n", "luck % 4"}} : Graph::Inputs{});
  const std::string order = graph_.add("sequence");
  const std::string test = graph_.add("branch", {{"condition", values.value('b')}});
  then(from, order);
  then({{order, "0"}}, test);
  then({{test, "true"}}, id + (type == "gate" ? ".toggle" : ".reset"));
  block(then({{test, "false"}}, id), 1, depth - 1);
  return statement({{order, "1"}}, 0);
}

Exits CrowdBody::loop(const Exits& from, int depth) {
  const int step = dice_.one_in(4) ? -2 : 1;
  const int first = static_cast<int>(dice_.below(3));
  const int end = first + step * static_cast<int>(dice_.below(5));
  const bool is_free = plan_.is_unruly && dice_.one_in(2);
  const std::string id =
      graph_.add("for_loop", {{"first", fmt::format("={}", first)},
                              {"end", is_free ? values.expand("$i % 4") : fmt::format("={}", end)},
                              {"step", fmt::format("={}", step)}});
  then(from, id);
  values.known['i'].push_back(graph_.output(id, "index"));
  loops_.push_back(id);
  block({{id, "body"}}, 1 + dice_.below(2), depth - 1);
  loops_.pop_back();
  return {{id, "completed"}};
}

Exits CrowdBody::call(const Exits& from) {
  for (const CrowdPlan::Function& function : plan_.functions) {
    if (function.is_pure || licence_.is_pure || dice_.one_in(3)) continue;
    const std::string id = values.call(function, 1);
    values.known[function.result].push_back(graph_.output(id));
    return then(from, id);
  }
  return assignment(from);
}

Exits CrowdBody::seldom(const Exits& from, int depth) {
  const std::string id = graph_.add("branch", {{"condition", values.seldom()}});
  then(from, id);
  Exits exits = block({{id, "true"}}, dice_.below(2), 0);
  do {
    exits = plan_.effects_reach_others && !dice_.one_in(3) ? effect_on_others(exits)
                                                           : own_effect(exits);
  } while (dice_.one_in(4));
  exits = block(exits, dice_.below(2), depth - 1);
  if (dice_.one_in(3)) exits.clear();
  exits.push_back({id, "false"});
  return exits;
}

Exits CrowdBody::own_effect(const Exits& from) {
  const auto act = [&](const std::string& type, const Graph::Inputs& inputs = {}) {
    return then(from, graph_.add(type, inputs));
  };
  const auto set = [&](char type, const std::string& pattern) {
    return act("set:" + plan_.variable(type), {{"value", values.expand(pattern)}});
  };
  // By CrowdPlan::Trap.
  constexpr std::size_t baits[] = {0, 0, 0, 9, 7};
  const bool is_bait = plan_.trap != CrowdPlan::Trap::none && !dice_.one_in(4);
  switch (is_bait ? baits[std::to_underlying(plan_.trap)] : dice_.pick(plan_.own_effects)) {
    case 0:
    case 1: return act("destroy");
    case 3: return act("set:label", {{"value", values.expand("concat('#', to_string($i))")}});
    case 4: {
      const std::string place = graph_.output(graph_.add("get:history"));
      return act("array_push", {{"array", place}, {"value", values.value('i')}});
    }
    case 5: return set('i', "history[$i % 3]");
    case 6: return set('i', "$i / (luck % 2)");
    case 8: return spawn(from, false);
    case 9: return act("counter_add", {{"counter", "'rings'"}});
    case 12: {
      const std::string draw = graph_.add("random_float");
      values.known['f'].push_back(graph_.output(draw));
      return then(from, draw);
    }
    case 7: return act("call:poke", {{"by", values.value('f')}});
    case 13: return act((dice_.one_in(2) ? "remove:" : "add:") + plan_.named("Extra"));
    case 14: return act("call:Tank.pour", {{"amount", "luck % 7"}});
    case 15:
      if (plan_.is_unruly) return act("delay", {{"seconds", "=0.04"}});
      return act("fail", {{"message", "'stop'"}});
    default: return act("print", {{"value", values.value(plan_.type())}});
  }
}

Exits CrowdBody::effect_on_others(const Exits& from) {
  const std::string mote = plan_.named("Mote");
  const std::string hub = plan_.named("Hub");
  const auto act = [&](const std::string& type, const Graph::Inputs& inputs = {}) {
    return then(from, graph_.add(type, inputs));
  };
  const auto read = [&](const std::string& field, const std::string& target) {
    return graph_.output(graph_.add("get:" + field, {{"target", target}}));
  };
  const char type = plan_.type();
  const std::string own = dice_.one_in(2) ? values.own_field(type) : "";
  const std::string field = own.empty() ? mote + "." + plan_.variable(type) : own;
  switch (plan_.effect_on_others) {
    case 0:
    case 14: return act("destroy", {{"target", "buddy"}});
    case 1:
    case 2: return act("print", {{"value", read(field, "buddy")}});
    case 3:
    case 4: return act("set:" + field, {{"target", "buddy"}, {"value", values.value(type)}});
    case 5: return act("set:" + mote + ".weight", {{"value", values.value('f')}});
    case 6:
      return act("set:" + hub + ".i",
                 {{"target", "hub"}, {"value", read(hub + ".i", "hub") + " * 3 + luck"}});
    case 7: return act("call:" + mote + ".poke", {{"target", "buddy"}, {"by", values.value('f')}});
    case 8: return act("send_event", {{"target", "buddy"}, {"name", "'poke'"}});
    case 9: return act("broadcast:rang");
    case 10:
      return act((dice_.one_in(2) ? "remove:" : "add:") + plan_.named("Extra"),
                 {{"target", "buddy"}});
    case 11: return act("print", {{"value", dice_.pick({"world_position()", "is_valid(buddy)"})}});
    case 12: return act("set_time_scale", {{"scale", "1 + luck % 5"}});
    case 13: return act("set_parent", {{"parent", "buddy"}});
    default: return spawn(from, true);
  }
}

// Only the first generation spawns, once each, so that the crowd stays bounded.
Exits CrowdBody::spawn(const Exits& from, bool befriends) {
  const std::string mote = plan_.named("Mote");
  const std::string test = graph_.add("branch", {{"condition", "is_fertile"}});
  then(from, test);
  const std::string born = graph_.add("spawn", {{"prefab", "=" + in_quotes(mote)}});
  Exits exits =
      then(then({{test, "true"}}, graph_.add("set:is_fertile", {{"value", "=false"}})), born);
  if (befriends) {
    exits = then(exits, graph_.add("set:" + mote + ".buddy",
                                   {{"target", graph_.output(born)}, {"value", "self()"}}));
  }
  exits.push_back({test, "false"});
  return exits;
}

}  // namespace magnetar::testing::differential
