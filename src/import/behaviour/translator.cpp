#include "import/behaviour/translator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "import/writing/literals.hpp"

namespace magnetar::import::behaviour {

void Translator::run() {
  for (const Declared& variable : toolkit_.members.variables) variable_names_.claim(variable.name);
  for (const Routine& routine : toolkit_.members.routines) {
    if (routine.kind != Routine::Kind::macro) callable_names_.claim(routine.name);
  }
  for (const auto& [name, params] : toolkit_.members.dispatchers) callable_names_.claim(name);
  declare_variables();
  declare_events();
  made_.resize(graph_.nodes.size());
  for (const Node& node : graph_.nodes) {
    read_arguments(node);
    translate(node);
    draw_before(node);
  }
  start_flows();
  for (const Node& node : graph_.nodes) link(node);
  // A case with no wire would go by `default`.
  for (const Outlet& outlet : cases_) {
    if (!sketch_.is_led(outlet)) Chain{&sketch_, outlet}.run("sequence", {}, "nothing");
  }
}

void Translator::translate(const Node& node) {
  static const std::map<std::string_view, void (Translator::*)(const Node&)> with_settings{
      {"debug/log", &Translator::log},
      {"event/onStart", &Translator::on_start},
      {"event/onTick", &Translator::on_tick},
      {"event/receive", &Translator::receive},
      {"event/send", &Translator::send},
      {"flow/for", &Translator::for_loop},
      {"flow/multiGate", &Translator::multi_gate},
      {"flow/sequence", &Translator::sequence},
      {"flow/setDelay", &Translator::set_delay},
      {"flow/switch", &Translator::choose_flow},
      {"flow/waitAll", &Translator::wait_all},
      {"math/quatFromAngles", &Translator::quat_from_angles},
      {"math/random", &Translator::random},
      {"math/switch", &Translator::choose_value},
      {"pointer/get", &Translator::pointer},
      {"pointer/interpolate", &Translator::pointer},
      {"pointer/set", &Translator::pointer},
      {"variable/get", &Translator::get_variable},
      {"variable/interpolate", &Translator::interpolate_variable},
      {"variable/set", &Translator::set_variables},
      {"variable/setMultiple", &Translator::set_variables}};
  const std::string& op = node.declaration->op;
  if (!node.declaration->extension.empty()) return extension(node);
  if (const auto found = with_settings.find(op); found != with_settings.end())
    return (this->*found->second)(node);
  const std::span<const Operation> choices = toolkit_.find(op);
  // The toolkit has only a part of what those do.
  const auto is_misspelt = [&](const auto& one) {
    return ascii::lower_case(one.first) == ascii::lower_case(op);
  };
  if (choices.empty() || op.contains(' ') || std::ranges::any_of(with_settings, is_misspelt))
    node.refuse("is no operation of KHR_interactivity, and names no extension");
  emit(node, choices);
}

void Translator::read_arguments(const Node& node) {
  arguments_.clear();
  for (const auto& [slot, source, socket] : node.arguments) {
    if (!source) {
      arguments_[slot.id] = {slot.type, {.literal = slot.initial}};
      continue;
    }
    const Made& from = made_[*source];
    const auto output = from.outputs.find(socket);
    if (output == from.outputs.end()) {
      node.refuse(fmt::format("reads '{}' of node {} ({}), which has no such output", socket,
                              *source, graph_.nodes[*source].declaration->op));
    }
    arguments_[slot.id] = output->second;
    input(node, slot.id, slot.type);
    if (from.is_data) made_[node.index].draws.insert(from.draws.begin(), from.draws.end());
  }
}

const Translator::Value& Translator::input(const Node& node, const std::string& id,
                                           const ValueType* type) {
  const auto found = arguments_.find(id);
  if (found == arguments_.end()) node.refuse(fmt::format("has no value for its input '{}'", id));
  if (type == nullptr || found->second.type == type) return found->second;
  const std::optional<Value> meant = retyped(found->second, type);
  if (!meant) {
    node.refuse(fmt::format("needs {} for its input '{}', but has {}", type->signature, id,
                            found->second.type->signature));
  }
  return found->second = *meant;
}

// What an exporter that confuses the two kinds of number meant by a literal.
std::optional<Translator::Value> Translator::retyped(const Value& value,
                                                     const ValueType* type) const {
  const std::optional<std::int64_t> whole = value.feed.literal.to_integer();
  if (!graph_.is_from_unity || !whole || !std::in_range<std::int32_t>(*whole)) return std::nullopt;
  if (type == type_named("float"))
    return Value{type, {.literal = literal(static_cast<double>(*whole))}};
  return type == type_named("int") ? std::optional(constant(*whole)) : std::nullopt;
}

Translator::Value Translator::constant(bool value) {
  return {type_named("bool"), {.literal = literal(value)}};
}

Translator::Value Translator::constant(std::int64_t value) {
  return {type_named("int"), {.literal = literal(value)}};
}

Translator::Value Translator::as_index(const Value& value, std::string_view list) {
  if (value.type != type_named("Ref")) return value;
  if (const json::Value& item = value.feed.literal; value.feed.wire.empty())
    return item.find("list")->text == list
               ? Value{type_named("int"), {.literal = *item.find("index")}}
               : constant(std::int64_t{-1});
  const std::string id = sketch_.add("call:index_in");
  sketch_.connect(id, "item", value.feed);
  sketch_.connect(id, "list", {.literal = literal(list)});
  return {type_named("int"), {id}};
}

std::string Translator::add(const Node& node, std::string_view type, bool is_entered) {
  const std::string& op = node.declaration->op;
  std::string id = sketch_.add(type, fmt::format("{}_{}", op.substr(op.find('/') + 1), node.index));
  if (is_entered) {
    made_[node.index].entries["in"] = id;
    made_[node.index].is_data = false;
  }
  return id;
}

// On a generic pin, "nan" would be a string, and a struct of no known type.
void Translator::connect(const std::string& id, std::string_view pin, const Value& value) {
  const bool is_typed = sketch_.type_of(id).contains(':');
  const json::Kind kind = value.feed.literal.kind;
  if (is_typed || !value.feed.wire.empty() ||
      (kind != json::Kind::string && kind != json::Kind::object))
    return sketch_.connect(id, pin, value.feed);
  const std::string typed = sketch_.add("literal", fmt::format("{}_{}", id, pin));
  sketch_.annotate(typed, "types", object({{"T", value.type->name}}));
  sketch_.connect(typed, "value", value.feed);
  sketch_.connect(id, pin, {typed});
}

const Operation& Translator::choose(const Node& node, std::span<const Operation> choices,
                                    const Given& given) {
  const auto is_met = [&](const Operation::Socket& socket, bool retypes) {
    if (given.contains(socket.pin)) return true;
    const auto found = arguments_.find(socket.id);
    if (found == arguments_.end()) return false;
    const Value& value = found->second;
    return value.type == socket.type || (!socket.list.empty() && value.type == type_named("Ref")) ||
           (retypes && retyped(value, socket.type));
  };
  for (const bool retypes : {false, true}) {
    for (const Operation& choice : choices) {
      if (std::ranges::all_of(choice.inputs, [&](const auto& one) { return is_met(one, retypes); }))
        return choice;
    }
  }
  std::vector<std::string> types;
  for (const Operation::Socket& socket : choices[0].inputs) {
    if (given.contains(socket.pin)) continue;
    const bool is_at_fault = choices.size() == 1 && !is_met(socket, true);
    const Value& value = input(node, socket.id, is_at_fault ? socket.type : nullptr);
    types.push_back(fmt::format("{} as '{}'", value.type->signature, socket.id));
  }
  node.refuse(fmt::format("cannot take {}", fmt::join(types, " with ")));
}

std::string Translator::emit(const Node& node, std::span<const Operation> choices,
                             const Given& given) {
  const Operation& chosen = choose(node, choices, given);
  Made& made = made_[node.index];
  std::string id = add(node, chosen.node);
  for (const auto& [socket, type, pin, list] : chosen.inputs) {
    if (!given.contains(pin) && !list.empty())
      arguments_[socket] = as_index(input(node, socket), list);
    connect(id, pin, given.contains(pin) ? given.at(pin) : input(node, socket, type));
  }
  for (const Operation::Socket& output : chosen.outputs)
    made.outputs[output.id] = {output.type, {output.pin == "result" ? id : id + "." + output.pin}};
  for (const auto& [socket, pin] : chosen.entries)
    made.entries[socket] = pin.empty() ? id : fmt::format("{}.{}", id, pin);
  for (const auto& [socket, pin] : chosen.exits) made.exits[socket] = {id, pin};
  made.is_data = chosen.entries.empty();
  return id;
}

// The note stands where the node would.
void Translator::leave_out(const Node& node, const std::string& why) {
  document_.sources.warning("its graph's " + why);
  sketch_.annotate(add(node, "comment"), "text", literal("The " + why + "."));
}

Chain Translator::draw(Chain chain, const std::set<std::size_t>& draws) {
  for (const std::size_t source : draws) {
    const Chain drawn = chain.run("random_float", {}, fmt::format("draw_{}", source));
    chain = drawn.run("set:" + randoms_.at(source), {}, fmt::format("keep_{}", source));
    sketch_.connect(chain.outlet.node, "value", {drawn.outlet.node});
  }
  return chain;
}

// A math/random has a new value for each node that runs, and for each turn of a loop.
void Translator::draw_before(const Node& node) {
  Made& made = made_[node.index];
  if (made.draws.empty() || !made.entries.contains("in")) return;
  const Chain start{&sketch_, {sketch_.add("reroute", fmt::format("before_{}", node.index))}};
  sketch_.lead(draw(start, made.draws).outlet, made.entries["in"]);
  made.entries["in"] = start.outlet.node;
  const std::string& op = node.declaration->op;
  if (op != "flow/for" && op != "flow/while") return;
  const Chain turn = Chain{&sketch_, made.exits["loopBody"]}.run("sequence");
  made.exits["loopBody"] = turn.by("0").outlet;
  draw(turn.by("1"), made.draws);
}

void Translator::link(const Node& node) {
  const std::map<std::string, Outlet>& exits = made_[node.index].exits;
  for (const Flow& flow : node.flows) {
    const auto from = exits.find(flow.id);
    const auto to = made_[flow.node].entries.find(flow.socket);
    if (from == exits.end() || to == made_[flow.node].entries.end()) continue;
    Outlet outlet = from->second;
    if (cycles_.re_enters(node, flow)) {
      const std::string name = callable_names_.claim(fmt::format("enter_{}", flow.node));
      Chain{&sketch_, outlet}.run("call:" + name);
      outlet = {sketch_.add("event:" + name)};
    }
    sketch_.lead(outlet, to->second);
  }
}

}  // namespace magnetar::import::behaviour
