#include "blueprint/compiler/evaluator.hpp"

#include <algorithm>

namespace magnetar::compiler {
namespace {

std::uint64_t output_key(NodeId id, std::uint32_t slot) { return std::uint64_t{id} << 32 | slot; }

// The pin that a run-time error or warning from this node is about.
std::string_view pin_at_fault(const Node& node) {
  if (node.form == Form::array_get) return "index";
  return node.op == Op::divide || node.op == Op::modulo ? "b" : "";
}

}  // namespace

std::size_t target_slot(const Node& node) {
  const std::vector<Slot>& slots = node.info->slots;
  return std::ranges::find(slots, Role::target, &Slot::role) - slots.begin();
}

bool targets_self(const Node& node) {
  const Pin& pin = node.pins[target_slot(node)];
  return !pin.is_wired() && pin.literal == nullptr;
}

bool is_choice(const Node& node) {
  return node.form == Form::select || node.form == Form::both || node.form == Form::either;
}

Evaluator::Evaluator(const Body& body, Builder& builder, std::vector<Operand> locals)
    : body_(body), builder_(builder), locals_(std::move(locals)) {}

Operand Evaluator::output_of(NodeId id, std::uint32_t slot) {
  const auto [entry, is_new] = outputs_.try_emplace(output_key(id, slot));
  if (is_new) {
    const Node& node = body_.nodes[id];
    entry->second =
        builder_.local(*node.pins[slot].type, node.source->id + "." + node.info->slots[slot].name);
  }
  return entry->second;
}

void Evaluator::set_output(NodeId id, std::uint32_t slot, Operand operand) {
  outputs_[output_key(id, slot)] = operand;
}

const std::vector<Operand>& Evaluator::operands_of(NodeId id) const { return known_.at(id); }

std::vector<Operand> Evaluator::inputs_of(NodeId id, std::size_t first, std::size_t end) {
  if (std::exchange(owes_probe_, false)) return probed_inputs_of(id, first, end);
  forget_since(0);
  const BlockId prologue = builder_.block;
  const std::size_t prologue_length = builder_.function.blocks[prologue].code.size();
  tasks_.push_back(
      {id, std::vector<Operand>(body_.nodes[id].pins.size()), static_cast<std::uint32_t>(first)});
  while (true) {
    Task& task = tasks_.back();
    const Node& node = body_.nodes[task.id];
    if (task.next < (tasks_.size() == 1 ? end : node.pins.size())) {
      const Pin& pin = node.pins[task.next];
      is_ready(pin) ? take_input(task) : start(pin.from);
      continue;
    }
    Task done = std::move(task);
    tasks_.pop_back();
    if (tasks_.empty()) {
      close_shared(prologue, prologue_length);
      builder_.speak_for(node);
      return std::move(done.operands);
    }
    if (done.is_shared) {
      finish_shared(done);
    } else {
      if (!is_choice(node)) emit_node(node, done.operands);
      probe_data(node, done.operands);
      remember(done.id, std::move(done.operands));
    }
  }
}

bool Evaluator::is_ready(const Pin& pin) const {
  return !pin.is_wired() || !body_.nodes[pin.from].is_data() || known_.contains(pin.from);
}

void Evaluator::take_input(Task& task) {
  const Node& node = body_.nodes[task.id];
  const Slot& slot = node.info->slots[task.next];
  if (slot.is_input() && (slot.role != Role::target || !targets_self(node))) {
    builder_.speak_for(node, node.pins[task.next].conversion == Conversion::node
                                 ? std::string_view(slot.name)
                                 : "");
    const Pin& pin = node.pins[task.next];
    const bool is_self = slot.defaults_to_self && !pin.is_wired() && pin.literal == nullptr;
    task.operands[task.next] = is_self ? builder_.compute(Op::self, *pin.type, {}) : converted(pin);
    if (is_choice(node)) continue_choice(task, node);
  }
  ++task.next;
}

Operand Evaluator::converted(const Pin& pin) {
  Operand value = !pin.is_wired()                   ? builder_.symbols.constant(pin.constant)
                  : body_.nodes[pin.from].is_data() ? known_.at(pin.from)[pin.from_slot]
                                                    : output_of(pin.from, pin.from_slot);
  if (pin.conversion == Conversion::none) return value;
  if (pin.conversion == Conversion::node) {
    const Operand result = builder_.temporary(*pin.type);
    call_declared(*pin.converter, {value, result});
    return result;
  }
  if (builder_.type_of(value).kind == TypeKind::integer) {
    value = builder_.compute(Op::to_float, builder_.types.real, {value});
  }
  return pin.conversion == Conversion::splat ? builder_.compute(Op::splat, *pin.type, {value})
                                             : value;
}

void Evaluator::remember(NodeId id, std::vector<Operand> operands) {
  known_.emplace(id, std::move(operands));
  known_order_.push_back(id);
}

void Evaluator::forget_since(std::size_t count) {
  for (; known_order_.size() > count; known_order_.pop_back()) known_.erase(known_order_.back());
}

Operand Evaluator::component_of(const Node& node, const std::vector<Operand>& operands) {
  builder_.speak_for(node, "target");
  const Operand type = builder_.symbols.component(*node.component);
  const Operand instance =
      targets_self(node)
          ? builder_.refer(Op::own_component, *node.component, {type})
          : builder_.refer(Op::component, *node.component, {type, operands[target_slot(node)]});
  builder_.function.registers[instance.index].name = node.component->name;
  builder_.speak_for(node);
  return instance;
}

void Evaluator::call_declared(const NodeInfo& info, std::vector<Operand> slots) {
  for (std::size_t i = 0; i < slots.size(); ++i)
    slots[i].access = ir::access_of(info, info.slots[i]);
  slots.insert(slots.begin(), {builder_.symbols.node(info), builder_.integer(0)});
  builder_.emit(Op::call_node, slots);
}

// Copies a part of a value if that is cheap, and otherwise refers to it.
Operand Evaluator::read_part(const TypeInfo& type, Op copying, Op referring,
                             std::vector<Operand> inputs) {
  return type.is_plain() ? builder_.compute(copying, type, std::move(inputs))
                         : builder_.refer(referring, type, std::move(inputs));
}

Operand Evaluator::read_field(Operand whole, const TypeInfo& owner, std::uint32_t index) {
  const FieldInfo& field = owner.fields[index];
  const std::vector<Operand> inputs{whole, builder_.symbols.field({&owner, index})};
  return field.storage == Storage::exact ? read_part(*field.type, Op::read_field, Op::field, inputs)
                                         : builder_.compute(Op::read_field, *field.type, inputs);
}

Operand Evaluator::make_struct(const Node& node, const std::vector<Operand>& inputs) {
  const TypeInfo& type = *node.pins.back().type;
  const Operand made = builder_.function.add_register({&type, node.source->id});
  builder_.emit(Op::copy, {made, builder_.symbols.constant(Value(type))});
  for (std::uint32_t i = 0; i < inputs.size(); ++i) {
    if (!node.pins[i].is_wired() && node.pins[i].literal == &*node.info->slots[i].initial) continue;
    builder_.emit(Op::write_field, {made, builder_.symbols.field({&type, i}), inputs[i]});
  }
  return made;
}

Operand Evaluator::make_array(const Node& node, const std::vector<Operand>& inputs) {
  const Operand made = builder_.function.add_register({node.pins.back().type, node.source->id});
  builder_.emit(Op::clear, {made});
  for (const Operand element : inputs) builder_.emit(Op::array_push, {made, element});
  return made;
}

void Evaluator::find_row(const Node& node, std::vector<Operand>& operands) {
  Types& types = builder_.types;
  const TypeInfo& row = *node.table->type().element;
  Value& has_row = row_names_[node.table];
  if (!has_row) {
    Map<String, bool> names;
    for (const String& name : node.table->as<Set<String>>().keys()) names.set(name, true);
    has_row = Value(types.map_of(types.string, types.boolean), &names);
  }
  operands[1] =
      builder_.compute(Op::map_get, types.boolean,
                       {builder_.symbols.constant(has_row), operands[0], builder_.boolean(false)});
  operands[2] = read_part(
      row, Op::map_get, Op::entry,
      {builder_.symbols.constant(*node.table), operands[0], builder_.symbols.constant(Value(row))});
}

void Evaluator::emit_node(const Node& node, std::vector<Operand>& operands) {
  builder_.speak_for(node, pin_at_fault(node));
  if (node.form == Form::break_struct) return;
  if (node.form == Form::row) return find_row(node, operands);
  if (node.form == Form::declared || node.form == Form::call) {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (node.info->slots[i].is_output()) {
        operands[i] = builder_.temporary(*node.pins[i].type, node.source->id);
      }
    }
    if (node.form == Form::call) {
      builder_.probe(ir::Probe::Kind::call);
      return call_function(node, operands);
    }
    std::vector<Operand> slots = operands;
    if (node.component != nullptr) slots[0] = component_of(node, operands);
    return call_declared(*node.info, std::move(slots));
  }
  if (node.form == Form::break_vector) {
    for (std::uint32_t i = 1; i < operands.size(); ++i) {
      operands[i] =
          builder_.temporary(builder_.types.real, node.source->id + "." + node.info->slots[i].name);
      builder_.emit(Op::lane, {operands[i], operands[0], builder_.integer(i - 1)});
    }
    return;
  }
  const TypeInfo& type = *node.pins.back().type;
  std::vector<Operand> inputs(operands.begin(), operands.end() - 1);
  operands.back() = [&]() -> Operand {
    switch (node.form) {
      case Form::formula:
      case Form::pass: return inputs[0];
      case Form::make_struct: return make_struct(node, inputs);
      case Form::make_array: return make_array(node, inputs);
      case Form::table: return builder_.symbols.constant(*node.table);
      case Form::has_component: return has_component(node, inputs[0]);
      case Form::find_component: return find_component(node);
      case Form::get_local: return locals_[node.index];
      case Form::get_variable: return {ir::Space::variable, ir::Access::read, node.index};
      case Form::get_field:
        return read_field(component_of(node, operands), *node.component, node.index);
      case Form::member:
        return node.pins[0].type->kind == TypeKind::vector
                   ? builder_.compute(Op::lane, type, {inputs[0], builder_.integer(node.index)})
                   : read_field(inputs[0], *node.pins[0].type, node.index);
      case Form::array_get: return read_part(type, Op::array_get, Op::element, std::move(inputs));
      case Form::map_get: return read_part(type, Op::map_get, Op::entry, std::move(inputs));
      case Form::map_values: return builder_.refer(Op::map_values, type, std::move(inputs));
      case Form::reversed: return builder_.compute(node.op, type, {inputs[1], inputs[0]});
      default:
        if (node.form == Form::conversion && node.pins[0].type == &type) return inputs[0];
        return builder_.compute(node.op, type, std::move(inputs));
    }
  }();
}

}  // namespace magnetar::compiler
