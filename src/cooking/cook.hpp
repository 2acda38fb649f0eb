#pragma once

#include <expected>
#include <filesystem>
#include <vector>

#include "cooking/cooker.hpp"
#include "core/diagnostics.hpp"

namespace magnetar::cooking {

// A media file whose path ends so is read as it is, with no cooker.
inline constexpr const char* cooked_suffix = ".cooked";

struct Cooked {
  std::filesystem::path file;  // in the cache
  // Warnings; and errors, such as a missing texture, for which it holds a placeholder.
  std::vector<Diagnostic> notes;
  bool was_imported = false;  // or else the cache had it
};

// Where a project keeps its cooked files.
std::filesystem::path cache_folder_of(const std::filesystem::path& project);

// Imports a model or a texture unless the cache has it, and waits for that. Diagnostics name the
// file as `source` does.
std::expected<Cooked, Diagnostic> cook(const std::filesystem::path& source,
                                       const std::filesystem::path& cache_folder,
                                       const Cooker& cooker = {});

}  // namespace magnetar::cooking
