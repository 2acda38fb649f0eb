#pragma once

#include <span>

#include "core/diagnostics.hpp"
#include "magnetar/detail/declarations.hpp"
#include "project/asset_index.hpp"
#include "project/target.hpp"

namespace magnetar::host {

// Reports the files that look as if they were meant for the project, but whose names keep
// them out of it, and those that no name could stand for.
void check_file_names(const Target& target, const AssetIndex& index,
                      std::span<const detail::AssetKindDeclaration> media,
                      Diagnostics& diagnostics);
// Warns of each that leads to assets outside the project, since it is not followed.
void check_linked_folders(const Target& target, const AssetIndex& index,
                          std::span<const detail::AssetKindDeclaration> media,
                          Diagnostics& diagnostics);

}  // namespace magnetar::host
