#include <iterator>
#include <map>
#include <utility>

#include "blueprint/ir/control_flow.hpp"
#include "blueprint/vm/bytecode.hpp"
#include "blueprint/vm/fuse.hpp"

namespace magnetar::vm {
namespace {

using ir::BlockId;
using ir::Op;

// Copying a block this short costs less memory than jumping to it costs time.
constexpr std::size_t longest_copied_block = 4;

// A block's last instruction, as jumps. Their targets are still blocks.
template <class Add>
void emit_ending(ir::Instruction ending, BlockId next, Add add) {
  if (ending.op == Op::leave) return add({Opcode::leave, ending.site, ending.operands.to_vector()});
  BlockId otherwise = ending.targets.back();
  if (ending.op == Op::advance) {
    add({Opcode::jump_if_advanced, ending.site, ending.operands.to_vector(), ending.targets[0]});
  } else if (ending.op == Op::branch) {
    // The conditional jump is the one that goes back, if any, since a loop mostly goes round.
    const bool jumps_if_false =
        ending.targets[0] == next || (otherwise < next && ending.targets[0] > next);
    add({jumps_if_false ? Opcode::jump_unless : Opcode::jump_if, ending.site,
         ending.operands.to_vector(), ending.targets[jumps_if_false ? 1 : 0]});
    otherwise = ending.targets[jumps_if_false ? 0 : 1];
  }
  if (otherwise != next) add({Opcode::jump, ending.site, {}, otherwise});
}

std::vector<Instruction> emit_code(ir::Function& function, const ir::Scope& scope,
                                   std::span<const ir::Uses> uses, bool optimise) {
  std::vector<Instruction> code;
  std::vector<Instruction> block;
  std::vector<std::uint32_t> starts;
  const auto add = [&](Instruction instruction) {
    block.push_back(std::move(instruction));
    if (optimise) fuse_last(block, scope, uses);
  };
  for (ir::Block& source : function.blocks) {
    starts.push_back(static_cast<std::uint32_t>(code.size()));
    for (ir::Instruction& instruction : source.code) {
      if (ir::ends_block(instruction.op)) {
        emit_ending(std::move(instruction), static_cast<BlockId>(starts.size()), add);
      } else {
        add({static_cast<Opcode>(instruction.op), instruction.site,
             instruction.operands.to_vector()});
      }
    }
    std::ranges::move(block, std::back_inserter(code));
    block.clear();
  }
  for (Instruction& instruction : code) {
    if (instruction.target != no_target) instruction.target = starts[instruction.target];
  }
  return code;
}

// Temporaries that live within one block take turns in one register, which keeps frames small.
// One that is not plain keeps its own, since a reference into it may outlive its last read.
void share_registers(Function& function, std::span<const ir::Uses> uses, std::size_t params) {
  constexpr std::uint32_t unassigned = UINT32_MAX;
  std::vector<ir::Register> registers;
  std::vector<std::uint32_t> assigned(uses.size(), unassigned);
  std::vector<std::uint32_t> mentions_left(uses.size());
  std::map<std::pair<const TypeInfo*, bool>, std::vector<std::uint32_t>> vacant;
  const auto is_shared = [&](std::uint32_t old) {
    const ir::Register& reg = function.registers[old];
    return old >= params && reg.is_temporary && !uses[old].spans_blocks &&
           (reg.is_reference || reg.type->is_plain());
  };
  const auto vacancies_for = [&](std::uint32_t old) -> std::vector<std::uint32_t>& {
    return vacant[{function.registers[old].type, function.registers[old].is_reference}];
  };
  const auto assign = [&](std::uint32_t old) {
    if (is_shared(old) && !vacancies_for(old).empty()) {
      assigned[old] = vacancies_for(old).back();
      vacancies_for(old).pop_back();
      return;
    }
    assigned[old] = static_cast<std::uint32_t>(registers.size());
    registers.push_back(function.registers[old]);
    if (is_shared(old)) registers.back().name.clear();
  };

  for (std::uint32_t param = 0; param < params; ++param) assign(param);
  for (const Instruction& instruction : function.code) {
    for (const ir::Operand operand : instruction.operands) {
      if (operand.space == ir::Space::reg) ++mentions_left[operand.index];
    }
  }
  for (Instruction& instruction : function.code) {
    for (const ir::Operand operand : instruction.operands) {
      if (operand.space == ir::Space::reg && assigned[operand.index] == unassigned)
        assign(operand.index);
    }
    for (ir::Operand& operand : instruction.operands) {
      if (operand.space != ir::Space::reg) continue;
      const std::uint32_t old = std::exchange(operand.index, assigned[operand.index]);
      if (--mentions_left[old] == 0 && is_shared(old)) vacancies_for(old).push_back(operand.index);
    }
  }
  function.registers = std::move(registers);
}

}  // namespace

Bytecode emit(ir::Class compiled, bool optimise) {
  std::vector<Function> functions;
  for (std::size_t i = 0; i < compiled.functions.size(); ++i) {
    ir::Function& source = compiled.functions[i];
    if (optimise) ir::copy_short_targets(source, longest_copied_block);
    const std::vector<ir::Uses> uses = ir::count_uses(source);
    const ir::Scope scope = ir::scope_of(compiled, i);
    Function& function = functions.emplace_back();
    function.code = emit_code(source, scope, uses, optimise);
    function.registers = std::move(source.registers);
    if (optimise) share_registers(function, uses, scope.signature.params.size());
  }
  return {compiled.type, std::move(compiled.file), std::move(compiled.symbols),
          std::move(functions)};
}

}  // namespace magnetar::vm
