#pragma once

#include <optional>
#include <vector>

#include "blueprint/vm/bytecode.hpp"

namespace magnetar::vm {

// Follows, through one function in order, which register or variable the machine's `last` holds.
class LastFloat {
 public:
  explicit LastFloat(const std::vector<Instruction>& code) : code_(code), jumps_to_(code.size()) {
    for (std::size_t at = 0; at < code.size(); ++at) {
      // What a backward jump brings is not known in time.
      if (code[at].target <= at) jumps_to_[code[at].target] = {true, std::nullopt};
    }
  }

  // What it holds on every way to the instruction.
  std::optional<ir::Operand> before(std::size_t at) {
    const bool falls_in =
        at == 0 || (code_[at - 1].opcode != Opcode::jump && code_[at - 1].opcode != Opcode::leave);
    if (falls_in) jumps_to_[at].meet(held_);
    return held_ = jumps_to_[at].held;
  }

  void after(std::size_t at, const ir::Scope& scope, bool sets_last) {
    const Instruction& instruction = code_[at];
    const bool calls =
        instruction.opcode >= Opcode::call_node && instruction.opcode <= Opcode::call_on;
    if (calls) held_.reset();
    if (sets_last) held_ = instruction.operands[0];
    for (const ir::Operand& operand : instruction.operands) {
      if (!held_ || operand.access == ir::Access::read || operand.access == ir::Access::bind)
        continue;
      // A write through a reference may be to anything.
      const bool is_result = sets_last && &operand == instruction.operands.data();
      if (scope.is_reference(operand) || (!is_result && operand.is(*held_))) held_.reset();
    }
    if (instruction.target != no_target) jumps_to_[instruction.target].meet(held_);
  }

 private:
  struct Arrivals {
    bool any = false;
    std::optional<ir::Operand> held;

    void meet(std::optional<ir::Operand> other) {
      held = !any || (held && other && held->is(*other)) ? other : std::nullopt;
      any = true;
    }
  };

  const std::vector<Instruction>& code_;
  std::vector<Arrivals> jumps_to_;
  std::optional<ir::Operand> held_;
};

}  // namespace magnetar::vm
