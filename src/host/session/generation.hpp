#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "host/compile.hpp"

namespace magnetar::host {

// One version of a project that is being edited. Each part may use those above it.
struct Generation {
  std::optional<Types::Taken> types;  // while it is not the one in the catalogue
  AssetIndex index;
  Diagnostics diagnostics;
  std::unique_ptr<Project> project;
  std::shared_ptr<const std::vector<vm::Bytecode>> bytecode;
  vectorize::FindClass find_ir;
  std::unique_ptr<runtime::Runtime> runtime;  // once it has been replaced

  // Puts the class's kernel in front of another version of its code, if the game uses kernels.
  [[nodiscard]] std::shared_ptr<runtime::ClassCode> with_kernel(
      std::shared_ptr<runtime::ClassCode> code, const TypeInfo& type, runtime::Runtime& in,
      kernels::FindCode find_code = {}) const {
    if (!vectorises) return code;
    return kernels::in_front_of(std::move(code), type, in,
                                std::bind_back(vectorize::plan_class, find_ir),
                                std::move(find_code));
  }
  bool vectorises = true;
};

}  // namespace magnetar::host
