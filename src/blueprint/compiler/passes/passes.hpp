#pragma once

#include <cstddef>
#include <optional>

#include "blueprint/ir/ir.hpp"
#include "reflect/types.hpp"

// The optimiser. No pass changes what a graph prints, how many steps it takes, or which errors and
// warnings it meets. Each takes time in proportion to the function.
namespace magnetar::compiler {

// Runs all the passes.
void optimise(ir::Class& compiled, const Types& types);

// Drops first values that are never read, and makes a temporary of each local that is then written
// only once.
void promote_locals(ir::Function& function);

// Folds constants, propagates copies, and reuses common subexpressions.
void number_values(ir::Class& compiled, std::size_t index);

// The result of an instruction whose inputs are all constants, if it is an op that can be folded.
std::optional<Value> fold(const ir::Scope& scope, const ir::Instruction& instruction);

// Removes instructions that nothing needs, and then the registers that they leave unused.
void remove_dead_code(ir::Class& compiled, std::size_t index);

// Has an instruction write where its result was about to be copied.
void write_results_in_place(ir::Class& compiled, std::size_t index);

// Replaces calls to the class's own small functions by their bodies. Gives whether there were any.
bool inline_calls(ir::Class& compiled, std::size_t index, const Types& types);

// For a profile, after the other passes: says so wherever the code of another node begins.
void time_nodes(ir::Class& compiled, const Types& types);

}  // namespace magnetar::compiler
