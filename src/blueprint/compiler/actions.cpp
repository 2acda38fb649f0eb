// Operands name storage, not values, so an input could change under a node that changes things.
// Such inputs are set aside first. A container's copy is cleared afterwards: while it shares the
// original's elements, the next change to those would have to copy them all.

#include "blueprint/compiler/actions.hpp"

#include <algorithm>
#include <ranges>

#include "blueprint/compiler/batch_nodes.hpp"

namespace magnetar::compiler {
namespace {

bool is_variable(const Node& node) {
  return node.form >= Form::get_local && node.form <= Form::get_field;
}

// The nodes from a variable to the place within it.
std::vector<NodeId> path_to(const Body& body, const Pin& place) {
  std::vector<NodeId> path{place.from};
  while (!is_variable(body.nodes[path.back()]))
    path.push_back(body.nodes[path.back()].pins[0].from);
  std::ranges::reverse(path);
  return path;
}

bool is_in_container(const Body& body, const Pin& place) {
  return std::ranges::any_of(path_to(body, place), [&](NodeId id) {
    return body.nodes[id].form == Form::array_get || body.nodes[id].form == Form::map_get;
  });
}

// Whether a container could move, or be copied, while the node holds a place within it.
bool may_disturb_places(const NodeInfo& info) {
  return std::ranges::count(info.slots, Role::place, &Slot::role) > 1 ||
         (info.takes_context && info.may(Effects::writes_self | Effects::writes_world));
}

}  // namespace

Operand Actions::set_aside(Operand value) {
  if (value.space == ir::Space::constant) return value;
  const TypeInfo& type = builder_.type_of(value);
  if (type.is_plain()) return builder_.compute(Op::copy, type, {value});
  copies_.push_back(builder_.local(type, ""));
  builder_.emit(Op::copy, {copies_.back(), value});
  return copies_.back();
}

// For the core nodes, which read all they need before they write, but may move or share elements.
Operand Actions::set_aside_if_shared(Operand value) {
  const TypeInfo& type = builder_.type_of(value);
  const bool is_safe =
      type.is_plain() || (type.kind == TypeKind::string && !builder_.is_reference(value));
  return is_safe ? value : set_aside(value);
}

void Actions::set_keys_aside(const Pin& place) {
  for (const NodeId id : path_to(body_, place)) {
    std::vector<Operand> operands = evaluator_.operands_of(id);
    if (body_.nodes[id].form == Form::map_get) {
      operands[1] = set_aside_if_shared(operands[1]);
      operands[2] = set_aside_if_shared(operands[2]);
    }
    links_[id] = std::move(operands);
  }
}

// Gives a copy of the place's value to change, and keeps all that is needed to find the place
// again.
Operand Actions::take_out(const Pin& place, Operand value) {
  for (const NodeId id : path_to(body_, place)) {
    const Node& node = body_.nodes[id];
    std::vector<Operand>& operands = links_[id] = evaluator_.operands_of(id);
    if (node.form == Form::get_field && !targets_self(node)) operands[0] = set_aside(operands[0]);
    if (node.form == Form::array_get || node.form == Form::map_get) {
      for (std::size_t i = 1; i + 1 < operands.size(); ++i) operands[i] = set_aside(operands[i]);
    }
  }
  const Operand copy = builder_.local(*place.type, "");
  builder_.emit(Op::copy, {copy, value});
  if (!place.type->is_plain()) copies_.push_back(copy);
  return copy;
}

void Actions::put_back(const Pin& place, Operand value) {
  NodeId id = place.from;
  while (body_.nodes[id].passes_on()) id = body_.nodes[id].pins[0].from;
  const Node& node = body_.nodes[id];
  const Operand whole = writable(node.pins[0]);
  builder_.speak_for(node, node.form == Form::array_get ? "index" : "");
  if (node.form == Form::member) {
    builder_.emit(Op::write_field,
                  {whole, builder_.symbols.field({node.pins[0].type, node.index}), value});
  } else {
    builder_.emit(node.form == Form::array_get ? Op::array_set : Op::map_set,
                  {whole, links_.at(id)[1], value});
  }
  write_back();
}

Operand Actions::writable_component(const Node& node, const std::vector<Operand>& operands) {
  const Operand instance = evaluator_.component_of(node, operands);
  if (node.component->is_watched) {
    builder_.emit(Op::mark_changed, {instance, builder_.symbols.component(*node.component)});
  }
  return instance;
}

Operand Actions::writable_field(Operand whole, const TypeInfo& owner, std::uint32_t index) {
  const Operand field = builder_.symbols.field({&owner, index});
  const TypeInfo& type = *owner.fields[index].type;
  if (owner.fields[index].storage == Storage::exact) {
    return builder_.refer(Op::writable_field, type, {whole, field});
  }
  const Operand copy = builder_.local(type, owner.fields[index].name);
  builder_.emit(Op::read_field, {copy, whole, field});
  write_backs_.push_back({whole, field, copy});
  return copy;
}

Operand Actions::writable(const Pin& place) {
  Operand reached;
  for (const NodeId id : path_to(body_, place)) {
    const Node& node = body_.nodes[id];
    const std::vector<Operand>& operands = links_.at(id);
    const TypeInfo& type = *node.pins.back().type;
    builder_.speak_for(node, node.form == Form::array_get ? "index" : "");
    if (node.form == Form::get_field) {
      reached = writable_field(writable_component(node, operands), *node.component, node.index);
    } else if (node.form == Form::member) {
      reached = writable_field(reached, *node.pins[0].type, node.index);
    } else if (node.form == Form::array_get) {
      reached = builder_.refer(Op::writable_element, type, {reached, operands[1]});
    } else if (node.form == Form::map_get) {
      reached = builder_.refer(Op::writable_entry, type, {reached, operands[1], operands[2]});
    } else if (is_variable(node)) {
      reached = operands.back();
    }
  }
  return reached;
}

void Actions::write_back() {
  for (const auto& [whole, field, copy] : write_backs_ | std::views::reverse) {
    builder_.emit(Op::write_field, {whole, field, copy});
  }
  write_backs_.clear();
}

void Actions::finish_change() {
  write_back();
  for (const Operand copy : copies_) builder_.emit(Op::clear, {copy});
  copies_.clear();
  links_.clear();
}

void Actions::set(NodeId id) {
  const Node& node = body_.nodes[id];
  std::vector<Operand> inputs = evaluator_.inputs_of(id);
  // C++ assigns a struct member by member, which could end a source that lies within it.
  if (builder_.is_reference(inputs[0]) && builder_.type_of(inputs[0]).kind == TypeKind::structure) {
    inputs[0] = set_aside(inputs[0]);
  }
  if (node.form == Form::set_field) {
    const Operand instance = writable_component(node, inputs);
    builder_.emit(Op::write_field,
                  {instance, builder_.symbols.field({node.component, node.index}), inputs[0]});
  } else {
    const Operand variable{ir::Space::variable, ir::Access::write, node.index};
    builder_.emit(Op::copy, {node.form == Form::set_local ? evaluator_.local(node.index) : variable,
                             inputs[0]});
  }
  finish_change();
}

void Actions::mutate(NodeId id) {
  const Node& node = body_.nodes[id];
  std::vector<Operand> operands = evaluator_.inputs_of(id);
  for (Operand& operand : operands | std::views::drop(1)) operand = set_aside_if_shared(operand);
  set_keys_aside(node.pins[0]);
  operands[0] = writable(node.pins[0]);
  builder_.speak_for(node, node.op == Op::array_set ? "index" : "");
  if (node.form == Form::set_member) {
    operands.insert(operands.begin() + 1, builder_.symbols.field({node.subject, node.index}));
  }
  builder_.emit(node.form == Form::set_member ? Op::write_field : node.op, operands);
  finish_change();
}

// Several handlers may get the arguments in turn, and the first could change what they came from.
void Actions::request(NodeId id) {
  const Node& node = body_.nodes[id];
  const std::vector<Operand> inputs = evaluator_.inputs_of(id);
  std::vector<Operand> operands;
  std::vector<std::string> names;
  if (node.form == Form::call) operands.push_back(set_aside(evaluator_.entity_of(node, inputs)));
  if (is_batch_node(node)) operands.push_back(builder_.symbols.constant(node.pins.back().constant));
  for (std::uint32_t i = 0; i < inputs.size(); ++i) {
    const bool is_result = is_batch_node(node) && node.info->slots[i].is_output();
    if (node.info->slots[i].role != Role::input && !is_result) continue;
    operands.push_back(is_result ? evaluator_.output_of(id, i).with(ir::Access::write)
                                 : set_aside(inputs[i]));
    names.push_back(node.info->slots[i].name);
  }
  if (node.service == Service::bind || node.service == Service::unbind) {
    operands.push_back(builder_.integer(node.handler));
    // So that a reload can tell whether a binding is still asked for.
    names.push_back(body_.owner.functions[node.handler].name);
  }
  const TypeInfo* subject =
      node.form == Form::call && is_own_call(body_, node) ? &body_.owner : node.subject;
  builder_.serve({.service = node.service, .owner = subject, .function = node.index},
                 std::move(operands), names);
  finish_change();
}

Operand Actions::call_declared(NodeId id, std::vector<Operand> slots) {
  const Node& node = body_.nodes[id];
  const NodeInfo& info = *node.info;
  const std::vector<Operand> inputs = slots;
  const bool changes = info.may(Effects::writes_self | Effects::writes_world) ||
                       info.changes_component || info.has_slot(Role::place) ||
                       info.has_slot(Role::output);
  const auto is_taken_out = [&](std::size_t i) {
    return info.slots[i].role == Role::place && may_disturb_places(info) &&
           is_in_container(body_, node.pins[i]);
  };
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Slot& slot = info.slots[i];
    if (slot.role == Role::input && changes && !slot.copied) slots[i] = set_aside(slots[i]);
    if (slot.role == Role::place && !is_taken_out(i)) set_keys_aside(node.pins[i]);
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (is_taken_out(i)) slots[i] = take_out(node.pins[i], slots[i]);
  }
  for (std::uint32_t i = 0; i < slots.size(); ++i) {
    switch (info.slots[i].role) {
      case Role::input: break;
      case Role::place:
        if (!is_taken_out(i)) slots[i] = writable(node.pins[i]);
        break;
      case Role::exit:
        slots[i] = builder_.temporary(builder_.types.integer, node.source->id);
        break;
      case Role::target:
        slots[i] = info.changes_component ? writable_component(node, inputs)
                                          : evaluator_.component_of(node, inputs);
        break;
      default: slots[i] = evaluator_.output_of(id, i);
    }
  }
  builder_.speak_for(node);
  const Operand exit = slots.empty() ? Operand() : slots.back();
  evaluator_.call_declared(info, slots);
  write_back();
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (is_taken_out(i)) put_back(node.pins[i], slots[i]);
  }
  builder_.speak_for(node);
  finish_change();
  return exit;
}

}  // namespace magnetar::compiler
