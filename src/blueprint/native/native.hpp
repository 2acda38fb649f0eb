#pragma once

#include <expected>
#include <filesystem>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::native {

// Builds the classes into one library, or finds it in `cache_folder`, and has it run them.
std::expected<void, std::string> install(const std::vector<ir::Class>& classes,
                                         runtime::Runtime& runtime,
                                         const std::filesystem::path& cache_folder);

}  // namespace magnetar::native
