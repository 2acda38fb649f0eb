#include "blueprint/native/native.hpp"

#include <pthread.h>

#include <memory>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/native/library_cache.hpp"

namespace magnetar::native {
namespace {

std::size_t stack_left() {
  static thread_local const std::uintptr_t lowest = [] {
    pthread_attr_t attributes;
    void* start = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &start, &size);
      pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(start);
  }();
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - lowest;
}

// A loaded library, and the table through which it reaches this game.
class Module : public detail::HostTable {
 public:
  Module(std::shared_ptr<const BlueprintLibrary> library, std::span<const codegen::Link> wanted,
         std::uint32_t first_site, runtime::Runtime& runtime)
      : HostTable(), library_(std::move(library)), runtime_(runtime), first_site_(first_site) {
    for (const codegen::Link& link : wanted) addresses_.push_back(resolve(link));
    links = addresses_.data();
    free_stack = stack_left;
    report = [](const HostTable& host, detail::Fault fault, std::uint32_t site, std::int64_t a,
                std::int64_t b) {
      const auto& module = static_cast<const Module&>(host);
      module.runtime_.faults.report(fault, module.first_site_ + site, a, b);
    };
    serve = [](runtime::Activation& run, void* request, void* const* operands) {
      return static_cast<const Module&>(*run.host).runtime_.serve(
          run, *static_cast<runtime::LinkedRequest*>(request), operands);
    };
  }

  [[nodiscard]] const detail::NativeClass& class_at(std::size_t index) const {
    return library_->module().classes[index];
  }

 private:
  void* resolve(const codegen::Link& link) {
    switch (link.kind) {
      case codegen::Link::Kind::pool:
        return static_cast<detail::PoolView*>(&runtime_.world.pool_of(*link.type));
      case codegen::Link::Kind::type: return const_cast<Type*>(static_cast<const Type*>(link.type));
      case codegen::Link::Kind::request:
        return &runtime_.class_of(*link.type)->requests[link.request];
      default: return constants_.emplace_back(runtime_.constant(*link.constant)).data();
    }
  }

  std::shared_ptr<const BlueprintLibrary> library_;
  runtime::Runtime& runtime_;
  std::uint32_t first_site_;
  std::vector<Value> constants_;
  std::vector<void*> addresses_;
};

class NativeCode final : public runtime::ClassCode {
 public:
  NativeCode(std::shared_ptr<const Module> module, std::size_t index)
      : module_(std::move(module)), code_(module_->class_at(index)) {}

  bool run(runtime::Activation& activation, std::size_t function, void* instance,
           void* const* values) override {
    activation.host = module_.get();
    return code_.functions[function](activation, instance, values);
  }

  void tick(runtime::Activation& activation, std::size_t, const detail::PoolView& pool,
            std::size_t count, double delta_time) override {
    activation.host = module_.get();
    code_.tick(activation, pool, count, delta_time);
  }

 private:
  std::shared_ptr<const Module> module_;
  const detail::NativeClass& code_;
};

}  // namespace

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
        return Program{std::move(library), std::move(source.links)};
      });
}

detail::TileCode find_kernel(const Program& built, std::string_view source) {
  const std::uint64_t key = detail::hash_bytes(source.data(), source.size());
  const detail::NativeKernel* kernel = built.library->module().kernels;
  while (kernel->code != nullptr && kernel->key != key) ++kernel;
  return kernel->code;
}

void install(const Program& built, std::span<const ir::Class> classes, runtime::Runtime& runtime) {
  if (classes.empty()) return;
  // Generated code numbers the sites of all its classes in one run.
  const std::uint32_t first_site = runtime.faults.add_sites("", {});
  for (const ir::Class& compiled : classes)
    runtime.faults.add_sites(compiled.file, compiled.symbols.sites);
  for (const ir::Class& compiled : classes) {
    runtime.install(*compiled.type, compiled.file, compiled.symbols.sites,
                    compiled.symbols.requests);
  }
  const auto module =
      std::make_shared<const Module>(built.library, built.links, first_site, runtime);
  for (std::size_t i = 0; i < classes.size(); ++i) {
    runtime.class_of(*classes[i].type)->code = std::make_shared<NativeCode>(module, i);
  }
}

}  // namespace magnetar::native
