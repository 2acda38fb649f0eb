#pragma once

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/flow.hpp"
#include "blueprint/ir/ir.hpp"

namespace magnetar::compiler {

// One event or function of a sound body, by its index in the owner, as IR. A function with no entry
// has an empty flow.
ir::Function lower(const Body& body, std::uint32_t function, const Flow& flow,
                   ir::Symbols& symbols);

}  // namespace magnetar::compiler
