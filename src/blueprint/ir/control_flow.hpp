#pragma once

#include <cstddef>

#include "blueprint/ir/ir.hpp"

namespace magnetar::ir {

// Skips blocks that only jump, joins those that always run together, drops those that never run,
// and puts the rest in forward order.
void simplify_control_flow(Function& function);

// Replaces each jump to a block of at most `longest` instructions by a copy of that block. This
// turns a loop that tests at the top into one that tests at the bottom.
void copy_short_targets(Function& function, std::size_t longest);

}  // namespace magnetar::ir
