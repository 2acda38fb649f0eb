#include "blueprint/native/build_cache.hpp"

#include <algorithm>
#include <ranges>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::native {
namespace {

namespace fs = std::filesystem;

fs::path with_extension(fs::path entry, const char* extension) {
  return entry.replace_extension(extension);
}

std::string digest_of_file(const std::string& path) {
  return sha256(read_bytes(path).value_or(""));
}

}  // namespace

std::optional<CacheEntry::Found> CacheEntry::find() const {
  Diagnostics ignored;
  const auto manifest =
      json::parse(read_text(with_extension(product_, ".json")).value_or(""), "", ignored);
  const json::Value* digest = manifest ? manifest->find("sha256") : nullptr;
  const json::Value* headers = manifest ? manifest->find("headers") : nullptr;
  const auto is_unchanged = [](const json::Value& header) {
    return digest_of_file(header.key) == header.text;
  };
  if (digest == nullptr || headers == nullptr ||
      !std::ranges::all_of(headers->items, is_unchanged)) {
    return std::nullopt;
  }
  return Found{read_bytes(product_).value_or(""), digest->text};
}

bool CacheEntry::store(const std::string& source, const Built& built,
                       fs::file_time_type started) const {
  std::error_code ignored;
  json::Value headers = json::Value::object();
  for (const std::string& header : built.headers) {
    // The compiler may have read an older text than the one that is digested here.
    std::string digest = digest_of_file(header);
    if (fs::last_write_time(header, ignored) > started) digest.clear();
    headers.add(header, json::Value::string(digest));
  }
  json::Value manifest = json::Value::object();
  manifest.add("sha256", json::Value::string(sha256(built.bytes)));
  manifest.add("headers", std::move(headers));
  fs::create_directories(product_.parent_path(), ignored);
  return write_atomically(with_extension(product_, ".cpp"), source) &&
         write_atomically(product_, built.bytes) &&
         write_atomically(with_extension(product_, ".json"), json::write_expanded(manifest, 2));
}

void CacheEntry::note_use() const {
  std::error_code ignored;
  fs::last_write_time(with_extension(product_, ".json"), fs::file_time_type::clock::now(), ignored);
}

void remove_oldest_entries(const fs::path& folder, const char* extension,
                           std::size_t most_entries) {
  std::error_code error;
  std::vector<std::pair<fs::file_time_type, fs::path>> manifests;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (file->path().extension() == ".json")
      manifests.emplace_back(file->last_write_time(error), file->path());
  }
  std::ranges::sort(manifests, std::greater());
  for (const auto& [time, manifest] : manifests | std::views::drop(most_entries)) {
    for (const char* part : {".json", extension, ".cpp"})
      fs::remove(with_extension(manifest, part), error);
  }
}

}  // namespace magnetar::native
