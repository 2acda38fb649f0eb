#include "blueprint/native/library_cache.hpp"

#include <fmt/format.h>

#include "blueprint/native/build_cache.hpp"
#include "core/sha256.hpp"

namespace magnetar::native {
namespace fs = std::filesystem;

std::expected<std::unique_ptr<BlueprintLibrary>, std::string> obtain_library(
    const std::string& source, const Toolchain& toolchain, const fs::path& folder,
    Providers providers, std::size_t most_entries) {
  const std::string key =
      sha256(fmt::format("{}\n{}\n{}", detail::native_abi, toolchain.identity(), source));
  const CacheEntry entry(folder / key, ".so");
  if (const std::optional<CacheEntry::Found> found = entry.find()) {
    if (auto cached = BlueprintLibrary::load(found->bytes, found->digest, key, providers))
      return cached;
  }

  const fs::file_time_type started = fs::file_time_type::clock::now();
  const std::expected<Built, std::string> built = toolchain.build(source, key);
  if (!built) return std::unexpected(built.error());
  auto library = BlueprintLibrary::load(built->bytes, sha256(built->bytes), key, providers);
  if (!library) return std::unexpected("the built library was refused: " + library.error());
  // A cache that cannot be written costs only time.
  if (entry.store(source, *built, started)) remove_oldest_entries(folder, ".so", most_entries);
  return library;
}

}  // namespace magnetar::native
