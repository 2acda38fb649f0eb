#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/control_flow.hpp"
#include "core/dependency_order.hpp"

namespace magnetar::compiler {
namespace {

void clean_up(ir::Class& compiled, std::size_t index) {
  ir::Function& function = compiled.functions[index];
  // A branch on the result of `and` or `or` moves into each side, where that result is known.
  ir::copy_short_targets(function, 1);
  promote_locals(function);
  number_values(compiled, index);
  ir::simplify_control_flow(function);
  remove_dead_code(compiled, index);
  ir::simplify_control_flow(function);
}

}  // namespace

void optimise(ir::Class& compiled, const Types& types) {
  std::vector<std::vector<std::uint32_t>> callees(compiled.functions.size());
  for (std::size_t i = 0; i < callees.size(); ++i) {
    for (const ir::Block& block : compiled.functions[i].blocks) {
      for (const ir::Instruction& instruction : block.code) {
        if (instruction.op != ir::Op::call) continue;
        const ir::Member callee = compiled.symbols.functions[instruction.operands[0].index];
        if (callee.owner == compiled.type) callees[i].push_back(callee.index);
      }
    }
    clean_up(compiled, i);
  }
  for (const std::uint32_t i : order_by_dependencies(callees).order) {
    if (inline_calls(compiled, i, types)) clean_up(compiled, i);
  }
  for (std::size_t i = 0; i < callees.size(); ++i) write_results_in_place(compiled, i);
}

}  // namespace magnetar::compiler
