#include "blueprint/compiler/builder.hpp"

#include <utility>

namespace magnetar::compiler {

Builder::Builder(const Body& body, ir::Symbols& class_symbols)
    : symbols(class_symbols), types(body.types()), body_(body) {
  function.blocks.resize(2);
}

ir::Function Builder::finish() {
  block = 0;
  jump(1);
  return std::move(function);
}

void Builder::speak_for(const Node& node, std::string_view pin) {
  if (node_ == nullptr || node_->source != node.source || pin_ != pin) site_.reset();
  node_ = &node;
  pin_ = pin;
}

Operand Builder::temporary(const TypeInfo& type, std::string name) {
  return function.add_register({&type, std::move(name), true});
}

Operand Builder::reference(const TypeInfo& type, std::string name) {
  return function.add_register({&type, std::move(name), false, true});
}

Operand Builder::local(const TypeInfo& type, std::string name, const Value* initial) {
  const Operand added = function.add_register({&type, std::move(name)});
  Value start = initial != nullptr ? *initial : Value(type);
  if (type.is_plain() || !type.equal(start.data(), Value(type).data())) {
    const BlockId current = std::exchange(block, 0);
    emit(Op::copy, {added, symbols.constant(std::move(start))});
    block = current;
  }
  return added;
}

const TypeInfo& Builder::type_of(Operand operand) const {
  if (operand.space == ir::Space::reg) return *function.registers[operand.index].type;
  if (operand.space == ir::Space::variable) return *body_.owner.fields[operand.index].type;
  return symbols.constants[operand.index].type();
}

bool Builder::is_reference(Operand operand) const {
  return operand.space == ir::Space::reg && function.registers[operand.index].is_reference;
}

BlockId Builder::new_block() {
  function.blocks.emplace_back();
  return static_cast<BlockId>(function.blocks.size() - 1);
}

void Builder::emit(Op op, std::vector<Operand> operands, std::vector<BlockId> targets) {
  if (!site_) {
    site_ = static_cast<std::uint32_t>(symbols.sites.size());
    symbols.sites.push_back({.graph = body_.name,
                             .node = node_ == nullptr ? "" : node_->source->id,
                             .pin = std::string(pin_)});
  }
  function.blocks[block].code.push_back(
      ir::make_instruction(op, *site_, std::move(operands), std::move(targets)));
}

Operand Builder::compute(Op op, const TypeInfo& type, std::vector<Operand> inputs) {
  const Operand result = temporary(type, node_->source->id);
  inputs.insert(inputs.begin(), result);
  emit(op, std::move(inputs));
  return result;
}

Operand Builder::refer(Op op, const TypeInfo& type, std::vector<Operand> inputs) {
  const Operand result = compute(op, type, std::move(inputs));
  function.registers[result.index].is_reference = true;
  return result;
}

void Builder::dispatch(Operand value, std::span<const std::pair<std::int64_t, BlockId>> cases) {
  // Halving, since a tail that thousands of chains share comes here once for each of them.
  constexpr std::size_t most_tried_in_turn = 4;
  while (cases.size() > most_tried_in_turn) {
    const std::size_t half = cases.size() / 2;
    const std::vector<BlockId> sides{new_block(), new_block()};
    emit(Op::branch, {compute(Op::less, types.boolean, {value, integer(cases[half].first)})},
         sides);
    block = sides[0];
    dispatch(value, cases.first(half));
    block = sides[1];
    cases = cases.subspan(half);
  }
  for (const auto& [number, target] : cases.first(cases.size() - 1)) {
    const BlockId otherwise = new_block();
    emit(Op::branch, {compute(Op::equal, types.boolean, {value, integer(number)})},
         {target, otherwise});
    block = otherwise;
  }
  jump(cases.back().second);
}

}  // namespace magnetar::compiler
