#pragma once

// The typed IR that feeds every back end: three-address code in basic blocks.
//
// Operands name storage directly, be it a register, one of the instance's variables or a constant,
// so there are no loads and stores for a back end to undo. Whatever outlives one execution node
// (locals, outputs, a loop's progress, where a chain goes on) is a named `local` register, and
// control is all in jumps. A point of execution is therefore a node plus typed values.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ops.hpp"
#include "blueprint/ir/short_list.hpp"
#include "blueprint/ir/symbols.hpp"

namespace magnetar::ir {

using BlockId = std::uint32_t;

// A register whose type is not plain holds its default when the function starts. Any other is
// written before it is read.
struct Register {
  const TypeInfo* type = nullptr;
  std::string name;  // the local, or the node and pin
  // Written once, before all its reads. Otherwise it is a local.
  bool is_temporary = false;
  // It stands for a value elsewhere, so reading a container copies nothing. A reference to a
  // component lasts for the activation; any other only until something is changed.
  bool is_reference = false;
};

using Operands = ShortList<Operand, 3>;
using Targets = ShortList<BlockId, 2>;

struct Instruction {
  Op op = Op::step;
  std::uint32_t site = 0;
  Operands operands;
  Targets targets;
};

struct Block {
  std::vector<Instruction> code;  // the last, and only the last, ends the block
};

struct Function {
  std::vector<Register> registers;  // the parameters come first
  std::vector<Block> blocks;        // it starts in the first, to which nothing jumps

  Operand add_register(Register added) {
    registers.push_back(std::move(added));
    return {Space::reg, Access::read, static_cast<std::uint32_t>(registers.size() - 1)};
  }
};

struct Class {
  const TypeInfo* type = nullptr;
  std::string file;
  Symbols symbols;
  std::vector<Function> functions;  // in the order of the type's
};

// What gives one function's operands their meaning.
struct Scope {
  const TypeInfo& owner;
  const FunctionInfo& signature;
  const Symbols& symbols;
  const std::vector<Register>& registers;

  // Of an operand that is a value.
  [[nodiscard]] const TypeInfo& type_of(Operand operand) const;
  [[nodiscard]] bool is_temporary(Operand operand) const {
    return operand.space == Space::reg && registers[operand.index].is_temporary;
  }
  [[nodiscard]] bool is_reference(Operand operand) const {
    return operand.space == Space::reg && registers[operand.index].is_reference;
  }
  // This instruction's own nature, which its operands may make better or worse than its op's.
  [[nodiscard]] Nature nature_of(const Instruction& instruction) const;
};

Scope scope_of(const Class& owner, std::size_t function);

// An instruction whose operands are used as its signature says. Those of a call are left as given.
Instruction make_instruction(Op op, std::uint32_t site, Operands operands, Targets targets = {});
void apply_signature(std::string_view signature, std::span<Operand> operands);
// How a node's function uses the operand for this slot.
Access access_of(const NodeInfo& node, const Slot& slot);
Access access_of(Role role);

// How often each register is read and written. Changing one in place counts as both.
struct Uses {
  std::uint32_t reads = 0;
  std::uint32_t writes = 0;
  bool spans_blocks = false;
};
std::vector<Uses> count_uses(const Function& function);

}  // namespace magnetar::ir
