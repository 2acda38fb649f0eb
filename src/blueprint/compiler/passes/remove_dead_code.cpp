#include <algorithm>

#include "blueprint/compiler/passes/passes.hpp"

namespace magnetar::compiler {
namespace {

using ir::Instruction;
using ir::Operand;

// Whether anyone could tell that the instruction ran, other than by reading a register.
bool is_observable(const ir::Scope& scope, const Instruction& instruction) {
  return scope.nature_of(instruction) != ir::Nature::pure ||
         std::ranges::any_of(instruction.operands, [](Operand operand) {
           return operand.space == ir::Space::variable && !operand.is_read();
         });
}

void drop_unused_registers(ir::Function& function, std::size_t params) {
  const std::vector<ir::Uses> uses = ir::count_uses(function);
  std::vector<std::uint32_t> renumbered(uses.size());
  std::vector<ir::Register> kept;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    renumbered[i] = static_cast<std::uint32_t>(kept.size());
    if (i < params || uses[i].reads + uses[i].writes > 0)
      kept.push_back(std::move(function.registers[i]));
  }
  function.registers = std::move(kept);
  for (ir::Block& block : function.blocks) {
    for (Instruction& instruction : block.code) {
      for (Operand& operand : instruction.operands) {
        if (operand.space == ir::Space::reg) operand.index = renumbered[operand.index];
      }
    }
  }
}

}  // namespace

void remove_dead_code(ir::Class& compiled, std::size_t index) {
  ir::Function& function = compiled.functions[index];
  const ir::Scope scope = ir::scope_of(compiled, index);
  std::vector<std::vector<const Instruction*>> writers(function.registers.size());
  std::vector<const Instruction*> needed;
  for (const ir::Block& block : function.blocks) {
    for (const Instruction& instruction : block.code) {
      if (is_observable(scope, instruction)) {
        needed.push_back(&instruction);
        continue;
      }
      for (const Operand operand : instruction.operands) {
        if (!operand.is_read()) writers[operand.index].push_back(&instruction);
      }
    }
  }

  std::vector<bool> is_read(function.registers.size());
  while (!needed.empty()) {
    const Instruction& instruction = *needed.back();
    needed.pop_back();
    for (const Operand operand : instruction.operands) {
      if (operand.space != ir::Space::reg || !operand.is_read() || is_read[operand.index]) continue;
      is_read[operand.index] = true;
      needed.append_range(writers[operand.index]);
    }
  }

  for (ir::Block& block : function.blocks) {
    std::erase_if(block.code, [&](const Instruction& instruction) {
      return !is_observable(scope, instruction) &&
             std::ranges::none_of(instruction.operands, [&](Operand operand) {
               return !operand.is_read() && is_read[operand.index];
             });
    });
  }
  drop_unused_registers(function, scope.signature.params.size());
}

}  // namespace magnetar::compiler
