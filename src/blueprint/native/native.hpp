#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/native/blueprint_library.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::native {

// It refers to the classes that it was built from.
struct Program {
  std::shared_ptr<const BlueprintLibrary> library;
  std::vector<Link> links;
  std::vector<Location> sites;
};

// Builds the classes into one library, or finds it in `cache_folder`.
std::expected<Program, std::string> build(std::span<const ir::Class> classes,
                                          std::span<const std::string> kernels,
                                          const Catalogue& catalogue,
                                          const std::filesystem::path& cache_folder,
                                          Providers providers);

// What one of its `kernels` has been compiled to, or null.
detail::TileCode find_kernel(const Program& built, std::string_view source);

// Has the library run those classes.
void install(const Program& built, std::span<const ir::Class> classes, runtime::Runtime& runtime);

}  // namespace magnetar::native
