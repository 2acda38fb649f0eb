#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"

namespace magnetar::codegen {

// Something that generated code finds in its host's table.
struct Link {
  enum class Kind : std::uint8_t { pool, type, constant, request };

  Kind kind;
  const TypeInfo* type = nullptr;
  const Value* constant = nullptr;  // among the classes' symbols
  std::uint32_t request = 0;        // of the class `type`
};

struct Source {
  std::string text;
  std::vector<Link> links;
  bool can_be_optimised = true;  // in reasonable time
};

// One C++ file for classes that call none but one another. It numbers their sites in one run, and
// expects MAGNETAR_BUILD_KEY to be defined as a string.
// `kernels` are the statements of vectorised ticks.
Source generate(std::span<const ir::Class> classes, std::span<const std::string> kernels = {});

}  // namespace magnetar::codegen
