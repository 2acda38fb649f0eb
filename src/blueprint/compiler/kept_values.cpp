// What survives each wait: the locals and parameters that may be read after it. This is settled
// here, before any optimisation, so that a frame means the same to every back end. Saved games hold
// the registers' names.

#include <algorithm>

#include "blueprint/compiler/builder.hpp"

namespace magnetar::compiler {
namespace {

// The blocks that read a register before they write it, and those that write it first.
struct FirstUses {
  std::vector<BlockId> reading;
  std::vector<BlockId> writing;
};

std::vector<FirstUses> first_uses(const ir::Function& function) {
  std::vector<FirstUses> uses(function.registers.size());
  std::vector<BlockId> last_in(uses.size(), UINT32_MAX);
  for (BlockId id = 1; id < function.blocks.size(); ++id) {
    for (const ir::Instruction& instruction : function.blocks[id].code) {
      if (is_probe(instruction)) continue;
      for (const bool reads : {true, false}) {
        for (const Operand operand : instruction.operands) {
          if (operand.space != ir::Space::reg || operand.is_read() != reads ||
              std::exchange(last_in[operand.index], id) == id)
            continue;
          (reads ? uses[operand.index].reading : uses[operand.index].writing).push_back(id);
        }
      }
    }
  }
  return uses;
}

void rename(ir::Function& function, std::uint32_t from, std::uint32_t to) {
  for (ir::Block& block : function.blocks) {
    for (ir::Instruction& instruction : block.code) {
      for (Operand& operand : instruction.operands) {
        if (operand.space == ir::Space::reg && operand.index == from) operand.index = to;
      }
    }
  }
}

}  // namespace

void Builder::keep_values(std::size_t params) {
  std::vector<std::vector<BlockId>> predecessors(function.blocks.size());
  for (BlockId id = 1; id < function.blocks.size(); ++id) {
    if (function.blocks[id].code.empty()) continue;
    for (const BlockId target : function.blocks[id].code.back().targets)
      predecessors[target].push_back(id);
  }
  std::vector<const Point*> restored_in(function.blocks.size());
  for (const Point& point : points_) {
    predecessors[point.restore].push_back(point.save);
    restored_in[point.restore] = &point;
  }
  const auto add = [&](BlockId id, Operand value, Role role) {
    ir::Instruction& request = *(function.blocks[id].code.end() - 2);
    request.operands.push_back(value.with(ir::access_of(role)));
    symbols.requests[request.operands[0].index].operands.push_back(
        {function.registers[value.index].name, &type_of(value), role});
  };

  const std::vector<FirstUses> uses = first_uses(function);
  std::vector<std::uint32_t> candidates = locals_;
  for (std::uint32_t param = 0; param < params; ++param) candidates.push_back(param);
  std::vector<std::uint32_t> visited(function.blocks.size(), UINT32_MAX);
  for (const std::uint32_t reg : candidates) {
    std::vector<const Point*> crossed;
    for (const BlockId id : uses[reg].writing) visited[id] = reg;
    for (const BlockId id : uses[reg].reading) visited[id] = reg;
    for (std::vector<BlockId> live = uses[reg].reading; !live.empty();) {
      const BlockId id = live.back();
      live.pop_back();
      if (restored_in[id] != nullptr) crossed.push_back(restored_in[id]);
      for (const BlockId before : predecessors[id]) {
        if (std::exchange(visited[before], reg) != reg) live.push_back(before);
      }
    }
    Operand value{ir::Space::reg, ir::Access::read, reg};
    // A parameter is written only by the caller, so one that is restored moves to a local.
    if (reg < params && !crossed.empty()) {
      const Operand passed = std::exchange(
          value, function.add_register({&type_of(value), "." + function.registers[reg].name}));
      rename(function, reg, value.index);
      emit(Op::copy, {value, passed});
    }
    body_.operations.add(crossed.size());
    for (const Point* point : crossed) {
      add(point->save, value, Role::input);
      add(point->restore, value, Role::output);
    }
  }
}

}  // namespace magnetar::compiler
