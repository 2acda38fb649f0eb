#include "blueprint/compiler/passes/passes.hpp"

namespace magnetar::compiler {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

// The operand that the instruction writes last of all, if that can be `place` instead.
Operand* movable_result(const ir::Scope& scope, Instruction& instruction, Operand place) {
  if (instruction.operands.empty()) return nullptr;
  Operand& last = instruction.operands.back();
  switch (instruction.op) {
    case Op::call_node: {
      const NodeInfo& node = *scope.symbols.nodes[instruction.operands[0].index];
      return node.has_slot(Role::result) ? &last : nullptr;
    }
    case Op::call:
    case Op::call_on: return place.space == ir::Space::reg ? &last : nullptr;
    default: return instruction.operands.data();
  }
}

}  // namespace

void write_results_in_place(ir::Class& compiled, std::size_t index) {
  ir::Function& function = compiled.functions[index];
  const ir::Scope scope = ir::scope_of(compiled, index);
  const std::vector<ir::Uses> uses = ir::count_uses(function);
  for (ir::Block& block : function.blocks) {
    std::vector<Instruction> code;
    code.reserve(block.code.size());
    for (Instruction& instruction : block.code) {
      if (instruction.op == Op::copy && !code.empty()) {
        const Operand place = instruction.operands[0];
        const Operand value = instruction.operands[1];
        Operand* result = movable_result(scope, code.back(), place);
        if (result != nullptr && result->access == ir::Access::write && result->is(value) &&
            scope.is_temporary(value) && uses[value.index].reads == 1) {
          *result = place;
          continue;
        }
      }
      code.push_back(std::move(instruction));
    }
    block.code = std::move(code);
  }
}

}  // namespace magnetar::compiler
