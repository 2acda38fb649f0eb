#include "cooking/cook.hpp"

#include <algorithm>
#include <array>

#include "cooking/cache.hpp"
#include "core/spelling.hpp"
#include "frame/cooked/formats.hpp"

namespace magnetar::cooking {
namespace {

bool is_model(const std::filesystem::path& file) {
  return std::ranges::any_of(std::array{".glb", ".gltf", ".obj"},
                             [&](const char* suffix) { return has_suffix(file.native(), suffix); });
}

}  // namespace

std::filesystem::path cache_folder_of(const std::filesystem::path& project) {
  return project / ".magnetar" / "cooked";
}

std::expected<Cooked, Diagnostic> cook(const std::filesystem::path& source,
                                       const std::filesystem::path& cache_folder,
                                       const Cooker& cooker) {
  const auto failure = [](const std::filesystem::path& file, std::string message) {
    return std::unexpected(Diagnostic{Severity::error, {file.string()}, std::move(message)});
  };
  const auto fault_in = [&](const Import& import) {
    return is_model(source) ? frame::read_cooked_model(import.cooked).error_or("")
                            : frame::read_cooked_texture(import.cooked).error_or("");
  };
  const CacheEntry entry(source, cache_folder);
  if (const std::optional<Import> kept = entry.find(); kept && fault_in(*kept).empty()) {
    return Cooked{entry.file(), kept->diagnostics(source.string())};
  }
  const Import import = cooker.run(source, is_model(source) ? "model" : "texture", {});
  std::vector<Diagnostic> notes = import.diagnostics(source.string());
  if (import.cooked.empty()) return std::unexpected(notes.back());
  if (std::string fault = fault_in(import); !fault.empty()) return failure(source, fault);
  if (const auto stored = entry.store(import); !stored)
    return failure(entry.file(), stored.error());
  return Cooked{entry.file(), std::move(notes), true};
}

}  // namespace magnetar::cooking
