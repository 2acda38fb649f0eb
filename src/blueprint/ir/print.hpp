#pragma once

#include <span>
#include <string>
#include <string_view>

#include "blueprint/ir/ir.hpp"

namespace magnetar::ir {

std::string print(const Class& compiled);

// The parts of a listing, which bytecode listings share.
// "function twice(%n: int) -> int"
std::string print_heading(const Scope& scope);
// "%sum: int = add %n, self.speed -> 3, 4  ; sum"
std::string print_instruction(const Scope& scope, std::string_view name, std::uint32_t site,
                              std::span<const Operand> operands, std::span<const BlockId> targets);

}  // namespace magnetar::ir
