#pragma once

#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "blueprint/vm/bytecode.hpp"
#include "host/project.hpp"

// Each compiles the project's open classes and all that they use, and leaves out those with errors.
namespace magnetar::host {

std::vector<ir::Class> compile_to_ir(Project& project);

// Takes each class from the project's cache if it can, and otherwise leaves it there.
std::vector<vm::Bytecode> compile_to_bytecode(Project& project);

// For a project that has compiled without errors, perhaps from its cache. It must outlive the
// result.
vectorize::FindClass compile_on_demand(Project& project);

}  // namespace magnetar::host
