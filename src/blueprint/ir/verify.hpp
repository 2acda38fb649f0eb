#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>

#include "blueprint/ir/ir.hpp"

namespace magnetar::ir {

using Verdict = std::expected<void, std::string>;

// These trust nothing but the scope's tables, so they also serve for bytecode from a file.
Verdict verify_registers(const Scope& scope);
Verdict verify_operands(const Scope& scope, std::string_view signature,
                        std::span<const Operand> operands, std::size_t target_count);
Verdict verify_operands(const Scope& scope, Op op, std::span<const Operand> operands,
                        std::size_t target_count);

// Checks types and structure. A failure is a bug in the compiler.
Verdict verify(const Class& compiled);

}  // namespace magnetar::ir
