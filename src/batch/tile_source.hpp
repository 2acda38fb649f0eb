#pragma once

#include <optional>
#include <span>
#include <string>

#include "batch/kernel.hpp"

namespace magnetar::batch {

// The kernel's work on a tile as the statements of a `detail::TileCode`, in the terms of
// abi/tile_code.hpp. `strides` are the sizes of its sources' instances.
//
// Nothing for a kernel that is very long, or that calls functions: beside those, going from one
// instruction to the next costs little.
std::optional<std::string> tile_source(const Kernel& kernel, std::span<const std::size_t> strides);

}  // namespace magnetar::batch
