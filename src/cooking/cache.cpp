#include "cooking/cache.hpp"

#include <algorithm>

#include "cooking/cook.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "frame/cooked/record.hpp"

namespace magnetar::cooking {

namespace fs = std::filesystem;

// The name rests on a relative path, so a project that is moved keeps its cache.
CacheEntry::CacheEntry(fs::path source, const fs::path& cache_folder) : source_(std::move(source)) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(cache_folder, ignored).lexically_normal();
  const fs::path path = fs::absolute(source_, ignored).lexically_normal();
  const std::string name = sha256(path.lexically_proximate(folder).string()).substr(0, 32);
  cooked_ = cache_folder / (name + cooked_suffix);
  receipt_ = cache_folder / (name + ".receipt");
}

std::optional<Import> CacheEntry::find() const {
  auto receipt = frame::read_input(receipt_).and_then(frame::read_receipt);
  // A file that was missing might now be there under any of several spellings.
  if (!receipt ||
      std::ranges::contains(receipt->notes, Severity::error, &frame::Receipt::Note::severity)) {
    return std::nullopt;
  }
  for (const frame::Receipt::Input& input : receipt->inputs) {
    const auto bytes = frame::read_input(source_.parent_path() / input.path);
    if (input.digest != (bytes ? sha256(*bytes) : "")) return std::nullopt;
  }
  auto cooked = frame::read_input(cooked_);
  if (!cooked || frame::checksum_in(*cooked) != receipt->checksum) return std::nullopt;
  return Import{std::move(*receipt), std::move(*cooked)};
}

std::expected<void, std::string> CacheEntry::store(const Import& import) const {
  std::error_code ignored;
  fs::create_directories(cooked_.parent_path(), ignored);
  return write_atomically(cooked_, import.cooked).and_then([&] {
    return write_atomically(receipt_, frame::write_receipt(import.receipt));
  });
}

}  // namespace magnetar::cooking
