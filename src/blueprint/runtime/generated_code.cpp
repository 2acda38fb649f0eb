#include "blueprint/runtime/generated_code.hpp"

#include "core/stack_room.hpp"

namespace magnetar::runtime {
namespace {

// A file's code, and the table through which it reaches this game.
class Module : public detail::HostTable {
 public:
  Module(const GeneratedCode& code, Runtime& runtime)
      : HostTable(), code_(code.module), runtime_(runtime) {
    first_site = runtime.faults.add_sites("", code.sites);
    calling = &runtime.calling;
    for (const Link& link : code.links) addresses_.push_back(resolve(link));
    links = addresses_.data();
    free_stack = stack_left;
    report = [](const HostTable& host, detail::Fault fault, std::uint32_t site, std::int64_t a,
                std::int64_t b) {
      const auto& module = static_cast<const Module&>(host);
      module.runtime_.faults.report(fault, module.first_site + site, a, b);
    };
    serve = [](Activation& run, void* request, void* const* operands) {
      // A service may run another file's code in this activation.
      const auto& module = static_cast<const Module&>(*run.host);
      const bool goes_on =
          module.runtime_.serve(run, *static_cast<LinkedRequest*>(request), operands);
      run.host = &module;
      return goes_on;
    };
  }

  [[nodiscard]] const detail::NativeClass& class_at(std::size_t index) const {
    return code_->classes[index];
  }

 private:
  void* resolve(const Link& link) {
    switch (link.kind) {
      case Link::Kind::pool:
        return static_cast<detail::PoolView*>(&runtime_.world.pool_of(*link.type));
      case Link::Kind::type: return const_cast<Type*>(static_cast<const Type*>(link.type));
      case Link::Kind::request: return &runtime_.class_of(*link.type)->requests[link.request];
      default: return constants_.emplace_back(runtime_.constant(*link.constant)).data();
    }
  }

  std::shared_ptr<const detail::NativeModule> code_;
  Runtime& runtime_;
  std::vector<Value> constants_;
  std::vector<void*> addresses_;
};

class NativeCode final : public ClassCode {
 public:
  NativeCode(std::shared_ptr<const Module> module, std::size_t index)
      : module_(std::move(module)), code_(module_->class_at(index)) {}

  bool run(Activation& activation, std::size_t function, void* instance,
           void* const* values) override {
    activation.host = module_.get();
    return code_.functions[function](activation, instance, values);
  }

  void tick(Activation& activation, std::size_t, const detail::PoolView& pool, std::size_t count,
            double delta_time) override {
    activation.host = module_.get();
    code_.tick(activation, pool, count, delta_time);
  }

 private:
  std::shared_ptr<const Module> module_;
  const detail::NativeClass& code_;
};

}  // namespace

void link(const GeneratedCode& code, Runtime& runtime) {
  const auto module = std::make_shared<const Module>(code, runtime);
  for (std::size_t i = 0; i < code.classes.size(); ++i)
    runtime.class_of(*code.classes[i])->code = std::make_shared<NativeCode>(module, i);
}

std::shared_ptr<ClassCode> link_one(const GeneratedCode& code, Runtime& runtime) {
  return std::make_shared<NativeCode>(std::make_shared<const Module>(code, runtime), 0);
}

detail::TileCode find_kernel(const detail::NativeModule& module, std::string_view source) {
  const std::uint64_t key = detail::hash_bytes(source.data(), source.size());
  const detail::NativeKernel* kernel = module.kernels;
  while (kernel->code != nullptr && kernel->key != key) ++kernel;
  return kernel->code;
}

}  // namespace magnetar::runtime
