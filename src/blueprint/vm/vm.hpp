#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/vm/bytecode.hpp"

namespace magnetar::vm {

// Links verified classes to the runtime's world and to one another, and has the VM run them.
std::expected<void, std::string> install(std::span<const Bytecode> classes,
                                         runtime::Runtime& runtime);

// Other versions of classes that are installed, such as unoptimised ones. They call one another,
// and make the requests that are installed, so each can resume what any other version has
// suspended. Gives their code in the same order, and has none of it run yet.
std::expected<std::vector<std::shared_ptr<runtime::ClassCode>>, std::string> link(
    std::span<const Bytecode> classes, runtime::Runtime& runtime);

}  // namespace magnetar::vm
