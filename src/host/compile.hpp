#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "blueprint/vm/bytecode.hpp"
#include "host/project.hpp"

// Each compiles the project's open classes and all that they use, and leaves out those with errors.
namespace magnetar::host {

std::vector<ir::Class> compile_to_ir(Project& project);

// What one version of a project leaves for the next, so that a reload need not touch the disk.
struct BytecodeMemory {
  std::string catalogue_key;
  NameMap<std::string> by_file;
};

// Takes each class from the project's cache if it can, and otherwise leaves it there.
std::vector<vm::Bytecode> compile_to_bytecode(Project& project, BytecodeMemory* memory = nullptr);

// Another version of a class of a project that has compiled without errors.
std::optional<vm::Bytecode> compile_again(Project& project, const TypeInfo& type,
                                          compiler::Options options);

// For a project that has compiled without errors, perhaps from its cache. It must outlive the
// result.
vectorize::FindClass compile_on_demand(Project& project);

}  // namespace magnetar::host
