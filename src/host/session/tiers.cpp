#include "host/session/tiers.hpp"

#include <algorithm>

#include "blueprint/kernels/kernels.hpp"

namespace magnetar::host {

Tiers::Tiers(runtime::Runtime& runtime) : runtime_(runtime) {
  for (const TypeInfo& type : runtime.world.catalogue.types.all()) {
    if (const runtime::InstalledClass* installed = runtime.class_of(type))
      bytecode_.emplace(&type, installed->code);
  }
}

void Tiers::debug(Codes codes) {
  debugged_ = std::move(codes);
  choose();
}

void Tiers::time(Codes codes) {
  timed_ = std::move(codes);
  choose();
}

void Tiers::use_native(Codes codes) {
  native_ = std::move(codes);
  choose();
}

void Tiers::add_native(const TypeInfo& type, std::shared_ptr<runtime::ClassCode> code) {
  native_[&type] = std::move(code);
  choose();
}

void Tiers::choose() {
  for (const auto& [type, bytecode] : bytecode_) {
    const std::shared_ptr<runtime::ClassCode>* chosen = &bytecode;
    for (const Codes* better : {&native_, &timed_, &debugged_}) {
      if (const auto found = better->find(type); found != better->end()) chosen = &found->second;
    }
    runtime::InstalledClass& installed = *runtime_.class_of(*type);
    installed.is_debugged = debugged_.contains(type);
    if (installed.code == *chosen) continue;
    replaced_.push_back(std::exchange(installed.code, *chosen));
    has_news_ = true;
  }
}

std::vector<live::ClassTier> Tiers::list() const {
  std::vector<live::ClassTier> classes;
  for (const auto& [type, bytecode] : bytecode_) {
    const bool is_native = native_.contains(type) && !timed_.contains(type);
    classes.push_back({type->name,
                       debugged_.contains(type) ? live::Tier::debugged
                       : is_native              ? live::Tier::native
                                                : live::Tier::bytecode,
                       kernels::has_run_as_kernel(*runtime_.class_of(*type)->code)});
  }
  std::ranges::sort(classes, {}, &live::ClassTier::component);
  return classes;
}

}  // namespace magnetar::host
