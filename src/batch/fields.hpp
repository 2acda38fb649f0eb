#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/recipe.hpp"
#include "reflect/type_info.hpp"

// Reflected types, as the numbers that a kernel can reach.
namespace magnetar::batch {

// One of the numbers that a value is made of. An enum is its i64, and an entity its u64.
struct Part {
  std::uint32_t offset = 0;
  Stored stored = Stored::f64;
  bool saturates = false;  // a C++ `float`; see `narrow_saturating`
  std::string path;        // such as ".position.x"; empty for the whole
};

// Nothing if the value holds anything else, such as a string or a C++ `short`.
std::optional<std::vector<Part>> parts_of(const TypeInfo& type);
// Likewise, with offsets from the start of its owner.
std::optional<std::vector<Part>> parts_of(const FieldInfo& field);

}  // namespace magnetar::batch
