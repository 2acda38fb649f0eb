#include <algorithm>

#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/control_flow.hpp"

namespace magnetar::compiler {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

// An output is reset before the inputs are read, and may be half written when the node fails.
bool can_be_output(const ir::Scope& scope, const Instruction& call, Operand place) {
  const auto may_be_place = [&](Operand other) {
    return other.is(place) || scope.is_reference(other);
  };
  return place.space == ir::Space::reg && std::ranges::none_of(call.operands, may_be_place) &&
         !scope.is_reference(place);
}

// The operand that the instruction writes last of all, if that can be `place` instead.
Operand* movable_result(const ir::Scope& scope, Instruction& instruction, Operand place) {
  if (instruction.operands.empty()) return nullptr;
  Operand& last = instruction.operands.back();
  switch (instruction.op) {
    case Op::call_node: {
      const NodeInfo& node = *scope.symbols.nodes[instruction.operands[0].index];
      const bool can_move =
          node.has_slot(Role::result) ||
          (node.kind == NodeKind::data && can_be_output(scope, instruction, place));
      return can_move ? &last : nullptr;
    }
    case Op::call:
    case Op::call_on: return place.space == ir::Space::reg ? &last : nullptr;
    default: return instruction.operands.data();
  }
}

// Each side of a choice copies its value to one local, which the join then copies on. If that is
// all that the local is for, the sides can write there themselves.
void write_choices_in_place(ir::Function& function, const ir::Scope& scope) {
  const std::vector<ir::Uses> uses = ir::count_uses(function);
  std::vector<std::vector<ir::BlockId>> sides(function.blocks.size());
  for (ir::BlockId id = 0; id < function.blocks.size(); ++id) {
    for (const ir::BlockId target : function.blocks[id].code.back().targets)
      sides[target].push_back(id);
  }
  // An outer choice's join comes last, and is a side of none that is left.
  for (auto id = static_cast<ir::BlockId>(function.blocks.size()); id-- > 1;) {
    std::vector<Instruction>& join = function.blocks[id].code;
    if (join[0].op != Op::copy) continue;
    const Operand place = join[0].operands[0], value = join[0].operands[1];
    const auto ends_by_writing_it = [&](ir::BlockId side) {
      const std::vector<Instruction>& code = function.blocks[side].code;
      return side != id && code.size() > 1 && code.back().op == Op::jump &&
             code.end()[-2].op == Op::copy && code.end()[-2].operands[0].is(value);
    };
    if (value.space != ir::Space::reg || scope.is_reference(value) ||
        uses[value.index].reads != 1 || scope.is_temporary(place) ||
        !std::ranges::all_of(sides[id], ends_by_writing_it)) {
      continue;
    }
    for (const ir::BlockId side : sides[id]) {
      std::vector<Instruction>& code = function.blocks[side].code;
      code.end()[-2].operands[0] = place;
      if (code.end()[-2].operands[1].is(place)) code.erase(code.end() - 2);
    }
    join.erase(join.begin());
  }
  ir::simplify_control_flow(function);
}

}  // namespace

void write_results_in_place(ir::Class& compiled, std::size_t index) {
  ir::Function& function = compiled.functions[index];
  const ir::Scope scope = ir::scope_of(compiled, index);
  write_choices_in_place(function, scope);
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
