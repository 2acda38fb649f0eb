#include "host/session/native_swaps.hpp"

#include <algorithm>

#include "blueprint/runtime/generated_code.hpp"
#include "core/cpp_compiler.hpp"

namespace magnetar::host {

NativeSwaps::NativeSwaps(const Project& project, std::function<void(const Diagnostic&)> warn)
    : warn_(std::move(warn)),
      builder_(project.catalogue.include_folders(), project.target.cache_folder() / "live",
               project.plugins.code()) {}

// The classes whose files have changed come first, since their builds take longest.
void NativeSwaps::attach(const Generation& generation, runtime::Runtime& runtime, Tiers& tiers) {
  generation_ = &generation;
  runtime_ = &runtime;
  tiers_ = &tiers;
  std::map<std::string, Known> former = std::exchange(known_, {});
  for (const vm::Bytecode& compiled : *generation.bytecode) {
    const TypeInfo& type = *compiled.type;
    if (type.functions.empty()) continue;
    const Known& known = known_[type.name] = std::move(former[type.name]);
    const bool has_changed = known.text.lock() != generation.project->class_of(type).asset->text;
    has_changed ? unwritten_.push_front(&type) : unwritten_.push_back(&type);
  }
}

void NativeSwaps::detach() {
  builder_.forget_queued();
  unwritten_.clear();
  building_.clear();
}

void NativeSwaps::swap_in(const Wanted& wanted, Known& known) {
  known.text = generation_->project->class_of(*wanted.type).asset->text;
  if (known.library == nullptr) return;
  const std::shared_ptr<const detail::NativeModule> module(known.library, &known.library->module());
  tiers_->add_native(
      *wanted.type,
      generation_->with_kernel(
          runtime::link_one({module, {&wanted.type, 1}, wanted.source.links, wanted.source.sites},
                            *runtime_),
          *wanted.type, *runtime_,
          [module](std::string_view kernel) { return runtime::find_kernel(*module, kernel); }));
}

void NativeSwaps::write_source(const TypeInfo& type) {
  const vectorize::FindClass& find_ir = generation_->find_ir;
  std::vector<std::string> kernels;
  if (generation_->vectorises) {
    if (std::optional<std::string> kernel = vectorize::kernel_source(type, find_ir))
      kernels.push_back(std::move(*kernel));
  }
  Wanted wanted{&type, codegen::generate_live(find_ir, *find_ir(type), kernels)};
  if (Known& known = known_[type.name]; known.source == wanted.source.text)
    return swap_in(wanted, known);
  builder_.add({type.name, wanted.source.text, wanted.source.can_be_optimised});
  building_.emplace(type.name, std::move(wanted));
}

bool NativeSwaps::tend() {
  for (native::BackgroundBuilder::Done& done : builder_.take_done()) {
    const auto known = known_.find(done.job.name);
    if (known == known_.end()) continue;
    const auto wanted = building_.find(done.job.name);
    const bool is_wanted =
        wanted != building_.end() && wanted->second.source.text == done.job.source;
    known->second = {{}, std::move(done.job.source), done.library.value_or(nullptr)};
    if (!done.library &&
        std::exchange(last_failure_, done.library.error()) != done.library.error()) {
      warn_({Severity::warning,
             {generation_->project->target.root.string()},
             "blueprints stay on the VM: " + last_failure_,
             how_to_get_compiler});
    }
    if (!is_wanted) continue;
    swap_in(wanted->second, known->second);
    building_.erase(wanted);
  }
  if (unwritten_.empty()) return false;
  write_source(*unwritten_.front());
  unwritten_.pop_front();
  return !unwritten_.empty();
}

}  // namespace magnetar::host
