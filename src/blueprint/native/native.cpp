#include "blueprint/native/native.hpp"

#include <memory>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/native/library_cache.hpp"
#include "blueprint/runtime/generated_code.hpp"

namespace magnetar::native {

std::expected<Program, std::string> build(std::span<const ir::Class> classes,
                                          std::span<const std::string> kernels,
                                          const Catalogue& catalogue,
                                          const std::filesystem::path& cache_folder,
                                          Providers providers) {
  if (classes.empty()) return {};
  codegen::Source source = codegen::generate(classes, kernels);
  return obtain_library(source.text,
                        Toolchain(catalogue.include_folders(), source.can_be_optimised),
                        cache_folder, providers)
      .transform([&](std::unique_ptr<BlueprintLibrary> library) {
        return Program{std::move(library), std::move(source.links), std::move(source.sites)};
      });
}

detail::TileCode find_kernel(const Program& built, std::string_view source) {
  return runtime::find_kernel(built.library->module(), source);
}

void install(const Program& built, std::span<const ir::Class> classes, runtime::Runtime& runtime) {
  if (classes.empty()) return;
  std::vector<const TypeInfo*> types;
  for (const ir::Class& compiled : classes) {
    runtime.install(*compiled.type, compiled.file, compiled.symbols.sites,
                    compiled.symbols.requests);
    types.push_back(compiled.type);
  }
  runtime::link({{built.library, &built.library->module()}, types, built.links, built.sites},
                runtime);
}

}  // namespace magnetar::native
