#include "blueprint/compiler/passes/passes.hpp"

namespace magnetar::compiler {

void time_nodes(ir::Class& compiled, const Types& types) {
  ir::Symbols& symbols = compiled.symbols;
  const ir::Operand no_depth = symbols.constant(types.integer, std::int64_t{0});
  for (ir::Function& function : compiled.functions) {
    for (ir::Block& block : function.blocks) {
      const Location* timed = nullptr;
      for (ir::Instruction& next : std::exchange(block.code, {})) {
        const Location& at = symbols.sites[next.site];
        const bool is_timed =
            timed != nullptr && timed->node == at.node && timed->graph == at.graph;
        if (!is_timed && !at.node.empty() && next.op != ir::Op::jump) {
          const ir::Operand request = symbols.request({Service::time_node, next.site});
          block.code.push_back(ir::make_instruction(ir::Op::serve, next.site, {request, no_depth}));
          timed = &at;
        }
        // A callee leaves its own last node being timed.
        if (next.op >= ir::Op::serve && next.op <= ir::Op::call_on) timed = nullptr;
        block.code.push_back(std::move(next));
      }
    }
  }
}

}  // namespace magnetar::compiler
