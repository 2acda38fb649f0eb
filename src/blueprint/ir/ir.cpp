#include "blueprint/ir/ir.hpp"

namespace magnetar::ir {

const TypeInfo& Scope::type_of(Operand operand) const {
  switch (operand.space) {
    case Space::reg: return *registers[operand.index].type;
    case Space::variable: return *owner.fields[operand.index].type;
    default: return symbols.constants[operand.index].type();
  }
}

Nature Scope::nature_of(const Instruction& instruction) const {
  const Operands& operands = instruction.operands;
  switch (instruction.op) {
    case Op::divide:
    case Op::modulo: {
      const bool may_warn = type_of(operands[0]).kind == TypeKind::integer &&
                            symbols.integer_of(operands[2]).value_or(0) == 0;
      return may_warn ? Nature::effect : Nature::pure;
    }
    case Op::to_string:
      return type_of(operands[1]).kind < TypeKind::array ? Nature::pure : Nature::fallible;
    case Op::own_component:
      return type_of(operands[0]).is_on_every_entity ? Nature::pure : Nature::fallible;
    case Op::call_node: {
      const NodeInfo& node = *symbols.nodes[operands[0].index];
      if (node.kind != NodeKind::data) return Nature::effect;
      return node.may(Effects::may_fail) ? Nature::fallible : Nature::pure;
    }
    default: return info_of(instruction.op).nature;
  }
}

Scope scope_of(const Class& owner, std::size_t function) {
  return {*owner.type, owner.type->functions[function], owner.symbols,
          owner.functions[function].registers};
}

void apply_signature(std::string_view signature, std::span<Operand> operands) {
  if (signature == "...") return;
  for (Operand& operand : operands) {
    operand.access = signature[0] == '>'   ? Access::write
                     : signature[0] == '&' ? Access::update
                     : signature[0] == '*' ? Access::bind
                                           : Access::read;
    signature.remove_prefix(signature.find(' ') + 1);
  }
}

Instruction make_instruction(Op op, std::uint32_t site, Operands operands, Targets targets) {
  apply_signature(info_of(op).signature, operands);
  return {op, site, std::move(operands), std::move(targets)};
}

Access access_of(const NodeInfo& node, const Slot& slot) {
  if (slot.role == Role::target) return node.changes_component ? Access::update : Access::read;
  return access_of(slot.role);
}

Access access_of(Role role) {
  switch (role) {
    case Role::input: return Access::read;
    case Role::place:
    case Role::state:
    case Role::wait: return Access::update;
    default: return Access::write;
  }
}

std::vector<Uses> count_uses(const Function& function) {
  std::vector<Uses> uses(function.registers.size());
  std::vector<const Block*> homes(uses.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.code) {
      for (const Operand operand : instruction.operands) {
        if (operand.space != Space::reg) continue;
        Uses& use = uses[operand.index];
        const bool through =
            function.registers[operand.index].is_reference && operand.access != Access::bind;
        use.reads += operand.is_read() || through ? 1 : 0;
        use.writes += operand.access != Access::read && !through ? 1 : 0;
        const Block*& home = homes[operand.index];
        use.spans_blocks = use.spans_blocks || (home != nullptr && home != &block);
        home = &block;
      }
    }
  }
  return uses;
}

}  // namespace magnetar::ir
