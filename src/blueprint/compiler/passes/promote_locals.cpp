#include <algorithm>

#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/dominance.hpp"

namespace magnetar::compiler {
namespace {

using ir::Access;
using ir::Operand;

bool is_first_value(const ir::Instruction& instruction) {
  return instruction.op == ir::Op::copy && instruction.operands[0].space == ir::Space::reg &&
         instruction.operands[1].space == ir::Space::constant;
}

}  // namespace

void promote_locals(ir::Function& function) {
  // The copies of constants with which the function opens, each to a register of its own.
  std::vector<ir::Instruction>& opening = function.blocks[0].code;
  std::vector<bool> has_first_value(function.registers.size());
  std::size_t first_values = 0;
  for (; is_first_value(opening[first_values]); ++first_values) {
    const std::uint32_t reg = opening[first_values].operands[0].index;
    if (has_first_value[reg]) break;
    has_first_value[reg] = true;
  }

  // A read is covered if it is dominated by the write that this keeps for its register.
  constexpr ir::BlockId unwritten = UINT32_MAX;
  const ir::Dominance dominance(ir::successors_of(function));
  std::vector<ir::BlockId> written_in(function.registers.size(), unwritten);
  std::vector<bool> reads_first_value(function.registers.size());
  for (const ir::BlockId id : dominance.order) {
    const auto is_covered = [&](Operand operand) {
      return written_in[operand.index] != unwritten &&
             dominance.dominates(written_in[operand.index], id);
    };
    const std::span<const ir::Instruction> code = function.blocks[id].code;
    for (const ir::Instruction& instruction : code.subspan(id == 0 ? first_values : 0)) {
      for (const Operand operand : instruction.operands) {
        if (operand.space == ir::Space::reg && operand.is_read() && !is_covered(operand)) {
          reads_first_value[operand.index] = true;
        }
      }
      for (const Operand operand : instruction.operands) {
        if (operand.space == ir::Space::reg && operand.access == Access::write &&
            !is_covered(operand)) {
          written_in[operand.index] = id;
        }
      }
    }
  }

  const auto end = opening.begin() + static_cast<std::ptrdiff_t>(first_values);
  opening.erase(std::remove_if(opening.begin(), end,
                               [&](const ir::Instruction& instruction) {
                                 return !reads_first_value[instruction.operands[0].index];
                               }),
                end);
  const std::vector<ir::Uses> uses = ir::count_uses(function);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    ir::Register& reg = function.registers[i];
    if (uses[i].writes == 1 && !reg.is_reference && (has_first_value[i] || !reads_first_value[i])) {
      reg.is_temporary = true;
    }
  }
}

}  // namespace magnetar::compiler
