#include "blueprint/ir/control_flow.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <unordered_map>

#include "blueprint/ir/dominance.hpp"

namespace magnetar::ir {
namespace {

bool only_jumps(const Block& block) {
  return block.code.size() == 1 && block.code[0].op == Op::jump;
}

// No loop is made of jumps alone, since every loop takes a step.
void skip_jumps(Function& function) {
  std::vector<BlockId> passed;
  for (Block& block : function.blocks) {
    if (block.code.empty()) continue;
    Instruction& last = block.code.back();
    for (BlockId& target : last.targets) {
      for (passed.clear(); only_jumps(function.blocks[target]);) {
        passed.push_back(target);
        target = function.blocks[target].code[0].targets[0];
      }
      for (const BlockId id : passed) function.blocks[id].code[0].targets[0] = target;
    }
    if (last.op == Op::branch && last.targets[0] == last.targets[1]) {
      last = make_instruction(Op::jump, last.site, {}, {last.targets[0]});
    }
  }
}

void join_blocks(Function& function, const std::vector<BlockId>& order) {
  std::vector<std::uint32_t> entrances(function.blocks.size());
  for (const BlockId id : order) {
    for (const BlockId target : function.blocks[id].code.back().targets) ++entrances[target];
  }
  for (const BlockId id : order) {
    std::vector<Instruction>& code = function.blocks[id].code;
    while (!code.empty() && code.back().op == Op::jump && entrances[code.back().targets[0]] == 1) {
      std::vector<Instruction> next = std::move(function.blocks[code.back().targets[0]].code);
      code.pop_back();
      std::ranges::move(next, std::back_inserter(code));
    }
  }
}

// A temporary's write need not dominate its reads, since a shared choice returns to each of its
// callers. So a read that never runs may outlast its write, and must then be of a local.
void demote_what_is_written_in(const Block& dropped, Function& function) {
  for (const Instruction& instruction : dropped.code) {
    for (const Operand operand : instruction.operands) {
      if (operand.space == Space::reg && !operand.is_read()) {
        function.registers[operand.index].is_temporary = false;
      }
    }
  }
}

// A copy writes each temporary a second time. So it gets its own, or if other blocks read that, it
// becomes a local, which only a plain value can.
std::optional<std::vector<std::uint32_t>> to_demote_for_copy(const Function& function,
                                                             const Block& block,
                                                             const std::vector<Uses>& uses) {
  std::vector<std::uint32_t> demoted;
  for (const Instruction& instruction : block.code) {
    for (const Operand operand : instruction.operands) {
      if (operand.space != Space::reg || operand.is_read()) continue;
      const Register& reg = function.registers[operand.index];
      if (!reg.is_temporary || !uses[operand.index].spans_blocks) continue;
      if (reg.is_reference || !reg.type->is_plain()) return std::nullopt;
      demoted.push_back(operand.index);
    }
  }
  return demoted;
}

}  // namespace

void simplify_control_flow(Function& function) {
  skip_jumps(function);
  std::vector<BlockId> order = forward_order(successors_of(function));
  join_blocks(function, order);
  std::erase_if(order, [&](BlockId id) { return function.blocks[id].code.empty(); });

  std::vector<BlockId> renumbered(function.blocks.size());
  std::vector<Block> blocks;
  for (const BlockId id : order) {
    renumbered[id] = static_cast<BlockId>(blocks.size());
    blocks.push_back(std::move(function.blocks[id]));
  }
  for (Block& block : blocks) {
    for (BlockId& target : block.code.back().targets) target = renumbered[target];
  }
  for (const Block& dropped : function.blocks) demote_what_is_written_in(dropped, function);
  function.blocks = std::move(blocks);
}

void copy_short_targets(Function& function, std::size_t longest) {
  const std::vector<Uses> uses = count_uses(function);
  std::unordered_map<BlockId, std::vector<Instruction>> short_blocks;
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    // Copying the start of a turn would only peel one off its loop.
    if (block.code.size() > longest || block.code[0].op == Op::step) continue;
    const auto demoted = to_demote_for_copy(function, block, uses);
    if (!demoted) continue;
    for (const std::uint32_t reg : *demoted) function.registers[reg].is_temporary = false;
    short_blocks[id] = block.code;
  }
  for (Block& block : function.blocks) {
    if (block.code.back().op != Op::jump) continue;
    const auto target = short_blocks.find(block.code.back().targets[0]);
    if (target == short_blocks.end()) continue;
    block.code.pop_back();
    std::unordered_map<std::uint32_t, std::uint32_t> renamed;
    for (Instruction instruction : target->second) {
      for (Operand& operand : instruction.operands) {
        if (operand.space != Space::reg || !function.registers[operand.index].is_temporary)
          continue;
        if (!operand.is_read() && !renamed.contains(operand.index)) {
          renamed[operand.index] = function.add_register(function.registers[operand.index]).index;
        }
        if (renamed.contains(operand.index)) operand.index = renamed[operand.index];
      }
      block.code.push_back(std::move(instruction));
    }
  }
  simplify_control_flow(function);
}

}  // namespace magnetar::ir
