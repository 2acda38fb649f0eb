// An entry is three files named by the key: the source, the library, and a manifest with the
// SHA-256 of the library and of each header.

#include "blueprint/native/library_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::native {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 16;

fs::path with_extension(fs::path entry, const char* extension) {
  return entry.replace_extension(extension);
}

std::string digest_of_file(const std::string& path) {
  return sha256(read_bytes(path).value_or(""));
}

std::unique_ptr<BlueprintLibrary> load_entry(const fs::path& entry, const std::string& key,
                                             Providers providers) {
  Diagnostics ignored;
  const auto manifest =
      json::parse(read_text(with_extension(entry, ".json")).value_or(""), "", ignored);
  const json::Value* digest = manifest ? manifest->find("sha256") : nullptr;
  const json::Value* headers = manifest ? manifest->find("headers") : nullptr;
  const auto is_unchanged = [](const json::Value& header) {
    return digest_of_file(header.key) == header.text;
  };
  if (digest == nullptr || headers == nullptr ||
      !std::ranges::all_of(headers->items, is_unchanged)) {
    return nullptr;
  }
  return BlueprintLibrary::load(read_bytes(with_extension(entry, ".so")).value_or(""), digest->text,
                                key, providers)
      .value_or(nullptr);
}

void remove_oldest_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<std::pair<fs::file_time_type, fs::path>> manifests;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (file->path().extension() == ".json")
      manifests.emplace_back(file->last_write_time(error), file->path());
  }
  std::ranges::sort(manifests, std::greater());
  for (const auto& [time, manifest] : manifests | std::views::drop(most_entries)) {
    for (const char* extension : {".json", ".so", ".cpp"})
      fs::remove(with_extension(manifest, extension), error);
  }
}

// A cache that cannot be written costs only time.
void store_entry(const fs::path& entry, const std::string& source, const Built& built,
                 const std::string& digest, fs::file_time_type started) {
  std::error_code ignored;
  json::Value headers = json::Value::object();
  for (const std::string& header : built.headers) {
    headers.add(header, json::Value::string(digest_of_file(header)));
    // The compiler may have read an older text than the one just digested.
    if (fs::last_write_time(header, ignored) > started) return;
  }
  json::Value manifest = json::Value::object();
  manifest.add("sha256", json::Value::string(digest));
  manifest.add("headers", std::move(headers));
  fs::create_directories(entry.parent_path(), ignored);
  if (write_atomically(with_extension(entry, ".cpp"), source) &&
      write_atomically(with_extension(entry, ".so"), built.library) &&
      write_atomically(with_extension(entry, ".json"), json::write_expanded(manifest, 2))) {
    remove_oldest_entries(entry.parent_path());
  }
}

}  // namespace

std::expected<std::unique_ptr<BlueprintLibrary>, std::string> obtain_library(
    const std::string& source, const Toolchain& toolchain, const fs::path& folder,
    Providers providers) {
  const std::string key =
      sha256(fmt::format("{}\n{}\n{}", detail::native_abi, toolchain.identity(), source));
  if (std::unique_ptr<BlueprintLibrary> cached = load_entry(folder / key, key, providers))
    return cached;

  const fs::file_time_type started = fs::file_time_type::clock::now();
  const std::expected<Built, std::string> built = toolchain.build(source, key);
  if (!built) return std::unexpected(built.error());
  const std::string digest = sha256(built->library);
  auto library = BlueprintLibrary::load(built->library, digest, key, providers);
  if (!library) return std::unexpected("the built library was refused: " + library.error());
  store_entry(folder / key, source, *built, digest, started);
  return library;
}

}  // namespace magnetar::native
