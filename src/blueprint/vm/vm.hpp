#pragma once

#include <expected>
#include <span>
#include <string>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/vm/bytecode.hpp"

namespace magnetar::vm {

// Links verified classes to the runtime's world and to one another, and has the VM run them.
std::expected<void, std::string> install(std::span<const Bytecode> classes,
                                         runtime::Runtime& runtime);

}  // namespace magnetar::vm
