#pragma once

#include <span>
#include <vector>

#include "blueprint/vm/bytecode.hpp"

namespace magnetar::vm {

// Replaces the last instructions of `code` by one that does the same, where there is one.
// `uses` are those of the function's registers.
void fuse_last(std::vector<Instruction>& code, const ir::Scope& scope,
               std::span<const ir::Uses> uses);

}  // namespace magnetar::vm
