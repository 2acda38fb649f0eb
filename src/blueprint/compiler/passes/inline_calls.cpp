// An inlined call still takes its step and counts towards the depth: `enter` sees to both, and the
// calls within it carry how many levels they have been lifted by.

#include <algorithm>
#include <utility>

#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/control_flow.hpp"

namespace magnetar::compiler {
namespace {

using ir::BlockId;
using ir::Instruction;
using ir::Op;
using ir::Operand;

constexpr std::size_t largest_inlined = 24;

bool is_small(const ir::Function& function) {
  std::size_t size = 0;
  return std::ranges::all_of(function.blocks, [&](const ir::Block& block) {
    return (size += block.code.size()) <= largest_inlined;
  });
}

// A function that can be resumed needs a frame of its own.
bool can_be_inlined(const ir::Function& function) {
  return is_small(function) && std::ranges::none_of(function.blocks, [](const ir::Block& block) {
           return std::ranges::contains(block.code, Op::resume_point, &Instruction::op);
         });
}

class Inliner {
 public:
  Inliner(ir::Function& caller, ir::Symbols& symbols, const Types& types)
      : caller_(caller), symbols_(symbols), types_(types) {}

  // Ends block `from` with a copy of the callee, and gives the block in which the caller goes on.
  BlockId expand(const Instruction& call, const ir::Function& callee, BlockId from) {
    const FunctionInfo& signature = symbols_.functions[call.operands[0].index].function();
    const std::span<const Operand> arguments = std::span(call.operands).subspan(2);
    const auto first_register = static_cast<std::uint32_t>(caller_.registers.size());
    const auto first_block = static_cast<BlockId>(caller_.blocks.size());
    const auto after = static_cast<BlockId>(first_block + callee.blocks.size());
    caller_.registers.append_range(callee.registers);
    caller_.blocks.resize(after + 1);
    const auto emit = [&](BlockId block, Op op, ir::Operands operands, ir::Targets targets = {}) {
      caller_.blocks[block].code.push_back(
          ir::make_instruction(op, call.site, std::move(operands), std::move(targets)));
    };
    const auto own = [&](std::uint32_t reg) {
      return Operand{ir::Space::reg, ir::Access::read, first_register + reg};
    };

    emit(from, Op::enter, {call.operands[1]});
    for (std::uint32_t i = 0; i < signature.params.size(); ++i)
      emit(from, Op::copy, {own(i), arguments[i]});
    emit(from, Op::jump, {}, {first_block});
    for (BlockId id = 0; id < callee.blocks.size(); ++id) {
      for (Instruction instruction : callee.blocks[id].code) {
        for (Operand& operand : instruction.operands) {
          if (operand.space == ir::Space::reg) operand.index += first_register;
        }
        for (BlockId& target : instruction.targets) target += first_block;
        lift(instruction, *symbols_.integer_of(call.operands[1]) + 1);
        if (instruction.op != Op::leave) {
          caller_.blocks[first_block + id].code.push_back(std::move(instruction));
          continue;
        }
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
          const Operand result = arguments[signature.params.size() + i];
          caller_.registers[result.index].is_temporary = false;
          emit(first_block + id, Op::copy, {result, instruction.operands[i]});
        }
        emit(first_block + id, Op::jump, {}, {after});
      }
    }
    // The next call expects defaults, and no container should stay shared for longer than before.
    for (std::uint32_t i = 0; i < callee.registers.size(); ++i) {
      ir::Register& reg = caller_.registers[first_register + i];
      if (reg.type->is_plain() || reg.is_reference) continue;
      reg.is_temporary = false;
      emit(after, Op::clear, {own(i)});
    }
    return after;
  }

 private:
  void lift(Instruction& instruction, std::int64_t levels) {
    if (instruction.op < Op::call_node || instruction.op > Op::enter) return;
    Operand& depth = instruction.operands[instruction.op == Op::enter ? 0 : 1];
    depth = symbols_.constant(types_.integer, *symbols_.integer_of(depth) + levels);
  }

  ir::Function& caller_;
  ir::Symbols& symbols_;
  const Types& types_;
};

}  // namespace

bool inline_calls(ir::Class& compiled, std::size_t index, const Types& types) {
  ir::Function& caller = compiled.functions[index];
  // A small function that calls itself is unrolled once.
  const std::optional<ir::Function> itself =
      can_be_inlined(caller) ? std::optional(caller) : std::nullopt;
  const auto body_of = [&](const Instruction& instruction) -> const ir::Function* {
    if (instruction.op != Op::call) return nullptr;
    const auto [owner, callee] = compiled.symbols.functions[instruction.operands[0].index];
    if (owner != compiled.type) return nullptr;
    if (callee == index) return itself ? &*itself : nullptr;
    return can_be_inlined(compiled.functions[callee]) ? &compiled.functions[callee] : nullptr;
  };

  Inliner inliner(caller, compiled.symbols, types);
  const std::size_t own_blocks = caller.blocks.size();
  for (BlockId id = 0; id < own_blocks; ++id) {
    BlockId current = id;
    for (Instruction& instruction : std::exchange(caller.blocks[id].code, {})) {
      if (const ir::Function* callee = body_of(instruction)) {
        current = inliner.expand(instruction, *callee, current);
      } else {
        caller.blocks[current].code.push_back(std::move(instruction));
      }
    }
  }
  if (caller.blocks.size() == own_blocks) return false;
  ir::simplify_control_flow(caller);
  return true;
}

}  // namespace magnetar::compiler
